/* Two fonts' kerning as one. Glyphs share a group if they share one in both fonts, and a pair takes
 * its amount from the user's font if that speaks for both its glyphs, and else from ours. */
#include "complete/merge.h"

#include "assembly/repertoire.h"

typedef enum { USERS, OURS, SOURCE_COUNT } kerning_source;

typedef struct {
    int groups[SOURCE_COUNT];
    enum { FREE, INHERITED, SETTLED } ties; /* to the user's kerning; a settled glyph is theirs */
    int glyph;                              /* one of its members */
    int next[SOURCE_COUNT];                 /* the next class of the same group, plus 1 */
} kerning_class;

typedef struct {
    buffer classes;              /* of kerning_class */
    buffer firsts[SOURCE_COUNT]; /* of int: each group's first class, plus 1 */
} class_table;

static int our_group(const typeface *made, const additions *added, int index, pair_side side) {
    int twin = origin_of(added, index)->twin;
    return twin < 0 ? NO_GROUP : typeface_glyph(made, twin)->groups[side];
}

static kerning_class class_of_glyph(const typeface *whole, const typeface *made,
                                    const additions *added, int index, pair_side side) {
    const font_glyph *own = typeface_glyph(whole, index);
    kerning_class class = {
        {own->groups[side], our_group(made, added, index, side)}, SETTLED, index};
    if (!origin_of(added, index)->is_new || own->groups[side] != NO_GROUP)
        return class;
    int base = typeface_find(whole, spelling_of(own->character).base);
    class.ties = FREE;
    if (base >= 0 && !origin_of(added, base)->is_new &&
        our_group(made, added, base, side) == class.groups[OURS]) {
        class.groups[USERS] = typeface_glyph(whole, base)->groups[side];
        class.ties = INHERITED;
    }
    return class;
}

static int by_kind(const void *a, const void *b) {
    const kerning_class *first = a, *second = b;
    for (kerning_source source = 0; source < SOURCE_COUNT; source++)
        if (first->groups[source] != second->groups[source])
            return first->groups[source] - second->groups[source];
    return (int)first->ties - (int)second->ties;
}

static void add_class(class_table *table, kerning_class class) {
    for (kerning_source source = 0; source < SOURCE_COUNT; source++)
        if (class.groups[source] != NO_GROUP) {
            int *first = (int *)table->firsts[source].data + class.groups[source];
            class.next[source] = *first;
            *first = ITEM_COUNT(kerning_class, &table->classes) + 1;
        }
    buffer_append(&table->classes, &class, sizeof class);
}

static bool regroup(typeface *whole, const typeface *made, const additions *added, pair_side side,
                    class_table *table) {
    buffer all = {0};
    for (int g = 0; g < typeface_glyph_count(whole); g++) {
        kerning_class class = class_of_glyph(whole, made, added, g, side);
        if (class.groups[USERS] != NO_GROUP || class.groups[OURS] != NO_GROUP)
            buffer_append(&all, &class, sizeof class);
    }
    sort_items(&all, sizeof(kerning_class), by_kind);
    bool ok = buffer_extend(&table->firsts[USERS], whole->group_counts[side] * sizeof(int)) &&
              buffer_extend(&table->firsts[OURS], made->group_counts[side] * sizeof(int)) &&
              !all.failed;
    FOR_EACH (const kerning_class, class, &all) {
        if (ok && (!table->classes.size || by_kind(class, class - 1) != 0))
            add_class(table, *class);
        typeface_glyph(whole, class->glyph)->groups[side] =
            ITEM_COUNT(kerning_class, &table->classes) - 1;
    }
    whole->group_counts[side] = ITEM_COUNT(kerning_class, &table->classes);
    buffer_release(&all);
    return ok && !table->classes.failed;
}

static void spread_pair(const class_table tables[2], kerning_source source, kerning_pair pair,
                        buffer *all, buffer *added) {
    const kerning_class *firsts = (const kerning_class *)tables[AS_FIRST].classes.data;
    const kerning_class *seconds = (const kerning_class *)tables[AS_SECOND].classes.data;
    int starts[2];
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++)
        starts[side] = ((const int *)tables[side].firsts[source].data)[pair.groups[side]];
    for (int a = starts[AS_FIRST] - 1; a >= 0 && pair.amount; a = firsts[a].next[source] - 1)
        for (int b = starts[AS_SECOND] - 1; b >= 0; b = seconds[b].next[source] - 1) {
            if ((firsts[a].ties != FREE && seconds[b].ties != FREE) != (source == USERS))
                continue;
            APPEND_ITEM(kerning_pair, all, {a, b}, pair.amount);
            if (firsts[a].ties != SETTLED || seconds[b].ties != SETTLED)
                APPEND_ITEM(kerning_pair, added, {a, b}, pair.amount);
        }
}

static int by_groups(const void *a, const void *b) {
    const int *first = ((const kerning_pair *)a)->groups,
              *second = ((const kerning_pair *)b)->groups;
    return first[0] != second[0] ? first[0] - second[0] : first[1] - second[1];
}

void merge_kerning(typeface *whole, const typeface *made, float scale, additions *added) {
    class_table tables[2] = {0};
    buffer all = {0};
    if (regroup(whole, made, added, AS_FIRST, &tables[AS_FIRST]) &&
        regroup(whole, made, added, AS_SECOND, &tables[AS_SECOND])) {
        FOR_EACH (const kerning_pair, pair, &whole->kerning)
            spread_pair(tables, USERS, *pair, &all, &added->kerning);
        FOR_EACH (const kerning_pair, pair, &made->kerning)
            spread_pair(tables, OURS,
                        (kerning_pair){{pair->groups[0], pair->groups[1]},
                                       nearest_int((float)pair->amount * scale)},
                        &all, &added->kerning);
    } else {
        all.failed = true;
    }
    sort_items(&all, sizeof(kerning_pair), by_groups);
    sort_items(&added->kerning, sizeof(kerning_pair), by_groups);
    all.failed |= whole->kerning.failed || added->kerning.failed;
    buffer_release(&whole->kerning);
    whole->kerning = all;
    for (class_table *table = tables; table < tables + 2; table++) {
        buffer_release(&table->classes);
        buffer_release(&table->firsts[USERS]);
        buffer_release(&table->firsts[OURS]);
    }
}
