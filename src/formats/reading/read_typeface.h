/* Reading a font file as a typeface, exactly: every glyph in the file's order, with its points. */
#pragma once

#include "font/typeface.h"
#include "formats/font_reader.h"

/* A variable font gives its default instance. Kerning groups are made afresh from glyphs that kern
 * alike. Of the Latin features, those that a typeface can hold are read. The caller releases the
 * typeface, also after a failure. */
bool read_typeface(font_reader *reader, const sfnt *tables, typeface *read, fontogen_error *error);

/* Its parts, in order. */
bool read_glyphs(FT_Face source, bool postscript, typeface *read, fontogen_error *error);
bool read_kerning(const sfnt *tables, typeface *read, fontogen_error *error);
void read_anchors(const sfnt *tables, typeface *read);
void read_substitutions(const sfnt *tables, typeface *read);

/* Appends an outline's path_points. PostScript's contours are turned round, from the same start. */
void read_points(const FT_Outline *shape, bool postscript, float scale, buffer *points);

/* The identity alone; its strings are `read`'s own. */
void read_identity(const sfnt *tables, typeface *read);

typedef struct {
    char tag[TAG_SIZE + 1];
    float low, usual, high;
} axis_range;

/* All zeros for an axis that the font lacks. */
axis_range read_axis(const sfnt *tables, int index);
axis_range find_axis(const sfnt *tables, const char *tag);
