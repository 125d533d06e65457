/* Writing a glyph again along the middle of its strokes. The model knows where a stroke goes better
 * than it knows where its two edges lie, so this makes light scripts even, and blackletter crisp.
 */
#pragma once

#include "font/finish.h"

/* Changes a face's measures to those of the sketch that the pen will follow. */
void pen_prepare(pen_kind pen, float measures[MEASURE_COUNT]);

/* Writes a sketched glyph with the plan's pen, at the plan's weight. False, with no change, for a
 * glyph that is not made of strokes or is too intricate. */
bool pen_write(const finish_plan *plan, glyph *written, int glyph_index);
