/* A cut: a design's glyphs in one weight, width and slant, on their way to a typeface. */
#pragma once

#include "make/controls.h"
#include "make/design.h"
#include "make/stages.h"

typedef struct {
    face glyphs;
    finish_plan plan;
    style look; /* as the glyphs now are, but for added slant and spacing */
} cut;

/* With no glyph wanted yet. */
face_order design_order(const design *chosen);

/* Draws the design as it was imagined. */
bool cut_draw(const fontogen_model *model, const design *chosen, cut *drawn, fontogen_error *error);

/* Meets the controls by geometry, keeping every node. */
bool cut_shape(const design *chosen, const fontogen_controls *controls, cut *shaped,
               fontogen_error *error);

/* Builds the derived glyphs and applies the effects. */
void cut_finish(const design *chosen, cut *finished);

/* Gives a typeface its names, classes and record.  */
void cut_label(const fontogen_model *model, const design *chosen, const fontogen_controls *controls,
               const style *look, typeface *made);

/* All of the above but drawing, on a copy, and assembly. The caller releases the typeface. */
bool cut_typeface(const fontogen_model *model, const design *chosen, const cut *drawn,
                  const fontogen_controls *controls, typeface *made, fontogen_error *error);
