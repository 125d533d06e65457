/* What a prompt says outright, and holding a sampled style to that and to what can be drawn. */
#pragma once

#include "model/style.h"

typedef struct {
    float low[MEASURE_COUNT], high[MEASURE_COUNT];
    bool traits[TRAIT_COUNT];
    bool anything; /* the prompt is empty */
} demands;

/* `words` is the normalised prompt. */
demands demands_read(const char *words);

/* How far a style is from the demands, in standard deviations and missing traits. */
float demands_shortfall(const demands *wanted, const style_basis *basis, const style *sampled);

/* Makes the style meet the measured demands, with whole traits and usable measures. */
void demands_enforce(const demands *wanted, style *chosen);
