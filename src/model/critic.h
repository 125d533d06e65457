/* The critic: looks at a small picture of a glyph and at a style, and says which character it is,
 * or that it is damaged, or that it belongs to another face. It ranks candidates. */
#pragma once

#include "model/model.h"
#include "outline/polygon.h"

enum {
    CRITIC_SIDE = 24,
    CRITIC_PIXELS = CRITIC_SIDE * CRITIC_SIDE,
    CRITIC_FACTS = 16,
    CRITIC_INPUTS = CRITIC_PIXELS + CRITIC_FACTS + STYLE_INPUTS,
    CRITIC_DAMAGED = GLYPH_COUNT,
    CRITIC_FOREIGN,
    CRITIC_CLASSES = 160,
};

perceptron_shape critic_shape(void);

/* The glyph's thumbnail, what a thumbnail loses (size, place, amount of ink), and the style_inputs.
 */
void critic_inputs(const polygon *shape, const float look[STYLE_INPUTS],
                   float inputs[CRITIC_INPUTS]);
