/* Filling a face: the user's glyphs, and the model's in their style. */
#pragma once

#include "complete/exemplars.h"
#include "make/design.h"
#include "make/stages.h"

typedef struct {
    face face;
    finish_plan plan;
    assembly_options assembly;
} filled_face;

/* Draws what `characters` need (NULL: all of Latin Core) and the exemplars lack. The design's style
 * becomes the inferred one, and unspaced exemplars get their bearings. */
bool fill_face(const fontogen_model *model, exemplars *found, const char *prompt, design *chosen,
               const char *characters, const fontogen_options *options, filled_face *made,
               fontogen_error *error);
