/* The last resort for a glyph whose outline crosses itself or holds a speck. */
#pragma once

#include "font/face.h"
#include "outline/polygon.h"

/* Refits the boundary of such a glyph's ink. A sound glyph is left exactly as it is. */
void glyph_repair(glyph *repaired);

/* Makes a polygon, less its specks, the glyph's shape. False, with no change, if it does not fit.
 */
bool glyph_refit(glyph *changed, polygon *flat);
