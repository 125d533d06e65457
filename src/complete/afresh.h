/* Drawing glyphs of a face again, so that they suit it and yet differ from what they were. */
#pragma once

#include "make/cut.h"

/* Draws the `asked` glyphs, and whatever else the characters need that `old` cannot supply: those
 * that it lacks, and if it has effects, the plain ones that others are built from. */
bool draw_afresh(const fontogen_model *model, const design *chosen, const char *characters,
                 const face *old, const bool asked[GLYPH_COUNT], cut *drawn, fontogen_error *error);
