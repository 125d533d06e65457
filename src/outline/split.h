/* Parts of curves and of shapes. */
#pragma once

#include "outline/polygon.h"

static inline point box_middle(box bounds) {
    return between(bounds.low, bounds.high, 0.5f);
}

/* The same curve between two of its parameters. */
cubic cubic_part(const cubic *curve, float from, float to);

/* The box around the ink between two heights; EMPTY_BOX where there is none. */
box polygon_slice(const polygon *shape, float bottom, float top);
