#include "assembly/fount.h"

#include "outline/nib.h"

#include <stdio.h>

int fount_find(const fount *font, char32_t character, variant form) {
    for (int s = 0; s < font->count; s++)
        if (font->keys[s].character == character && font->keys[s].form == form)
            return s;
    return NO_SORT;
}

sort *fount_sort(fount *font, char32_t character, variant form) {
    int found = fount_find(font, character, form);
    return found == NO_SORT ? NULL : &font->sorts[found];
}

sort *fount_add(fount *font, char32_t character, variant form) {
    int index = fount_find(font, character, form);
    if (index == NO_SORT)
        font->keys[index = font->count++] = (sort_key){character, form};
    font->sorts[index] = (sort){0};
    return &font->sorts[index];
}

void fount_add_part(const fount *font, sort *whole, int part, point shift) {
    const sort *added = &font->sorts[part];
    if (!added->part_count)
        whole->parts[whole->part_count++] = (component){part, shift};
    for (const component *c = added->parts; c < added->parts + added->part_count; c++)
        whole->parts[whole->part_count++] = (component){c->glyph, plus(c->shift, shift)};
    whole->fused |= added->fused;
}

float fount_round(const fount *font, float length) {
    float step = font->options.pixel ? font->options.pixel : 1.f / FONT_SCALE;
    return step * roundf(length / step);
}

point fount_point(const fount *font, point at) {
    float y = fount_round(font, at.y), lean = font->options.pixel ? 0 : font->slant * y;
    return (point){fount_round(font, at.x + lean) - lean, y};
}

bool fount_is_fixed(const fount *font, char32_t character) {
    int index = glyph_of(character);
    return index >= 0 && font->options.fixed[index];
}

bool fount_outline(const fount *font, const sort *source, outline *shape) {
    bool whole = true;
    *shape = source->own.shape;
    for (const component *c = source->parts; c < source->parts + source->part_count; c++) {
        outline part = font->sorts[c->glyph].own.shape;
        outline_shift(&part, c->shift);
        whole &= outline_append(shape, &part);
    }
    return whole;
}

box fount_bounds(const fount *font, const sort *source) {
    outline shape;
    fount_outline(font, source, &shape);
    return outline_node_bounds(&shape);
}

/* A hollow box as tall as the capitals. */
static void draw_notdef(const fount *font, glyph *made, float advance) {
    float cell = font->options.pixel;
    float margin = cell ? cell : roundf(advance / 8), wall = cell ? cell : roundf(advance / 12);
    made->advance = fount_round(font, advance);
    box outer = {{cell ? 0 : margin, 0}, {made->advance - margin, CAP_HEIGHT}};
    draw_rectangle(&made->shape, outer);
    draw_rectangle(&made->shape, (box){plus(outer.low, (point){wall, wall}),
                                       minus(outer.high, (point){wall, wall})});
    outline_reverse_contour(&made->shape, made->shape.contours[1]);
}

void fount_start(fount *font, const face *source, const finish_plan *plan,
                 const assembly_options *options) {
    font->plan = *plan;
    font->options = *options;
    font->slant = source->slant;
    font->master = false;
    font->count = font->rule_count = 0;
    font->plan.x_height = fount_round(font, plan->x_height);
    font->plan.ascender = fount_round(font, plan->ascender);
    font->plan.pitch = plan->pitch ? source->space : 0; /* an effect may have widened it */
    draw_notdef(font, &fount_add(font, 0, USUAL)->own,
                plan->pitch ? source->space : 0.75f * CAP_HEIGHT);
    fount_add(font, ' ', USUAL)->own.advance = source->space;
    fount_add(font, NO_BREAK_SPACE, USUAL)->own.advance = source->space;
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (is_drawn(&source->glyphs[g]))
            fount_add(font, CHARSET[g], USUAL)->own = source->glyphs[g];
}

void sort_name(sort_key key, char name[GLYPH_NAME_SIZE]) {
    static const char *const SUFFIXES[VARIANT_COUNT] = {"",    ".case",    ".narrow",  ".dotless",
                                                        ".tf", ".loclTRK", ".loclCAT", ""};
    char usual[GLYPH_NAME_SIZE] = ".notdef";
    if (key.character)
        name_character(key.character, usual);
    snprintf(name, GLYPH_NAME_SIZE, "%s%.40s%s", key.form == AFTER_F ? "f_" : "", usual,
             SUFFIXES[key.form]);
}
