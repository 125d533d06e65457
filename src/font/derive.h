/* Glyphs that are built or adjusted by geometry from others of the same face, so that they agree:
 * marks, barred letters, maths signs, quotes and their like. docs/finishing.md lists them. */
#pragma once

#include "font/finish.h"

/* Marks the glyphs that must be drawn in order to have the wanted ones. */
void derive_sources(const bool wanted[GLYPH_COUNT], bool to_draw[GLYPH_COUNT]);

/* Also marks the glyphs that are built from the marked ones' shapes. */
void derive_dependents(bool changed[GLYPH_COUNT]);

/* Builds every glyph whose sources the face has. Some have contours that overlap. Faces whose drawn
 * glyphs are point-compatible stay so. */
void derive_glyphs(face *built, const finish_plan *plan);
/* The same, but the fixed glyphs stay as they are. */
void derive_missing(face *built, const finish_plan *plan, const bool fixed[GLYPH_COUNT]);

/* The gap between a small letter's top and its accent. */
float mark_gap(const finish_plan *plan);
