/* The last care for an outline, once it is slanted and in font units. */
#pragma once

#include "font/typeface.h"

static inline point whole_units(point p) {
    return (point){roundf(p.x), roundf(p.y)};
}

/* Leaves it on whole units, with nodes at its extrema, and without tiny segments, kinks, crossings,
 * or near misses of the axes and of the typeface's lines. */
void polish_outline(outline *shape, const typeface *lines);
