/* Anchors from GPOS, and substitutions from GSUB. */
#include "formats/reading/read_lookups.h"
#include "formats/reading/read_typeface.h"

#include <utf8proc.h>

enum { MOST_RULES = 100000 };

/* Where Unicode puts a mark; ANCHOR_KIND_COUNT for anywhere else. */
static anchor_kind kind_of_mark(char32_t character) {
    enum { ATTACHED_BELOW = 202, BELOW = 220, ABOVE = 230, COMBINING_OGONEK = 0x328 };
    int place = utf8proc_get_property((int32_t)character)->combining_class;
    return character == COMBINING_OGONEK               ? ANCHOR_OGONEK
           : place == ABOVE                            ? ANCHOR_TOP
           : place == BELOW || place == ATTACHED_BELOW ? ANCHOR_BOTTOM
                                                       : ANCHOR_KIND_COUNT;
}

/* The first anchor that a glyph is given stays. */
static void take_anchor(anchor *taken, byte_span source) {
    if (source.size && !taken->present)
        *taken = (anchor){true, {(float)get_signed16(source, 2), (float)get_signed16(source, 4)}};
}

/* A file does not name its classes of marks. That of a kind is the class of its first character. */
static int class_of_kind(byte_span subtable, const typeface *read, anchor_kind kind) {
    int class = -1;
    char32_t first = UINT32_MAX;
    for (int g = 0; g < typeface_glyph_count(read); g++) {
        const font_glyph *mark = typeface_glyph(read, g);
        if (!mark->is_mark || mark->character >= first || kind_of_mark(mark->character) != kind)
            continue;
        int place = coverage_index(follow(subtable, 2), g);
        if (place >= 0) {
            first = mark->character;
            class = get16(follow(subtable, 8), 2 + 4 * (size_t)place);
        }
    }
    return class;
}

static void take_attachment(byte_span subtable, typeface *read, anchor_kind kind) {
    int class = class_of_kind(subtable, read, kind);
    byte_span marks = follow(subtable, 8), bases = follow(subtable, 10);
    for (int g = 0; class >= 0 && g < typeface_glyph_count(read); g++) {
        font_glyph *taken = typeface_glyph(read, g);
        int mark = coverage_index(follow(subtable, 2), g);
        int base = coverage_index(follow(subtable, 4), g);
        if (mark >= 0 && get16(marks, 2 + 4 * (size_t)mark) == class &&
            hanging_kind(taken) == ANCHOR_KIND_COUNT)
            take_anchor(&taken->mark_anchors[kind], follow(marks, 4 + 4 * (size_t)mark));
        if (base >= 0)
            take_anchor(&taken->anchors[kind],
                        follow(bases, 2 + 2 * ((size_t)base * get16(subtable, 6) + class)));
    }
}

void read_anchors(const sfnt *tables, typeface *read) {
    byte_span classes = follow(sfnt_find(tables, "GDEF"), 4);
    for (int g = 0; g < typeface_glyph_count(read); g++) {
        font_glyph *taken = typeface_glyph(read, g);
        taken->is_mark = classes.size
                             ? class_of(classes, g) == MARK_GLYPH
                             : utf8proc_category((int32_t)taken->character) == UTF8PROC_CATEGORY_MN;
    }
    buffer subtables = {0};
    list_subtables(sfnt_find(tables, "GPOS"), GPOS_EXTENSION, &subtables);
    FOR_EACH (const layout_subtable, s, &subtables)
        for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++)
            if (s->type == MARK_TO_BASE || s->type == MARK_TO_MARK)
                take_attachment(s->data, read, kind);
    read->glyphs.failed |= subtables.failed;
    buffer_release(&subtables);
}

static bool has_room(const typeface *read) {
    return ITEM_COUNT(substitution, &read->substitutions) < MOST_RULES &&
           !read->substitutions.failed;
}

static void add_rule(typeface *read, const substitution *rule) {
    bool known = rule->output < typeface_glyph_count(read);
    for (int i = 0; i < rule->input_count; i++)
        known &= rule->inputs[i] < typeface_glyph_count(read);
    if (known)
        buffer_append(&read->substitutions, rule, sizeof *rule);
}

static void take_ligatures(byte_span set, substitution rule, typeface *read) {
    enum { LARGEST_SET = 256 };
    for (int i = 0; i < min_int(get16(set, 0), LARGEST_SET); i++) {
        byte_span ligature = follow(set, 2 + 2 * (size_t)i);
        rule.output = get16(ligature, 0);
        rule.input_count = get16(ligature, 2);
        if (rule.input_count < 1 || rule.input_count > COUNT_OF(rule.inputs))
            continue;
        for (int k = 1; k < rule.input_count; k++)
            rule.inputs[k] = get16(ligature, 2 + 2 * (size_t)k);
        add_rule(read, &rule);
    }
}

/* Takes the rules for the glyphs in `allowed`, a coverage. */
static void take_rules(const layout_subtable *source, byte_span allowed, bool before_top_mark,
                       typeface *read) {
    byte_span data = source->data;
    substitution rule = {.input_count = 1, .before_top_mark = before_top_mark};
    memcpy(rule.feature, source->feature, sizeof rule.feature);
    memcpy(rule.language, source->language, sizeof rule.language);
    for (int g = 0; g < typeface_glyph_count(read) && has_room(read); g++) {
        int place = coverage_index(follow(data, 2), g);
        if (place < 0 || coverage_index(allowed, g) < 0)
            continue;
        size_t entry = 6 + 2 * (size_t)place;
        rule.inputs[0] = g;
        rule.output = get16(data, 0) == 1 ? (g + get16(data, 4)) & UINT16_MAX : get16(data, entry);
        if (source->type == LIGATURE_SUBSTITUTION)
            take_ligatures(follow(data, entry), rule, read);
        else if (source->type == SINGLE_SUBSTITUTION)
            add_rule(read, &rule);
    }
}

/* The one context that a typeface holds: one glyph before a set of marks with the common accents.
 */
static bool is_before_top_mark(byte_span data, const typeface *read) {
    bool matches = get16(data, 0) == 3 && get16(data, 2) == 0 && get16(data, 4) == 1 &&
                   get16(data, 8) == 1 && get16(data, 12) == 1;
    for (int g = 0; matches && g < typeface_glyph_count(read); g++) {
        const font_glyph *after = typeface_glyph(read, g);
        if (coverage_index(follow(data, 10), g) >= 0)
            matches = after->is_mark;
        else
            matches = after->character != 0x301 && after->character != 0x300;
    }
    return matches;
}

void read_substitutions(const sfnt *tables, typeface *read) {
    byte_span table = sfnt_find(tables, "GSUB");
    buffer subtables = {0};
    list_subtables(table, GSUB_EXTENSION, &subtables);
    FOR_EACH (const layout_subtable, s, &subtables) {
        layout_subtable called = *s;
        if (s->type == CHAINED_SUBSTITUTION && is_before_top_mark(s->data, read)) {
            called.data =
                lookup_subtable(table, GSUB_EXTENSION, get16(s->data, 16), 0, &called.type);
            take_rules(&called, follow(s->data, 6), true, read);
        } else if (strcmp(s->feature, "aalt") != 0) {
            take_rules(s, follow(s->data, 2), false, read);
        }
    }
    read->substitutions.failed |= subtables.failed;
    buffer_release(&subtables);
}
