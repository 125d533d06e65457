/* Changing a glyph's weight, contrast, width and x-height as a designer would: strokes take their
 * new thickness, heights stay on their lines, and counters give way only so far. Every node is
 * kept, so the glyph before and after are masters of a variable font. */
#pragma once

#include "font/finish.h"

/* Each is a factor. */
typedef struct {
    float stem, hairline, width, x_height;
} reshaping;

#define SAME_SHAPE ((reshaping){1, 1, 1, 1})

/* `plan` describes the glyph as it is. False without memory. */
bool reshape_glyph(const finish_plan *plan, reshaping by, glyph *changed, int glyph_index);
finish_plan reshape_plan(const finish_plan *plan, reshaping by);
