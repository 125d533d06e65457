/* Making drawn glyphs into one typeface: shared heights, even strokes, clean joins and sound
 * spacing. */
#pragma once

#include "font/measure.h"

/* Some faces are not taken as the model draws them: their strokes are written again with a pen. */
typedef enum { NO_PEN, POINTED_PEN, BROAD_NIB } pen_kind;

/* What all glyphs are held to. */
typedef struct {
    float stem, small_stem, hairline;
    float x_height, ascender, descender, figure_height;
    float overshoot;

    float pitch;      /* every advance of a monospaced face, or 0 */
    bool handwritten; /* such a face is held less tightly */
    float tracking;   /* what was added to every advance on request */
    bool in_pieces;   /* as a stencil is */
    pen_kind pen;
} finish_plan;

finish_plan finish_plan_for(const float measures[MEASURE_COUNT], bool handwritten);
/* Takes what an anchor shows, as it was drawn, in place of what was planned. */
void finish_plan_learn(finish_plan *plan, const glyph *anchor, int glyph_index);

void finish_glyph(const finish_plan *plan, glyph *finished, int glyph_index);
void finish_spacing(const finish_plan *plan, face *finished);

/* The bottom (x) and top (y) nearest to a glyph's own that suit its character. */
point fitted_heights(const finish_plan *plan, box bounds, int glyph_index);
/* Stretches the glyph to those heights. */
void fit_heights(const finish_plan *plan, outline *shape, int glyph_index);
/* Puts edges that are near the face's lines onto them. */
void snap_heights(const finish_plan *plan, outline *shape, int glyph_index);

/* A glyph's strokes lie from `thin` to `thick`, and its heavy ones reach `least_thick`. All are
 * zero for a glyph that is not made of strokes. */
typedef struct {
    float thin, least_thick, thick;
} stroke_range;

stroke_range stroke_range_of(const finish_plan *plan, int glyph_index);
void even_strokes(const finish_plan *plan, outline *shape, int glyph_index);
void even_weight(const finish_plan *plan, glyph *evened, int glyph_index);
