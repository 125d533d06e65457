/* The prior: a flow model that carries noise to a style, steered by the words of a prompt. */
#pragma once

#include "model/model.h"

enum { PRIOR_SIZE = 96 }; /* a style vector, then features of the flow's time */

perceptron_shape prior_shape(int words);

/* The distinct known words of normalised text, padded with -1. Other words are appended to
 * `unknown`, which may be NULL. */
void prior_bag(const json_t *vocabulary, const char *words, int32_t bag[BAG_SIZE], buffer *unknown);

/* Completes an input whose first STYLE_SIZE values are the point reached at `time`, from 0 to 1. */
void prior_set_time(float input[PRIOR_SIZE], float time);
