#include "font/kerning_groups.h"

bool group_members_find(group_members *members, const typeface *font) {
    *members = (group_members){0};
    size_t count = typeface_glyph_count(font);
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++) {
        int *nexts = members->nexts[side] =
            malloc((count + font->group_counts[side]) * sizeof *nexts);
        if (!nexts)
            return false;
        int *firsts = members->firsts[side] = nexts + count;
        for (int group = 0; group < font->group_counts[side]; group++)
            firsts[group] = -1;
        for (int g = (int)count - 1; g >= 0; g--) {
            int group = typeface_glyph(font, g)->groups[side];
            nexts[g] = group == NO_GROUP ? -1 : firsts[group];
            if (group != NO_GROUP)
                firsts[group] = g;
        }
    }
    return true;
}

void group_members_release(group_members *members) {
    free(members->nexts[AS_FIRST]);
    free(members->nexts[AS_SECOND]);
}

static int by_first_group(const void *a, const void *b) {
    const placed_pair *first = a, *second = b;
    int order = first->pair.groups[AS_FIRST] - second->pair.groups[AS_FIRST];
    return order ? order : first->index - second->index;
}

void sorted_pairs(const typeface *font, buffer *pairs) {
    int index = 0;
    FOR_EACH (const kerning_pair, pair, &font->kerning)
        APPEND_ITEM(placed_pair, pairs, *pair, index++);
    sort_items(pairs, sizeof(placed_pair), by_first_group);
}
