#include "assembly/compose.h"

#include "assembly/steps.h"
#include "font/derive.h"
#include "outline/offset.h"
#include "outline/split.h"

sort *add_moved(fount *font, sort_key key, char32_t source, point shift) {
    int part = fount_find(font, source, USUAL);
    if (part == NO_SORT)
        return NULL;
    sort *made = fount_add(font, key.character, key.form);
    fount_add_part(font, made, part, shift);
    made->own.advance = font->sorts[part].own.advance;
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++)
        made->anchors[kind] = (anchor){font->sorts[part].anchors[kind].present,
                                       plus(font->sorts[part].anchors[kind].at, shift)};
    return made;
}

static int mark_for(const fount *font, spelling parts) {
    variant form = !is_small(parts.base) || parts.base == 'l' ? CASE
                   : parts.base == U'ı'                       ? NARROW
                                                              : USUAL;
    int found = fount_find(font, parts.mark, form);
    return found == NO_SORT ? fount_find(font, parts.mark, USUAL) : found;
}

/* The caron of ď, ľ, ť and Ľ stands to the right of the ascender. It takes part of the room that it
 * needs, and kerning gives the rest before tall letters. */
static point beside_ascender(const fount *font, sort *whole, char32_t base, const sort *mark) {
    outline shape;
    polygon flat;
    fount_outline(font, whole, &shape);
    polygon_from_outline(&flat, &shape, FOR_MEASURING);
    box own = outline_node_bounds(&mark->own.shape), letter = polygon_bounds(&flat);
    float cell = font->options.pixel, gap = cell ? cell : 0.62f * mark_gap(&font->plan);
    float bottom = letter.high.y - box_size(own).y;
    if (base == 't')
        bottom = font->plan.ascender - box_size(own).y;
    float over_bar =
        font->plan.x_height + greater(0.45f * (letter.high.y - font->plan.x_height), 6);
    box stem = polygon_slice(&flat, base == 't' ? over_bar : bottom + 1, INFINITY);
    float left = (stem.low.x <= stem.high.x ? stem.high.x : box_middle(letter).x) + gap;
    for (int i = 0; base == 't' && i < 3; i++) { /* clear of the bar */
        point above = {left + (0.02f + 0.48f * (float)i) * box_size(own).x, letter.high.y + 1};
        bottom = greater(bottom, above.y - polygon_entry(&flat, above, (point){0, -1}).distance +
                                     0.7f * gap);
    }
    float overhang = left + box_size(own).x - whole->own.advance;
    if (!font->plan.pitch && !font->options.joined && overhang > 0)
        whole->own.advance += fount_round(font, (base == 't' ? 0.3f : 0.6f) * overhang);
    return fount_point(font, minus((point){left, bottom}, own.low));
}

/* In a monospaced font, d makes room for its caron by a narrower bowl. */
static void narrow_bowl(fount *font, sort *whole) {
    const float share = 0.15f; /* of the advance */
    sort *narrow = fount_add(font, 'd', NARROW);
    narrow->own = font->sorts[whole->parts[0].glyph].own;
    box bounds = outline_node_bounds(&narrow->own.shape);
    float stem = font->plan.small_stem, counter = greater(box_size(bounds).x - 2 * stem, 1);
    float less = roundf(lesser(share * narrow->own.advance, counter / 3));
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < narrow->own.shape.node_count; i++)
        moves[i].x =
            -less * clamp((narrow->own.shape.nodes[i].at.x - bounds.low.x - stem) / counter, 0, 1);
    outline_move_nodes(&narrow->own.shape, moves);
    whole->parts[0].glyph = (int)(narrow - font->sorts);
}

sort *compose(fount *font, sort_key key, spelling parts) {
    int index = mark_for(font, parts);
    sort *made = index == NO_SORT ? NULL : add_moved(font, key, parts.base, (point){0, 0});
    if (!made)
        return NULL;
    const sort *mark = &font->sorts[index];
    if (parts.mark == SIDE_CARON) {
        if (parts.base == 'd' && font->plan.pitch && !font->options.pixel)
            narrow_bowl(font, made);
        fount_add_part(font, made, index, beside_ascender(font, made, parts.base, mark));
        return made;
    }
    anchor_kind kind = mark_of(parts.mark)->hung;
    point shift = minus(made->anchors[kind].at, mark->mark_anchors[kind].at);
    fount_add_part(font, made, index, shift);
    made->fused |= parts.mark == CEDILLA || parts.mark == OGONEK;
    /* In a face of capitals these have a true caron, which checkers take for a mistaken component.
     */
    made->fused |= parts.mark == CARON && spelling_of(key.character).mark == SIDE_CARON;
    if (mark->anchors[kind].present)
        made->anchors[kind].at = plus(mark->anchors[kind].at, shift);
    return made;
}

void compose_accented_letters(fount *font) {
    for (const char32_t *c = ACCENTED_LETTERS; *c; c++)
        compose(font, (sort_key){*c}, spelling_of(font->options.capitals ? capital_of(*c) : *c));
    add_moved(font, (sort_key){U'Đ'}, U'Ð', (point){0, 0});
}
