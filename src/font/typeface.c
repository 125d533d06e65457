#include "font/typeface.h"

#include <stdio.h>

void typeface_release(typeface *font) {
    for (int g = 0; g < typeface_glyph_count(font); g++)
        buffer_release(&typeface_glyph(font, g)->points);
    buffer_release(&font->glyphs);
    buffer_release(&font->kerning);
    buffer_release(&font->substitutions);
    buffer_release(&font->record);
    buffer_release(&font->aliases);
    buffer_release(&font->strings);
}

bool typeface_failed(const typeface *font) {
    bool failed = font->glyphs.failed || font->kerning.failed || font->substitutions.failed ||
                  font->record.failed || font->aliases.failed || font->strings.failed;
    for (int g = 0; g < typeface_glyph_count(font); g++)
        failed |= typeface_glyph(font, g)->points.failed;
    return failed;
}

void typeface_own_strings(typeface *font) {
    font_identity *identity = &font->identity;
    const char **fields[] = {&identity->family, &identity->licence, &identity->earlier_copyright,
                             &identity->earlier_licence};
    size_t starts[COUNT_OF(fields)];
    buffer strings = {0};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        starts[i] = strings.size;
        buffer_print(&strings, "%s%c", *fields[i] ? *fields[i] : "", 0);
    }
    for (int i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = strings.failed ? "" : buffer_text(&strings) + starts[i];
    buffer_release(&font->strings);
    font->strings = strings;
}

static void unshare(buffer *bytes) {
    buffer copy = {.failed = bytes->failed};
    if (bytes->size)
        buffer_append(&copy, bytes->data, bytes->size);
    *bytes = copy;
}

void typeface_copy(typeface *copy, const typeface *font) {
    *copy = *font;
    unshare(&copy->glyphs);
    FOR_EACH (font_glyph, copied, &copy->glyphs)
        unshare(&copied->points);
    unshare(&copy->kerning);
    unshare(&copy->substitutions);
    unshare(&copy->record);
    unshare(&copy->aliases);
    copy->strings = (buffer){0};
    typeface_own_strings(copy);
}

font_glyph *typeface_add_glyph(typeface *font, const char *name, char32_t character) {
    font_glyph *added = buffer_extend(&font->glyphs, sizeof *added);
    if (added) {
        *added = (font_glyph){.character = character, .groups = {NO_GROUP, NO_GROUP}};
        snprintf(added->name, sizeof added->name, "%s", name);
    }
    return added;
}

int typeface_find(const typeface *font, char32_t character) {
    for (int g = 0; character && g < typeface_glyph_count(font); g++)
        if (typeface_glyph(font, g)->character == character)
            return g;
    FOR_EACH (const character_mapping, alias, &font->aliases)
        if (alias->character == character)
            return alias->glyph;
    return -1;
}

int typeface_find_name(const typeface *font, const char *name) {
    for (int g = 0; g < typeface_glyph_count(font); g++)
        if (strcmp(typeface_glyph(font, g)->name, name) == 0)
            return g;
    return -1;
}

static int by_character(const void *a, const void *b) {
    const character_mapping *first = a, *second = b;
    int order = (int)first->character - (int)second->character;
    return order ? order : first->glyph - second->glyph;
}

void typeface_mappings(const typeface *font, buffer *mappings) {
    for (int g = 0; g < typeface_glyph_count(font); g++)
        if (typeface_glyph(font, g)->character)
            APPEND_ITEM(character_mapping, mappings, typeface_glyph(font, g)->character, g);
    buffer_append(mappings, font->aliases.data, font->aliases.size);
    sort_items(mappings, sizeof(character_mapping), by_character);
}

static void trace_contour(const path_point *ring, int count, point shift, buffer *steps) {
    int first = 0;
    while (first < count && ring[first].kind != ON_CURVE)
        first++;
    bool implied = first == count; /* all are controls: start between the last and the first */
    point start =
        plus(implied ? between(ring[count - 1].at, ring[0].at, 0.5f) : ring[first].at, shift);
    path_step step = {MOVE_TO, {start}};
    buffer_append(steps, &step, sizeof step);
    for (int i = 0; i < count; i++) {
        int index = (first + i + !implied) % count;
        const path_point *here = &ring[index], *next = &ring[(index + 1) % count];
        step.p[++step.verb] = plus(here->at, shift);
        if (here->kind == QUADRATIC_CONTROL && next->kind != ON_CURVE && step.verb == LINE_TO)
            step.p[++step.verb] = plus(between(here->at, next->at, 0.5f), shift);
        else if (here->kind != ON_CURVE && step.verb < CUBIC_TO)
            continue;
        buffer_append(steps, &step, sizeof step);
        step = (path_step){MOVE_TO, {step.p[step.verb]}};
    }
}

static void trace_points(const font_glyph *source, point shift, buffer *steps) {
    const path_point *points = glyph_points(source);
    for (int i = 0, first = 0; i < glyph_point_count(source); i++)
        if (points[i].ends_contour) {
            trace_contour(points + first, i + 1 - first, shift, steps);
            first = i + 1;
        }
}

void typeface_trace(const typeface *font, int index, buffer *steps) {
    const font_glyph *source = typeface_glyph(font, index);
    trace_points(source, (point){0, 0}, steps);
    for (const component *c = source->components; c < source->components + source->component_count;
         c++)
        trace_points(typeface_glyph(font, c->glyph), c->shift, steps);
}

cubic step_cubic(const path_step *step) {
    const point *p = step->p, end = p[step->verb];
    if (step->verb == CUBIC_TO)
        return (cubic){{p[0], p[1], p[2], end}};
    if (step->verb == QUADRATIC_TO)
        return (cubic){{p[0], between(p[0], p[1], 2.f / 3), between(end, p[1], 2.f / 3), end}};
    return (cubic){{p[0], p[0], end, end}};
}

static box with_points(box bounds, const font_glyph *source, point shift) {
    for (int i = 0; i < glyph_point_count(source); i++)
        bounds = box_with(bounds, plus(glyph_points(source)[i].at, shift));
    return bounds;
}

static box bounds_by(box (*with)(box, const font_glyph *, point), const typeface *font, int index) {
    const font_glyph *source = typeface_glyph(font, index);
    box bounds = with(EMPTY_BOX, source, (point){0, 0});
    for (const component *c = source->components; c < source->components + source->component_count;
         c++)
        bounds = with(bounds, typeface_glyph(font, c->glyph), c->shift);
    return bounds;
}

box typeface_bounds(const typeface *font, int index) {
    return bounds_by(with_points, font, index);
}

/* Halves the curve until its controls add nothing to the box. */
static box with_curve(box bounds, cubic curve, int halvings) {
    bounds = box_with(box_with(bounds, curve.p[0]), curve.p[3]);
    point size = box_size(box_with(box_with(bounds, curve.p[1]), curve.p[2]));
    if (!halvings || (size.x == box_size(bounds).x && size.y == box_size(bounds).y))
        return bounds;
    point middle = cubic_at(&curve, 0.5f), reach = times(cubic_velocity(&curve, 0.5f), 1.f / 6);
    cubic first = {
        {curve.p[0], between(curve.p[0], curve.p[1], 0.5f), minus(middle, reach), middle}};
    cubic second = {
        {middle, plus(middle, reach), between(curve.p[2], curve.p[3], 0.5f), curve.p[3]}};
    return with_curve(with_curve(bounds, first, halvings - 1), second, halvings - 1);
}

static box with_ink(box bounds, const font_glyph *source, point shift) {
    enum { MOST_HALVINGS = 8 };
    buffer steps = {0};
    trace_points(source, shift, &steps);
    FOR_EACH (const path_step, step, &steps)
        bounds = with_curve(bounds, step_cubic(step), MOST_HALVINGS);
    if (steps.failed)
        bounds = with_points(bounds, source, shift);
    buffer_release(&steps);
    return bounds;
}

box typeface_ink_bounds(const typeface *font, int index) {
    return bounds_by(with_ink, font, index);
}

line_metrics typeface_line(const typeface *font) {
    /* Lines are at least 1.26 em apart, with room for accented capitals. */
    enum { USUAL_ASCENT = 990, USUAL_DESCENT = 270 };
    line_metrics least = font->line.ascent
                             ? font->line
                             : (line_metrics){typeface_per_mille(font, USUAL_ASCENT),
                                              typeface_per_mille(font, USUAL_DESCENT)};
    float top = (float)least.ascent, bottom = (float)-least.descent;
    for (int g = 0; g < typeface_glyph_count(font); g++) {
        box bounds = typeface_bounds(font, g);
        top = greater(top, bounds.high.y);
        bottom = lesser(bottom, bounds.low.y);
    }
    int step = max_int(font->pixel, 1);
    return (line_metrics){round_up((int)ceilf(top), step), round_up((int)ceilf(-bottom), step)};
}

void typefaces_share_line(typeface *fonts, int count) {
    line_metrics shared = {0};
    for (int i = 0; i < count; i++) {
        line_metrics own = typeface_line(&fonts[i]);
        shared = (line_metrics){max_int(shared.ascent, own.ascent),
                                max_int(shared.descent, own.descent)};
    }
    for (int i = 0; i < count; i++)
        fonts[i].line = shared;
}
