/* How likely the outline model finds given glyphs under a style. */
#pragma once

#include "model/model.h"

typedef struct scorer scorer;

/* NULL without memory. */
scorer *scorer_create(const fontogen_model *model);
void scorer_destroy(scorer *judge);

/* The log-likelihood of the listed glyphs' shapes, each seen by itself, for as many of them as fit
 * in `most_rows`. Bearings do not count. NaN if the back end failed. */
float score_glyphs(scorer *judge, const style *look, const face *source, const int *glyphs,
                   int count, int most_rows);
