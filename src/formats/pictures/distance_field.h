/* Glyphs as signed distances. */
#pragma once

#include "font/typeface.h"
#include "formats/pictures/canvas.h"

/* Part of a canvas, in pixels from its top left corner. */
typedef struct {
    int x, y, width, height;
} pixel_area;

/* Fills the area with each pixel's distance from the glyph's edge: 0 at `spread` pixels outside,
 * 127.5 on it and 255 at `spread` inside. `scale` and `origin` are as for canvas_draw. */
void draw_distances(canvas *picture, pixel_area area, const typeface *font, int index, float scale,
                    point origin, int spread);
