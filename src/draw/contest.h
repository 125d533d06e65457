/* Drawing candidates on several threads and keeping the best: the anchors one by one, then all
 * other glyphs together, with further rounds for those that are still in doubt. */
#pragma once

#include "draw/draw_face.h"

enum { MOST_PAINTERS = 8 }; /* threads */

/* Draws the order's glyphs in the style `look`, which stands in for the order's own. The plan
 * learns from the anchors. The winners are left as the model drew them. */
bool hold_contest(const fontogen_model *model, const face_order *order, const style *look,
                  const fontogen_options *options, finish_plan *plan, face *winners,
                  fontogen_error *error);
