/* The lines and the grid that a font's letters imply, in its units. A font's own metrics cannot be
 * trusted with these: a tenth of open families stand above or below their baseline. */
#pragma once

#include "font/typeface.h"

typedef struct {
    float baseline;
    float cap_height; /* above the baseline; 0 if the font has none of the charset */
    float pixel;      /* the cell of a pixel font, or 0 */
} letter_frame;

letter_frame implied_frame(const typeface *font);

/* -1 where the font lacks the character, or has a blank for it. */
int find_inked(const typeface *font, char32_t character);
