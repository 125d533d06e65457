/* The two small regressions that give bearings and kerning. bench/spacing.py fits their
 * coefficients to the training split of the corpus, and writes fitted_coefficients.inc. */
#pragma once

#include "assembly/profile.h"

/* Designers treat some characters differently from their mere shapes, so each side of these has a
 * few fitted numbers of its own. */
#define FITTED_CHARACTERS                                                                          \
    U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,:;!?'\"‘’“”()[]{}-/\\&*«»"
enum { FITTED_COUNT = 87, HABIT_SIZE = 4, FIRST_LAYER = 32, SECOND_LAYER = 16 };

/* The fitted character whose side this one's resembles, or -1. */
int fitted_index(char32_t character, pair_side side);

float fitted_bearing(const rhythm *beat, const profile *side, int index, pair_side which);

/* One side's share of the first layer, which serves all its pairs. */
typedef struct {
    float sums[FIRST_LAYER];
} side_share;

side_share kerning_share(const rhythm *beat, const profile *side, int index, pair_side which);
float fitted_kerning(const side_share *first, const side_share *second,
                     const float features[PAIR_FEATURES]);
