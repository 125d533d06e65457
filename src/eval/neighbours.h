/* Reading faces by their nearest neighbours among the training faces. It owes nothing to the model,
 * though ranking has learned from the same faces. */
#pragma once

#include "train/training_set.h"

enum { NEIGHBOURS = 5 };

typedef struct {
    float likeness; /* the median correlation of the letters and figures */
    int face_index;
} neighbour;

typedef struct {
    float thumbnails[ALPHANUMERIC_COUNT][THUMBNAIL_SIZE]; /* zero for a missing glyph */
    /* For each glyph, the correlation of the nearest training glyph, and whether it is the same
     * character. */
    float nearest[ALPHANUMERIC_COUNT];
    bool legible[ALPHANUMERIC_COUNT];
    neighbour neighbours[NEIGHBOURS]; /* of different families, the nearest first */
} reading;

void reading_start(reading *started, const face *source);
bool readings_compare(reading *readings, int count, const training_set *set, int threads,
                      fontogen_error *error);
