/* Telling ink from paper in a scan or a photograph. Ink runs from 0 to 1. */
#pragma once

#include "drawings/bitmap.h"

/* Whether the ink seems lighter than its paper. */
bool ink_is_light(const bitmap *lightness);

/* Takes out the paper, the lighting and, if the paper may be `ruled`, its lines. All zeros for a
 * blank picture. */
bitmap ink_separate(const bitmap *lightness, bool light, bool ruled);

/* Evens out the ink's depth, and undoes the blur that its edges show. `letter` is a letter's
 * height. Returns that blur, in pixels. */
float ink_sharpen(bitmap *ink, float letter);
