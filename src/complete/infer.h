/* From a few glyphs to a whole style. */
#pragma once

#include "complete/exemplars.h"
#include "model/model.h"

/* What the glyphs show is measured. The prior proposes the rest, steered by a brief's words, and
 * the proposals under which the outline model finds the glyphs likeliest are blended. */
bool infer_style(const fontogen_model *model, const exemplars *found, const char *words,
                 uint64_t seed, style *inferred, fontogen_error *error);

/* Replaces a pixel font's inferred style by that of a smooth face which suits its grid. */
bool smooth_style(const fontogen_model *model, float cell, const char *words, uint64_t seed,
                  style *inferred, fontogen_error *error);
