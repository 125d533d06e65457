/* Setting a line of text with HarfBuzz. */
#pragma once

#include "formats/font_object.h"
#include "formats/pictures/canvas.h"

#include <hb.h>

enum { MOST_FEATURES = 32 };

typedef struct {
    font_reader reader;
    hb_font_t *shaper; /* works in font units */
    hb_language_t language;
    int feature_count;
    hb_feature_t features[MOST_FEATURES];
} typesetter;

/* Close it also after a failure. */
bool typesetter_open(typesetter *setter, const fontogen_font *font, fontogen_error *error);
void typesetter_close(typesetter *setter);

typedef struct {
    int glyph;   /* 0 where the font lacks a character */
    int cluster; /* the byte of the line at which its character starts */
    point at;    /* in font units, with y up */
} placed_glyph;

/* Appends the placed_glyphs of `size` bytes of UTF-8 that start at `origin`. Returns their width.
 */
float typeset(const typesetter *setter, const char *text, size_t size, point origin,
              buffer *glyphs);

/* `scale` and `origin` are as for canvas_draw. */
void draw_glyphs(const typesetter *setter, const buffer *glyphs, float scale, point origin,
                 canvas *picture);
