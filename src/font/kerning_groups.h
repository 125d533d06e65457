/* Walking a typeface's kerning by its groups. */
#pragma once

#include "font/typeface.h"

/* Each group's glyphs, as chains in glyph order. */
typedef struct {
    int *firsts[2], *nexts[2]; /* by pair_side */
} group_members;

/* False without memory. Release it either way. */
bool group_members_find(group_members *members, const typeface *font);
void group_members_release(group_members *members);

/* Both return -1 where there is none. */
static inline int first_member(const group_members *members, pair_side side, int group) {
    return members->firsts[side][group];
}

static inline int next_member(const group_members *members, pair_side side, int index) {
    return members->nexts[side][index];
}

typedef struct {
    kerning_pair pair;
    int index; /* in the typeface's kerning */
} placed_pair;

/* Appends every placed_pair, in order of first group. */
void sorted_pairs(const typeface *font, buffer *pairs);
