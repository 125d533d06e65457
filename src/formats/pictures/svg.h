/* Glyphs as SVG paths. */
#pragma once

#include "font/typeface.h"

/* Opens the document, with a title. `view` is in the paths' units, with y down, and is shown at
 * `scale` pixels to a unit. */
void svg_start(buffer *svg, box view, float scale, const char *title);

/* Appends a path's data for a glyph whose origin is at `origin`, with y down. */
void print_glyph_path(buffer *svg, const typeface *font, int index, point origin);
