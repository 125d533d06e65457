/* Artworks: drawn characters whose size and baseline are not yet known. */
#pragma once

#include "base/error.h"
#include "drawings/path.h"

typedef struct {
    char32_t character;
    buffer path; /* closed, with y up and ink on its right, in its file's units */
    /* Artworks of one frame may share a baseline. It is the height of an artboard, a negative
     * number for a line of a picture, or 0 for none. */
    double frame;
    float gap; /* to the next letter of its word; NaN where there is none */
} artwork;

/* Both append to a buffer of artwork. A picture's letters follow `text`, which has no limit on its
 * spaces and line breaks. */
bool svg_read(const buffer *contents, const char *name, char32_t character, buffer *artworks,
              fontogen_error *error);
bool picture_read(const buffer *contents, const char *name, const char *text, buffer *artworks,
                  fontogen_error *error);

/* A character itself, a glyph name of Latin Core, uni0041 or U+0041; 0 for anything else. */
char32_t character_of_name(const char *name);
/* The character of a file such as A.svg, A_.svg, é.png, comma.svg or uni0041.svg; 0 for none. */
char32_t character_of_file(const char *path);

/* Adds a number to a glyph name if the font has it already. */
void name_apart(const typeface *font, char name[GLYPH_NAME_SIZE]);

/* Adds the first artwork of each character to a font that has a cap height, at the size and on the
 * baseline that its character implies. The glyphs have no bearings and an advance of 0. Returns
 * the median gap between letters in the font's units, or NaN. */
float artworks_place(buffer *artworks, typeface *font);
void artworks_release(buffer *artworks);
