/* The public font: a finished file in memory. */
#pragma once

#include "font/typeface.h"
#include "fontogen.h"
#include "formats/font_reader.h"

struct fontogen_font {
    buffer data, name, ignored_words;
    buffer source;   /* the paths that it was made from, if any, parted by NULs */
    sfnt tables;     /* of `data` */
    typeface design; /* what it was made from; without glyphs in a font that was opened */
    buffer ufo;      /* of named_file: if there are any, they are the font as a UFO */
};

/* Makes a static font. Takes the typeface over, also on failure, and leaves it empty. */
fontogen_font *font_create(typeface *made, fontogen_error *error);

/* The same from tables that the caller has written for the typeface, which it also takes over. */
fontogen_font *font_create_from(typeface *made, sfnt *tables, fontogen_error *error);

/* The typeface that the font was made from, or else the one in its file: see read_typeface. The
 * caller releases it, also after a failure. */
bool font_typeface(const fontogen_font *font, typeface *read, fontogen_error *error);

/* A reader of the caller's own. It may be closed after a failure too. */
bool font_open_reader(const fontogen_font *font, font_reader *reader, fontogen_error *error);

/* Fails if saving to `path` would replace one of the font's sources. */
bool font_check_sources(const fontogen_font *font, const char *path, fontogen_error *error);
