/* Finding one's way in GPOS and GSUB. */
#pragma once

#include "formats/opentype/lookups.h"

typedef struct {
    char feature[TAG_SIZE + 1], language[TAG_SIZE + 1]; /* "" for every language */
    int lookup, type;
    byte_span data;
} layout_subtable;

/* Appends the layout_subtables that Latin text uses, in the order of their lookups. A lookup is
 * listed for each feature that has it, and for a language only if the others lack it. */
void list_subtables(byte_span table, int extension_type, buffer *subtables);

/* Subtable `index` of a lookup, and its type; empty if there is none. */
byte_span lookup_subtable(byte_span table, int extension_type, int lookup, int index, int *type);

/* A glyph's place in a coverage, or -1. */
int coverage_index(byte_span coverage, int index);
int class_of(byte_span classes, int index);
