#include "assembly/cast.h"

#include "assembly/polish.h"
#include "effects/repair.h"

/* The slant turns about a height at which it moves by whole units, so that anchors stay on them. */
static transform to_font_units(const fount *font) {
    float pivot = roundf(FONT_SCALE * slanting(font->slant).shift.x);
    return (transform){FONT_SCALE, FONT_SCALE * font->slant, FONT_SCALE, {pivot, 0}};
}

static void put_outline(buffer *points, const outline *shape) {
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            cubic segment = outline_segment(shape, ring, i);
            int count = shape->nodes[i].curved ? 3 : 1;
            for (int k = 0; k < count; k++) {
                path_point added = {whole_units(segment.p[k]), k ? CUBIC_CONTROL : ON_CURVE,
                                    contour_next(ring, i) == ring.first && k == count - 1};
                buffer_append(points, &added, sizeof added);
            }
        }
    }
}

/* Parts that overlap become one outline, where that fits. */
static bool stays_composite(const fount *font, const sort *source) {
    outline whole;
    return source->part_count &&
           !(!font->master && source->fused && fount_outline(font, source, &whole));
}

static bool has_top_mark(const repertoire *wanted) {
    for (const char32_t *c = wanted->characters; *c; c++)
        if (mark_of(*c) && mark_of(*c)->hung == ANCHOR_TOP)
            return true;
    return false;
}

static bool is_encoded(sort_key key, const repertoire *wanted) {
    return key.form == USUAL && is_among(key.character, wanted->characters);
}

static bool rule_applies(const fount *font, const substitution *rule, const repertoire *wanted) {
    bool applies = !rule->before_top_mark || has_top_mark(wanted);
    for (int i = 0; i < rule->input_count; i++)
        applies &= is_encoded(font->keys[rule->inputs[i]], wanted);
    return applies;
}

void choose_sorts(const fount *font, const repertoire *wanted, int indices[MOST_SORTS]) {
    bool kept[MOST_SORTS] = {true};
    for (int s = 1; s < font->count; s++)
        kept[s] = is_encoded(font->keys[s], wanted);
    for (const substitution *rule = font->rules; rule < font->rules + font->rule_count; rule++)
        kept[rule->output] |= rule_applies(font, rule, wanted);
    for (int s = 0; s < font->count; s++)
        if (kept[s] && stays_composite(font, &font->sorts[s]))
            for (int p = 0; p < font->sorts[s].part_count; p++)
                kept[font->sorts[s].parts[p].glyph] = true;
    int count = 0;
    for (int s = 0; s < font->count; s++)
        indices[s] = kept[s] ? count++ : NO_SORT;
}

static void cast_outline(const fount *font, const sort *source, const typeface *lines,
                         font_glyph *cast) {
    glyph whole;
    fount_outline(font, source, &whole.shape);
    bool polished = !font->master && !font->options.pixel;
    if (polished)
        glyph_repair(&whole);
    transform placing = to_font_units(font);
    outline_transform(&whole.shape, &placing);
    if (polished)
        polish_outline(&whole.shape, lines);
    put_outline(&cast->points, &whole.shape);
}

static void cast_sort(const fount *font, int s, const int *indices, typeface *made,
                      font_glyph *cast) {
    const sort *source = &font->sorts[s];
    transform placing = to_font_units(font);
    cast->advance = nearest_int(FONT_SCALE * source->own.advance);
    cast->is_mark = mark_of(font->keys[s].character) != NULL;
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++) {
        const anchor *on = &source->anchors[kind], *by = &source->mark_anchors[kind];
        cast->anchors[kind] = (anchor){on->present, whole_units(transformed(on->at, &placing))};
        cast->mark_anchors[kind] =
            (anchor){by->present, whole_units(transformed(by->at, &placing))};
    }
    if (!stays_composite(font, source)) {
        cast_outline(font, source, made, cast);
        return;
    }
    placing.shift = (point){0, 0};
    for (const component *c = source->parts; c < source->parts + source->part_count; c++)
        cast->components[cast->component_count++] =
            (component){indices[c->glyph], whole_units(transformed(c->shift, &placing))};
}

static typeface empty_typeface(const fount *font) {
    const finish_plan *plan = &font->plan;
    bool capitals = font->options.capitals;
    int pixel = nearest_int(FONT_SCALE * font->options.pixel);
    return (typeface){
        .units_per_em =
            pixel ? pixel * nearest_int((float)UNITS_PER_EM / (float)pixel) : UNITS_PER_EM,
        .slant = font->slant,
        .cap_height = FONT_SCALE * CAP_HEIGHT,
        .x_height = nearest_int(FONT_SCALE * (capitals ? CAP_HEIGHT : plan->x_height)),
        .ascender = nearest_int(FONT_SCALE * (capitals ? CAP_HEIGHT : plan->ascender)),
        .descender = nearest_int(FONT_SCALE * plan->descender),
        .overshoot = pixel ? 0 : nearest_int(FONT_SCALE * plan->overshoot),
        .stem = nearest_int(FONT_SCALE * plan->stem),
        .hairline = nearest_int(FONT_SCALE * plan->hairline),
        .pixel = pixel};
}

void cast_typeface(const fount *font, const repertoire *wanted, const int *indices,
                   typeface *made) {
    *made = empty_typeface(font);
    made->overlapping = font->master;
    for (int s = 0; s < font->count; s++) {
        if (indices[s] == NO_SORT)
            continue;
        char name[GLYPH_NAME_SIZE];
        sort_name(font->keys[s], name);
        font_glyph *cast = typeface_add_glyph(
            made, name, is_encoded(font->keys[s], wanted) ? font->keys[s].character : 0);
        if (cast)
            cast_sort(font, s, indices, made, cast);
    }
    for (int r = 0; r < font->rule_count; r++) {
        substitution rule = font->rules[r];
        if (!rule_applies(font, &rule, wanted))
            continue;
        for (int i = 0; i < rule.input_count; i++)
            rule.inputs[i] = indices[rule.inputs[i]];
        rule.output = indices[rule.output];
        buffer_append(&made->substitutions, &rule, sizeof rule);
    }
}
