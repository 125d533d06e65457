/* Choosing the best of a glyph's candidates. */
#pragma once

#include "draw/decoder.h"
#include "font/finish.h"

enum { MAX_CANDIDATES = 128, PICTURE_SIDE = 24, PICTURE_SIZE = PICTURE_SIDE * PICTURE_SIDE };

/* What can be said of one candidate by itself. */
typedef struct {
    float doubt; /* its faults: about 0 for a sound glyph, and INFINITY for one without ink */
    float merit;
    float picture[PICTURE_SIZE];
} appraisal;

typedef struct ranker ranker;

/* Device memory belongs to the stream. */
ranker *ranker_create(const fontogen_model *model, compute_stream *stream, const style *wanted,
                      const forecast *expected);
void ranker_destroy(ranker *judge);

/* Takes up to MAX_CANDIDATES. */
void ranker_appraise(ranker *judge, const drawing *candidates, int count, const finish_plan *plan,
                     appraisal *results);

typedef struct {
    int index;   /* -1 if no candidate has any ink */
    float doubt; /* the winner's faults and lack of support: over 1 for a spoiled glyph */
} verdict;

/* The candidates are all of one glyph. */
verdict choose_candidate(const appraisal *candidates, int count);
