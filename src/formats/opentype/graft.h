/* Adding lookups for new glyphs to the layout tables of an existing font. */
#pragma once

#include "formats/opentype/layout.h"

/* Whether GPOS or GSUB lists the feature; for NULL, any. */
bool has_feature(byte_span table, const char *tag);

/* False for a variable font that swaps its positioning features along an axis. */
bool can_graft(const sfnt *tables);

/* `ours` is from write_layout. Its positioning runs after the font's own, whose subtables stay byte
 * for byte. Its substitutions are taken only by a font that has none. Glyphs from `first_new` on
 * take their classes from it, unless they have one. */
void graft_layout(sfnt *tables, const sfnt *ours, int glyph_count, int first_new);
