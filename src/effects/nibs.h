/* The marks that each kind of pen makes along a ductus. All add contours that may overlap. */
#pragma once

#include "effects/ductus.h"

/* Swells from `thin` to `thick` on downstrokes. */
void write_pointed(polygon *ink, ductus *paths, float thin, float thick);

/* A broad nib, with the curves broken or not. `thorn` puts a spur on a glyph's first stem. False if
 * the ink overflows. */
bool write_textura(polygon *ink, const ductus *paths, float stem, bool thorn);
bool write_unbroken(polygon *ink, const ductus *paths, float stem);
void write_textura_dot(polygon *ink, point middle, float stem);
