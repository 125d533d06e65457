/* Taking glyphs out of a typeface. */
#pragma once

#include "base/error.h"
#include "font/typeface.h"

/* Leaves .notdef, the spaces and these characters, with the kerning between them. Fails if one is
 * missing. `boundary` is a glyph's index, and moves with it. */
bool keep_characters(typeface *font, const char *characters, int *boundary, fontogen_error *error);

/* The character's glyph stays in the font, unencoded. */
void unmap_character(typeface *font, char32_t character);

/* Appends a glyph's contours to `points`, with its components resolved. */
void append_contours(buffer *points, const typeface *font, int index, point shift);
