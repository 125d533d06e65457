/* What the user gives: a font, drawings or both, as one typeface. */
#pragma once

#include "assembly/repertoire.h"
#include "drawings/ufo_folder.h"
#include "formats/font_object.h"

typedef struct {
    typeface font;
    int first_unspaced; /* the glyphs from here on are drawings, which have no bearings */
    float gap;          /* between the letters of a picture's words, in the font's units; or NaN */
    /* The font file or the UFO, where the result is to be it with more glyphs. */
    fontogen_font *file;
    ufo_folder ufo;
    /* Where only some of a TrueType font's glyphs are kept: its tables, and its character_mappings.
     */
    sfnt donor;
    buffer donor_mappings;
    repertoire redrawn; /* the characters that were taken from the font to be drawn anew */
    buffer displaced;   /* of int: the glyphs whose characters go to drawings or new glyphs */
    buffer licence_url;
    buffer paths; /* of every file that was read, each ending in NUL */
} sources;

/* The identity's earlier notices are the input's own, and its weight and width are 0 where it does
 * not state them. The caller releases the sources, also after a failure. */
bool sources_read(sources *read, const fontogen_completion *given, fontogen_error *error);
void sources_release(sources *read);

void tell(const fontogen_completion *given, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
