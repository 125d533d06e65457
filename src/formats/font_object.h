/* The public font: a finished file in memory. */
#pragma once

#include "font/typeface.h"
#include "fontogen.h"
#include "formats/opentype/sfnt.h"

struct fontogen_font {
    buffer data, name, ignored_words;
    buffer source;   /* the path that it was opened from, if any */
    sfnt tables;     /* of `data` */
    typeface design; /* what it was made from; without glyphs in a font that was opened */
};

/* Makes a static font. Takes the typeface over, also on failure, and leaves it empty. */
fontogen_font *font_create(typeface *made, fontogen_error *error);

/* The same from tables that the caller has written for the typeface, which it also takes over. */
fontogen_font *font_create_from(typeface *made, sfnt *tables, fontogen_error *error);
