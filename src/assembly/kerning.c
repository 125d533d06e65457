#include "assembly/kerning.h"

#include "assembly/fitted.h"

#include <stdlib.h>

/* In font units. Less than the smallest is not seen, and steps let more sides share a group. */
enum { SMALLEST_KERN = 6, KERN_STEP = 5 };
static const char32_t FIGURES[] = U"0123456789", RULES[] = U"_—";

/* A class is a sort with those of its composites that reach no further than each other. */
typedef enum { PLAIN, MARKED_ABOVE, MARKED_BELOW, CLASS_KINDS } class_kind;

typedef struct {
    int leader;          /* the sort that the regression sees */
    char32_t character;  /* the leader's */
    int index;           /* among the fitted characters, or -1 */
    profile own, widest; /* the leader's, and the reach of any member */
    side_share share;
} side_class;

typedef struct {
    int class_of[MOST_SORTS]; /* NO_GROUP for a sort that is not kerned */
    int count;
    side_class classes[MOST_SORTS];
    int groups[MOST_SORTS]; /* by class: those that kern alike are one group */
} side_table;

/* The sort on which a composite's kerning is based, and how the composite differs from it. */
static int leader_of(const fount *font, int s, pair_side side, class_kind *kind) {
    const sort *member = &font->sorts[s];
    sort_key key = font->keys[s];
    *kind = PLAIN;
    if (!member->part_count || key.form == CASE || key.form == CATALAN || key.form == AFTER_F)
        return s;
    int base = member->parts[0].glyph;
    char32_t letter = font->keys[base].character,
             mark = font->keys[member->parts[member->part_count - 1].glyph].character;
    if (mark == SIDE_CARON)
        return side == AS_FIRST ? s : base;
    if (mark_of(mark) && mark_of(mark)->hung != ANCHOR_TOP)
        *kind = MARKED_BELOW;
    else if (mark_of(mark) && (is_small(letter) || letter == 'I'))
        *kind = MARKED_ABOVE;
    return base;
}

static bool is_kerned(const fount *font, int s) {
    const sort *member = &font->sorts[s];
    return s > 0 && (member->part_count || is_drawn(&member->own)) &&
           font->keys[s].form != TABULAR && !mark_of(font->keys[s].character);
}

/* Only classes with a sort in the typeface are made, but all their members count. */
static void form_classes(const fount *font, const int *indices, pair_side side, side_table *table) {
    int found[MOST_SORTS][CLASS_KINDS];
    memset(found, NO_GROUP, sizeof found);
    table->count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int s = 0; s < font->count; s++) {
            class_kind kind;
            int leader = leader_of(font, s, side, &kind), *number = &found[leader][kind];
            if (*number == NO_GROUP && indices[s] != NO_SORT && is_kerned(font, s)) {
                *number = table->count++;
                table->classes[*number] = (side_class){leader};
            }
            table->class_of[s] = *number;
        }
}

static char32_t seen_as(const fount *font, sort_key key, pair_side side) {
    char32_t character =
        key.form == AFTER_F && side == AS_SECOND ? 'f' : spelling_of(key.character).base;
    return font->options.capitals ? capital_of(character) : character;
}

/* `sides` are each sort's, by pair_side. */
static void measure_classes(const fount *font, const rhythm *beat, profile (*sides)[2],
                            pair_side side, side_table *table) {
    for (side_class *c = table->classes; c < table->classes + table->count; c++) {
        c->own = c->widest = sides[c->leader][side];
        c->character = seen_as(font, font->keys[c->leader], side);
        c->index = font->keys[c->leader].form == CATALAN ? -1 : fitted_index(c->character, side);
        if (c->index >= 0)
            c->share = kerning_share(beat, &c->own, c->index, side);
    }
    for (int s = 0; s < font->count; s++)
        for (int b = 0; table->class_of[s] != NO_GROUP && b < BAND_COUNT; b++) {
            float *gap = &table->classes[table->class_of[s]].widest.gaps[b];
            *gap = lesser(*gap, sides[s][side].gaps[b]);
        }
}

static float suggested(const rhythm *beat, const side_class *first, const side_class *second) {
    if (first->index < 0 || second->index < 0 ||
        (is_among(first->character, FIGURES) && is_among(second->character, FIGURES)))
        return 0;
    float features[PAIR_FEATURES];
    pair_features(beat, &first->own, &second->own, features);
    return fitted_kerning(&first->share, &second->share, features);
}

/* In font units. */
static int kerning_of(const fount *font, const rhythm *beat, const side_class *first,
                      const side_class *second) {
    if (first->character == second->character && is_among(first->character, RULES))
        return 0;
    if (beat->touching && is_small(first->character) && is_small(second->character))
        return 0;
    float step = font->options.pixel ? FONT_SCALE * font->options.pixel : KERN_STEP;
    float amount = FONT_SCALE * suggested(beat, first, second);
    float least = FONT_SCALE * least_kerning(beat, &first->widest, &second->widest);
    amount = fabsf(amount) < SMALLEST_KERN ? 0 : roundf(amount / step);
    return nearest_int(step * greater(amount, ceilf((least - 1) / step)));
}

typedef struct {
    side_table tables[2];
    profile sides[MOST_SORTS][2];
    int masters;
    int16_t amounts[]; /* [first class][second class][master] */
} workspace;

static int16_t *amounts_of(workspace *work, pair_side side, int own, int other) {
    int first = side == AS_FIRST ? own : other, second = side == AS_FIRST ? other : own;
    return work->amounts + ((size_t)first * work->tables[AS_SECOND].count + second) * work->masters;
}

static void kern_master(fount *font, int master, workspace *work) {
    rhythm beat;
    if (!rhythm_of(font, &beat))
        return;
    for (int s = 0; s < font->count; s++)
        profiles_of(font, &font->sorts[s], work->sides[s]);
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++)
        measure_classes(font, &beat, work->sides, side, &work->tables[side]);
    const side_table *firsts = &work->tables[AS_FIRST], *seconds = &work->tables[AS_SECOND];
    for (int a = 0; a < firsts->count; a++)
        for (int b = 0; b < seconds->count; b++)
            amounts_of(work, AS_FIRST, a, b)[master] =
                (int16_t)kerning_of(font, &beat, &firsts->classes[a], &seconds->classes[b]);
}

/* Whether two classes kern alike in every master; NO_GROUP stands for one that is never kerned. */
static bool kern_alike(workspace *work, pair_side side, int a, int b) {
    for (int other = 0; other < work->tables[!side].count; other++)
        for (int m = 0; m < work->masters; m++)
            if (amounts_of(work, side, a, other)[m] !=
                (b == NO_GROUP ? 0 : amounts_of(work, side, b, other)[m]))
                return false;
    return true;
}

/* Lists a class of each group in `examples`, and returns how many groups there are. */
static int form_groups(workspace *work, pair_side side, int *examples) {
    int count = 0;
    for (int c = 0; c < work->tables[side].count; c++) {
        int group = kern_alike(work, side, c, NO_GROUP) ? NO_GROUP : 0;
        while (group != NO_GROUP && group < count && !kern_alike(work, side, c, examples[group]))
            group++;
        if (group == count)
            examples[count++] = c;
        work->tables[side].groups[c] = group;
    }
    return count;
}

static void put_groups(const fount *font, const side_table tables[2], const int *indices,
                       typeface *made) {
    for (int s = 0; s < font->count; s++)
        for (pair_side side = AS_FIRST; side <= AS_SECOND; side++)
            if (indices[s] != NO_SORT && tables[side].class_of[s] != NO_GROUP)
                typeface_glyph(made, indices[s])->groups[side] =
                    tables[side].groups[tables[side].class_of[s]];
}

static void put_pairs(workspace *work, typeface *typefaces) {
    int examples[2][MOST_SORTS], counts[2];
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++)
        counts[side] = form_groups(work, side, examples[side]);
    for (int m = 0; m < work->masters; m++)
        memcpy(typefaces[m].group_counts, counts, sizeof counts);
    for (int a = 0; a < counts[AS_FIRST]; a++)
        for (int b = 0; b < counts[AS_SECOND]; b++) {
            const int16_t *amounts =
                amounts_of(work, AS_FIRST, examples[AS_FIRST][a], examples[AS_SECOND][b]);
            bool any = false;
            for (int m = 0; m < work->masters; m++)
                any |= amounts[m] != 0;
            for (int m = 0; any && m < work->masters; m++)
                APPEND_ITEM(kerning_pair, &typefaces[m].kerning, {a, b}, amounts[m]);
        }
}

bool kern_typefaces(fount *masters, int count, const int *indices, typeface *typefaces) {
    if (masters->plan.pitch)
        return true;
    workspace *work = calloc(1, sizeof *work + sizeof(int16_t) * MOST_SORTS * MOST_SORTS * count);
    if (!work)
        return false;
    work->masters = count;
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++)
        form_classes(masters, indices, side, &work->tables[side]);
    for (int m = 0; m < count; m++)
        kern_master(&masters[m], m, work);
    put_pairs(work, typefaces);
    for (int m = 0; m < count; m++)
        put_groups(masters, work->tables, indices, &typefaces[m]);
    free(work);
    return true;
}
