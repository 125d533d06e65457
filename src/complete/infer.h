/* From a few glyphs to a whole style. */
#pragma once

#include "complete/exemplars.h"
#include "complete/likelihood.h"

/* What the glyphs show is measured. The prior proposes the rest, steered by the prompt, and the
 * proposals under which the outline model finds the glyphs likeliest are blended. */
bool infer_style(const fontogen_model *model, scorer *judge, const exemplars *found,
                 const char *prompt, uint64_t seed, style *inferred, fontogen_error *error);

/* The height of the small letters as a share of the cap height, if they have the shapes of
 * capitals; or else 0. */
float infer_small_capitals(scorer *judge, const exemplars *found, const style *seen);
