/* What GPOS and GSUB share: lists of scripts, features and lookups, coverages and classes. */
#pragma once

#include "formats/opentype/layout.h"

enum { SINGLE_SUBSTITUTION = 1, LIGATURE_SUBSTITUTION = 4, CHAINED_SUBSTITUTION = 6 };
enum { PAIR_POSITIONING = 2, MARK_TO_BASE = 4, MARK_TO_MARK = 6 };
enum { GSUB_EXTENSION = 7, GPOS_EXTENSION = 9 };
enum { BASE_GLYPH = 1, LIGATURE_GLYPH, MARK_GLYPH }; /* classes in GDEF */
enum { IGNORE_MARKS = 8 };

/* The lookup flag that skips every mark but those of one kind. */
static inline int only_marks_of(anchor_kind kind) {
    return ((int)kind + 1) << 8;
}

typedef struct {
    buffer lookups, starts; /* `starts` holds each subtable's offset in `subtables` */
    buffer subtables;
} lookup_list;

/* A lookup whose feature has the tag "" is reached only through another; one of the language ""
 * serves all. Returns its index. */
int start_lookup(lookup_list *list, const char *tag, const char *language, int type, int flags);
/* Whatever is next appended to `subtables` belongs to the last lookup. Returns its offset there. */
size_t start_subtable(lookup_list *list);
/* Appends the whole table, unless there are no lookups, and releases the list. */
void put_lookup_list(buffer *table, lookup_list *list, int extension_type);

/* `glyphs` holds ints in ascending order. */
void put_coverage(buffer *table, const buffer *glyphs);
/* `classes` holds an int for each glyph. */
void put_classes(buffer *table, const buffer *classes);

/* Appends the glyphs that hang by an anchor, as ints. */
void list_marks(const typeface *font, anchor_kind kind, buffer *glyphs);

void write_gpos(buffer *table, const typeface *masters, const layout_variation *variation);
void write_gsub(buffer *table, const typeface *font);
