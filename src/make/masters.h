/* Masters: one cut in several weights, with the same points in each. */
#pragma once

#include "make/cut.h"

/* Makes a typeface for each weight, in order, with the other controls as they are. The caller
 * releases them, also after a failure, and labels them; `looks` receives their styles. */
bool make_masters(const design *chosen, const cut *drawn, fontogen_controls controls,
                  const fontogen_weights *weights, typeface *masters, style *looks,
                  fontogen_error *error);
