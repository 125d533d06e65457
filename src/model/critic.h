/* The critic: looks at a small picture of a glyph, and says which character it is or that it is
 * damaged. It ranks candidates. */
#pragma once

#include "model/model.h"
#include "outline/polygon.h"

enum {
    CRITIC_SIDE = 20,
    CRITIC_PIXELS = CRITIC_SIDE * CRITIC_SIDE,
    CRITIC_INPUTS = CRITIC_PIXELS + 16,
    CRITIC_DAMAGED = GLYPH_COUNT,
    CRITIC_CLASSES = 160,
};

perceptron_shape critic_shape(void);

/* The glyph's thumbnail, and then what a thumbnail loses: its size, place and amount of ink. */
void critic_inputs(const polygon *shape, float inputs[CRITIC_INPUTS]);
