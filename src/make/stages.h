/* The stages from a style to a typeface, which generating, redrawing and completing share:
 *
 *     choose_glyphs, draw_face, derive_face, effects_apply, assemble, font_create
 *
 * A caller may change the face between any two. */
#pragma once

#include "assembly/assemble.h"
#include "draw/draw_face.h"
#include "effects/effects.h"

/* Checks the options that drawing and naming use. */
bool check_options(const fontogen_options *options, fontogen_error *error);

/* Marks what the model must draw for these characters; NULL stands for all of Latin Core. */
bool choose_glyphs(const char *characters, const bool effects[EFFECT_COUNT],
                   bool to_draw[GLYPH_COUNT], fontogen_error *error);

/* Builds the glyphs that are made from others, and settles the advances. */
void derive_face(const finish_plan *plan, face *made);

bool changes_outlines(const bool effects[EFFECT_COUNT]);

/* What `assemble` must know of a face with this style and these effects. */
assembly_options assembly_for(const char *characters, const style *look,
                              const bool effects[EFFECT_COUNT], const finish_plan *plan);
