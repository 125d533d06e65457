/* GDEF, which classes the glyphs for the other two tables. */
#include "formats/opentype/lookups.h"

anchor_kind hanging_kind(const font_glyph *mark) {
    anchor_kind kind = 0;
    while (kind < ANCHOR_KIND_COUNT && !(mark->is_mark && mark->mark_anchors[kind].present))
        kind++;
    return kind;
}

void count_ligature_parts(const typeface *font, buffer *counts) {
    int *parts = buffer_extend(counts, typeface_glyph_count(font) * sizeof *parts);
    FOR_EACH (const substitution, rule, &font->substitutions)
        if (parts && rule->input_count > 1 && strcmp(rule->feature, "liga") == 0)
            parts[rule->output] = rule->input_count;
}

/* A ligature's carets part it evenly. */
static void put_carets(buffer *table, const typeface *font, const buffer *ligatures,
                       const int *parts) {
    size_t start = table->size, record = start + 2;
    PUT16(table, 0, ITEM_COUNT(int, ligatures));
    buffer_extend(table, 2 * (size_t)ITEM_COUNT(int, ligatures));
    FOR_EACH (const int, g, ligatures) {
        int carets = parts[*g] - 1;
        link_here(table, record += 2, start);
        PUT16(table, carets);
        for (int i = 0; i < carets; i++)
            PUT16(table, 2 + 2 * carets + 4 * i);
        for (int i = 1; i <= carets; i++)
            PUT16(table, 1, typeface_glyph(font, *g)->advance * i / parts[*g]);
    }
    link_here(table, start, start);
    put_coverage(table, ligatures);
}

static void write_gdef(buffer *table, const typeface *font, const layout_variation *variation) {
    buffer counts = {0}, classes = {0}, mark_classes = {0}, ligatures = {0};
    count_ligature_parts(font, &counts);
    const int *parts = (const int *)counts.data;
    for (int g = 0; g < ITEM_COUNT(int, &counts); g++) {
        const font_glyph *source = typeface_glyph(font, g);
        APPEND_ITEM(int, &classes,
                    source->is_mark ? MARK_GLYPH
                    : parts[g]      ? LIGATURE_GLYPH
                    : g             ? BASE_GLYPH
                                    : 0);
        APPEND_ITEM(int, &mark_classes, ((int)hanging_kind(source) + 1) % (ANCHOR_KIND_COUNT + 1));
        if (parts[g])
            APPEND_ITEM(int, &ligatures, g);
    }
    PUT16(table, 1, variation ? 3 : 0, 0, 0, 0, 0);
    if (variation)
        PUT16(table, 0, 0, 0); /* no mark sets; the store's offset */
    link_here(table, 4, 0);
    put_classes(table, &classes);
    link_here(table, 10, 0);
    put_classes(table, &mark_classes);
    if (ligatures.size) {
        link_here(table, 8, 0);
        put_carets(table, font, &ligatures, parts);
    }
    if (variation) {
        link_here(table, 16, 0);
        variation->put_store(table, variation->user);
    }
    table->failed |= counts.failed || ligatures.failed;
    buffer_release(&counts);
    buffer_release(&classes);
    buffer_release(&mark_classes);
    buffer_release(&ligatures);
}

void write_layout(sfnt *tables, const typeface *masters, const layout_variation *variation) {
    buffer *gpos = sfnt_replace(tables, "GPOS"), *gsub = sfnt_replace(tables, "GSUB");
    buffer *gdef = sfnt_replace(tables, "GDEF");
    write_gpos(gpos, masters, variation);
    write_gsub(gsub, masters);
    bool has_marks = false;
    FOR_EACH (const font_glyph, source, &masters->glyphs)
        has_marks |= source->is_mark;
    if (gpos->size || gsub->size || has_marks)
        write_gdef(gdef, masters, gpos->size ? variation : NULL);
}
