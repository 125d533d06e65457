/* Replacing some glyphs of a typeface by those of another of the same design. */
#pragma once

#include "font/typeface.h"

/* `replaced` has a flag for each glyph of `font`. Those glyphs, and whatever has one as a component
 * or stands in for one, are taken by name from `fresh`, with their kerning. The rest stays exactly.
 * Check the typeface for failure afterwards. */
void splice_glyphs(typeface *font, bool *replaced, const typeface *fresh);
