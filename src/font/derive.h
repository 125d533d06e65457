/* Glyphs that are built or adjusted by geometry from others of the same face, so that they agree:
 * closing brackets, quotes, the colon and their like. docs/model.md lists them. */
#pragma once

#include "font/finish.h"

/* Marks the glyphs that must be drawn in order to have the wanted ones. */
void derive_sources(const bool wanted[GLYPH_COUNT], bool to_draw[GLYPH_COUNT]);

/* Builds every glyph whose sources the face has. */
void derive_glyphs(face *built, const finish_plan *plan);
