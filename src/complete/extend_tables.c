#include "complete/extend.h"

#include "complete/notices.h"
#include "font/quadratic_typeface.h"
#include "formats/opentype/graft.h"
#include "formats/opentype/tables.h"
#include "formats/opentype/transplant.h"

static void set_names(const sources *read, bool renamed, sfnt *tables) {
    /* Besides ours: the Macintosh's full name, and the family by weight, width and slope. */
    static const int STALE[] = {18, 20, 21, 22, 25};
    for (name_id which = 0; which < NAME_ID_COUNT; which++) {
        bool notice = which == NAME_COPYRIGHT || which == NAME_LICENCE || which == NAME_LICENCE_URL;
        bool naming =
            (which > NAME_COPYRIGHT && which <= NAME_POSTSCRIPT && which != NAME_VERSION) ||
            which >= NAME_TYPOGRAPHIC_FAMILY;
        buffer text = {0};
        read_name(sfnt_find(tables, "name"), (int)which, &text);
        bool lacking = !text.size && which <= NAME_POSTSCRIPT;
        if (notice || lacking || (naming && renamed)) {
            buffer_release(&text);
            completed_name(read, which, &text);
            sfnt_set_name(tables, (int)which, buffer_text(&text));
        }
        tables->excess.failed |= text.failed;
        buffer_release(&text);
    }
    for (int i = 0; renamed && i < COUNT_OF(STALE); i++)
        sfnt_set_name(tables, STALE[i], "");
}

/* The layout of the additions alone. Where the font kerns by its old kern table, which shapers pass
 * over once GPOS kerns, its pairs come too. */
static void write_added_layout(const typeface *whole, const additions *added, const sfnt *tables,
                               sfnt *ours) {
    typeface part;
    typeface_copy(&part, whole);
    if (has_feature(sfnt_find(tables, "GPOS"), "kern")) {
        part.kerning.size = 0;
        buffer_append(&part.kerning, added->kerning.data, added->kerning.size);
    }
    for (int g = 0; g < typeface_glyph_count(&part); g++)
        if (!origin_of(added, g)->is_new)
            memset(typeface_glyph(&part, g)->mark_anchors, 0, sizeof(anchor) * ANCHOR_KIND_COUNT);
    write_layout(ours, &part, NULL);
    ours->excess.failed |= typeface_failed(&part);
    typeface_release(&part);
}

void extend_tables(const sources *read, const additions *added, bool renamed, sfnt *tables) {
    const typeface *whole = &read->font;
    int kept = 0;
    while (kept < typeface_glyph_count(whole) && !origin_of(added, kept)->is_new)
        kept++;
    sfnt ours = {0};
    sfnt_copy(tables, &read->file->tables);
    buffer record = {0};
    read_record(tables, &record);
    if (record.size) /* the prompt that made the input does not make this font */
        sfnt_remove(tables, "meta");
    buffer_release(&record);
    set_names(read, renamed, tables);
    write_added_layout(whole, added, tables, &ours);
    graft_layout(tables, &ours, typeface_glyph_count(whole), kept);
    append_glyphs(tables, whole, kept);
    sfnt_release(&ours);
}

static int by_character(const void *key, const void *mapping) {
    return (int)*(const char32_t *)key - (int)((const character_mapping *)mapping)->character;
}

void write_with_hints(const sources *read, const additions *added, sfnt *tables) {
    typeface quadratic;
    buffer donors = {0};
    *tables = (sfnt){0};
    typefaces_to_quadratic(&read->font, 1, &quadratic);
    for (int g = 0; g < typeface_glyph_count(&read->font); g++) {
        const character_mapping *found = bsearch(
            &typeface_glyph(&read->font, g)->character, buffer_text(&read->donor_mappings),
            ITEM_COUNT(character_mapping, &read->donor_mappings), sizeof *found, by_character);
        APPEND_ITEM(int, &donors, found && !origin_of(added, g)->is_new ? found->glyph : -1);
    }
    tables->excess.failed = typeface_failed(&quadratic) || donors.failed;
    if (!tables->excess.failed) {
        write_truetype(tables, &quadratic);
        transplant_hinted_glyphs(tables, &read->donor, (const int *)donors.data,
                                 ITEM_COUNT(int, &donors));
    }
    typeface_release(&quadratic);
    buffer_release(&donors);
}
