/* Choosing the best of a glyph's candidates. */
#pragma once

#include "draw/decoder.h"
#include "font/finish.h"

enum { MAX_CANDIDATES = 128 };

typedef struct ranker ranker;

/* Device memory belongs to the stream. */
ranker *ranker_create(const fontogen_model *model, compute_stream *stream, const style *wanted);
void ranker_destroy(ranker *judge);

typedef struct {
    int index;   /* -1 if no candidate has any ink */
    float doubt; /* the winner's faults and lack of support: about 0 for a sound glyph, and over 1
                  * for a spoiled one
                  */
} verdict;

/* The candidates are all of one glyph. */
verdict ranker_choose(ranker *judge, const drawing *candidates, int count, const finish_plan *plan);
