/* A family: an upright and an italic cut of one design, in several weights. */
#pragma once

#include "formats/font_object.h"
#include "make/cut.h"

enum { UPRIGHT, ITALIC, POSTURE_COUNT, MOST_MEMBERS = POSTURE_COUNT * FONTOGEN_MAX_WEIGHTS };

struct fontogen_family {
    int count;
    fontogen_font *fonts[MOST_MEMBERS];
    /* What the fonts were made from. Of all that the design points to, only the list of glyphs is
     * still there. */
    design chosen;
    buffer glyph_list;
    cut cuts[POSTURE_COUNT];
    fontogen_controls controls[POSTURE_COUNT];
};

/* As font_create, for the first font of a family, or for one that follows a `relative`: it is
 * underlined as that is, and states its place in the family if that does. */
fontogen_font *create_member(typeface *made, const fontogen_font *relative, fontogen_error *error);

/* The same fonts with the same points in all weights, as a designspace needs them. The caller
 * destroys `count` of them, also after a failure. */
bool family_sources(const fontogen_family *family, fontogen_font **sources, fontogen_error *error);
