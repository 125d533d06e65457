/* Writing kerning, mark positions and substitutions as GPOS, GSUB and GDEF. */
#pragma once

#include "font/typeface.h"
#include "formats/opentype/sfnt.h"

/* How values vary between the masters of a variable font. */
typedef struct {
    int master_count;
    /* Given a value in each master, returns its deltas' place in the store: outer << 16 | inner. */
    uint32_t (*delta_index)(const int *values, void *user);
    /* Appends the ItemVariationStore, after the last call above. */
    void (*put_store)(buffer *gdef, void *user);
    void *user;
} layout_variation;

enum { MOST_LAYOUT_MASTERS = 32 };

/* Replaces the three tables; one with nothing to say is left out. Without a variation there is one
 * master. The first is the default. */
void write_layout(sfnt *tables, const typeface *masters, const layout_variation *variation);

/* Rules share a lookup from `first` up to the index returned. */
int substitution_run_end(const typeface *font, int first);
/* The anchor_kind by which a mark hangs; ANCHOR_KIND_COUNT for any other glyph. */
anchor_kind hanging_kind(const font_glyph *mark);
/* Appends, for each glyph, an int: how many letters it joins as a ligature, or 0. */
void count_ligature_parts(const typeface *font, buffer *counts);
