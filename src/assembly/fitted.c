#include "assembly/fitted.h"

_Static_assert(sizeof FITTED_CHARACTERS == (FITTED_COUNT + 1) * sizeof(char32_t),
               "FITTED_COUNT must count the characters");

/* Two layers of rectified units. A side's features, habits and font weigh by its pair_side. */
typedef struct {
    float habits[2][FITTED_COUNT][HABIT_SIZE];
    float by_habit[2][HABIT_SIZE][FIRST_LAYER], by_side[2][SIDE_FEATURES][FIRST_LAYER];
    float by_font[FONT_FEATURES][FIRST_LAYER], by_pair[PAIR_FEATURES][FIRST_LAYER];
    float first_bias[FIRST_LAYER];
    float second[FIRST_LAYER][SECOND_LAYER], second_bias[SECOND_LAYER];
    float last[SECOND_LAYER], last_bias;
} regression;

#include "assembly/fitted_coefficients.inc"

/* A character, and those that its left and its right side are like. */
static const char32_t *const LIKENESSES[] = {U"ÆAE", U"ŒOE", U"æae", U"œoe", U"ÐDD", U"ØOO", U"øoo",
                                             U"ŁLL", U"łll", U"ĦHH", U"ħhh", U"đdd", U"ıii", U"ȷjj",
                                             U"þbp", U"ÞPD", U"ßhb", U"ðoo", U"ẞUB", U"‚,,", U"„,,",
                                             U"…..", U"–--", U"—--", U"‹««", U"›»»"};

int fitted_index(char32_t character, pair_side side) {
    for (int i = 0; i < COUNT_OF(LIKENESSES); i++)
        if (LIKENESSES[i][0] == character)
            character = LIKENESSES[i][side == AS_SECOND ? 1 : 2];
    for (int i = 0; i < FITTED_COUNT; i++)
        if (FITTED_CHARACTERS[i] == character)
            return i;
    return -1;
}

static inline void add_weighted(float *restrict sums, const float (*weights)[FIRST_LAYER],
                                const float *inputs, int count) {
    for (int i = 0; i < count; i++)
        for (int k = 0; k < FIRST_LAYER; k++)
            sums[k] += inputs[i] * weights[i][k];
}

static side_share share_of(const regression *fit, const rhythm *beat, const profile *side,
                           int index, pair_side which) {
    float features[SIDE_FEATURES];
    side_share share = {0};
    side_features(beat, side, features);
    add_weighted(share.sums, fit->by_side[which], features, SIDE_FEATURES);
    add_weighted(share.sums, fit->by_habit[which], fit->habits[which][index], HABIT_SIZE);
    add_weighted(share.sums, fit->by_font, beat->features, FONT_FEATURES);
    return share;
}

static float result_of(const regression *fit, const float *sums) {
    float second[SECOND_LAYER], result = fit->last_bias;
    memcpy(second, fit->second_bias, sizeof second);
    for (int i = 0; i < FIRST_LAYER; i++) {
        float active = greater(sums[i] + fit->first_bias[i], 0);
        for (int k = 0; k < SECOND_LAYER; k++)
            second[k] += active * fit->second[i][k];
    }
    for (int k = 0; k < SECOND_LAYER; k++)
        result += greater(second[k], 0) * fit->last[k];
    return result;
}

float fitted_bearing(const rhythm *beat, const profile *side, int index, pair_side which) {
    return result_of(&BEARINGS, share_of(&BEARINGS, beat, side, index, which).sums);
}

side_share kerning_share(const rhythm *beat, const profile *side, int index, pair_side which) {
    return share_of(&KERNING, beat, side, index, which);
}

float fitted_kerning(const side_share *first, const side_share *second,
                     const float features[PAIR_FEATURES]) {
    float sums[FIRST_LAYER];
    for (int k = 0; k < FIRST_LAYER; k++)
        sums[k] = first->sums[k] + second->sums[k];
    add_weighted(sums, KERNING.by_pair, features, PAIR_FEATURES);
    return result_of(&KERNING, sums);
}
