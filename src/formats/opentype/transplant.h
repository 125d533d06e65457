/* Carrying glyphs from one TrueType font to another with their hints. */
#pragma once

#include "formats/opentype/sfnt.h"

/* `sources` holds, for each glyph of `tables`, the donor's glyph with the same outline, or -1. The
 * donor's hinting programs come too. A composite is not carried, since its parts have other
 * numbers.
 */
void transplant_hinted_glyphs(sfnt *tables, const sfnt *donor, const int *sources, int count);
