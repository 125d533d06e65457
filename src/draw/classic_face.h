/* Drawing with a classic model: token by token and glyph after glyph, held to the codec's grammar.
 */
#pragma once

#include "draw/sample.h"
#include "font/face.h"
#include "model/model.h"

typedef struct {
    const bfloat *prompt; /* see prompts_encode */
    sampling sampling;
    uint64_t seed;
    fontogen_progress progress; /* may be NULL */
    void *user;
} classic_order;

/* Gives the 40 glyphs their shapes, without overlaps, and nothing else. */
bool draw_classic_face(const fontogen_model *model, const classic_order *order, face *made,
                       fontogen_error *error);
