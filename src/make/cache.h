/* Remembering the last faces that were drawn, so that a changed control costs only its geometry. */
#pragma once

#include "draw/draw_face.h"

/* As draw_face, for an order without given glyphs, but through the options' cache if there is one.
 */
bool draw_face_cached(const fontogen_model *model, const face_order *order,
                      const fontogen_options *options, face *drawn, finish_plan *plan,
                      fontogen_error *error);
