/* Writing a font as UFO 3, the source format of font editors. */
#pragma once

#include "base/folder.h"
#include "font/typeface.h"
#include "formats/opentype/sfnt.h"

#define UFO_SIGN "metainfo.plist" /* the file that every UFO has */
#define UFO_RECORD_KEY "org.fontogen.record"

/* Appends the folder's named_files. Names and line spacing come from the font's tables. */
void ufo_files(const typeface *font, const sfnt *tables, buffer *files);

/* Its parts. */
void write_fontinfo(buffer *plist, const typeface *font, const sfnt *tables);
void write_features(buffer *text, const typeface *font);
/* `ligature_parts` is 0 for any other glyph. */
void write_glif(buffer *glif, const typeface *font, int index, int ligature_parts);
/* Appends a glyph's file name, which no other glyph shares even where letter case is ignored. */
void print_glif_name(buffer *text, const char *glyph_name);
