/* From a style to a finished face. */
#pragma once

#include "font/finish.h"
#include "model/model.h"

typedef struct {
    style look;
    bool wanted[GLYPH_COUNT];
    uint64_t seed;
    bool broad_nib;      /* for the effect TEXTURA */
    bool beside_writing; /* a hand is to match a person's, so its strokes must be even */
    /* Glyphs that exist already, the most telling first. As many as fit become references, ahead of
     * the anchors; an anchor among them is not drawn. Those that the codec cannot hold are passed
     * over. */
    const face *given;
    const forecast *expected; /* of the glyphs' sizes; may be NULL */
    int given_count, given_glyphs[GLYPH_COUNT];
} face_order;

/* Draws and finishes the wanted glyphs and the anchors. Each is the same whatever else is wanted.
 * `plan` receives what the glyphs are held to. */
bool draw_face(const fontogen_model *model, const face_order *order,
               const fontogen_options *options, face *drawn, finish_plan *plan,
               fontogen_error *error);
