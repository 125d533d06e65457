/* The other posture of a design: an upright's italic, or an italic's upright. */
#pragma once

#include "make/cut.h"

/* Both share their capitals, figures and signs. A serif face gets small letters of its own, drawn
 * in sight of those capitals; any other face keeps them too, and is only slanted. */
bool draw_companion(const fontogen_model *model, const design *chosen, const cut *drawn,
                    cut *companion, fontogen_error *error);
