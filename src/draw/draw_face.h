/* From a style to a face: the anchors one by one, then all other glyphs together, with further
 * candidates for those that are still in doubt. */
#pragma once

#include "font/finish.h"
#include "model/model.h"

/* Draws the glyphs that `wanted` marks, and the anchors. Each is the same whatever else is wanted.
 * `plan` receives what the glyphs are to be held to. */
bool draw_face(const fontogen_model *model, const style *look, const bool wanted[GLYPH_COUNT],
               const fontogen_options *options, uint64_t seed, face *drawn, finish_plan *plan,
               fontogen_error *error);
