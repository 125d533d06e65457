/* The last resort for a glyph whose outline crosses itself or holds a speck. */
#pragma once

#include "font/face.h"

/* Refits the boundary of such a glyph's ink. A sound glyph is left exactly as it is. */
void glyph_repair(glyph *repaired);
