/* Reading TTF, OTF, WOFF and WOFF2 files through FreeType. A reader belongs to one thread. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "font/measure.h"
#include "formats/opentype/sfnt.h"

#include <ft2build.h>
#include FT_FREETYPE_H

enum { FONT_LIMIT_MB = 256 };

typedef struct {
    buffer contents;
    FT_Library library;
    FT_Face font;
} font_reader;

bool font_reader_open(font_reader *reader, const char *path, fontogen_error *error);
/* Takes the bytes over; `name` is for messages. */
bool font_reader_adopt(font_reader *reader, buffer *contents, const char *name,
                       fontogen_error *error);
void font_reader_close(font_reader *reader);

/* 1 for a static font; for a variable one, a spread over its weight, width and slant axes. */
int font_reader_instance_count(const font_reader *reader);
void font_reader_choose_instance(font_reader *reader, int instance);

/* Entry `id` of the name table as UTF-8; nothing is appended if there is none. */
void font_reader_name(const font_reader *reader, int id, buffer *text);

/* Adds all the font's tables, unpacked. */
void font_reader_tables(const font_reader *reader, sfnt *tables);

/* Scales, straightens and refits the glyphs of the charset; those too intricate are left out. */
bool font_reader_face(font_reader *reader, face *result, fontogen_error *error);
/* The face's measures, and how many of the font's units make one of theirs. False without Latin
 * capitals. */
bool font_reader_measure(font_reader *reader, float measures[MEASURE_COUNT], float *scale);
