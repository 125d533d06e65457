/* A picture of ink, and glyphs drawn into it by FreeType. */
#pragma once

#include "formats/font_reader.h"

enum { LONGEST_SIDE = 32000 }; /* FreeType counts a row's pixels in 16 bits */

typedef struct {
    int width, height;
    buffer ink; /* a byte of coverage for each pixel, top row first */
} canvas;

/* Adds blank rows up to this height. False without memory. */
bool canvas_grow(canvas *picture, int height);

/* `scale` is pixels to a font unit. `origin` is in pixels from the top left corner, with y down. */
void canvas_draw(canvas *picture, FT_Face font, int index, float scale, point origin);

typedef struct {
    uint8_t red, green, blue, alpha;
} colour;

#define BLACK ((colour){0, 0, 0, UINT8_MAX})
#define WHITE ((colour){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX})

/* Appends a PNG file, which is grey if the colours are black and white. */
void canvas_png(const canvas *picture, colour ink, colour paper, buffer *png);
