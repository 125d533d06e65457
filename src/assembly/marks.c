#include "assembly/steps.h"

#include "font/derive.h"
#include "outline/nib.h"
#include "outline/split.h"

/* Marks on capitals are flatter and closer, so that lines can be set tight. */
static const float CASE_HEIGHT = 0.8f, CASE_GAP = 0.75f;
static const float NARROWEST = 0.76f, SIDE_CARON_WIDTH = 0.78f;
static const char32_t ROUND_MARKS[] = U"\u0307\u0308\u030A", WIDE_MARKS[] = U"\u0302\u0304\u0308";

/* Where a mark meets its letter, as a share of its width. */
static float optical_middle(char32_t mark) {
    return mark == ACUTE ? 0.33f : mark == GRAVE ? 0.67f : mark == DOUBLE_ACUTE ? 0.42f : 0.5f;
}

static point hanging_point(const fount *font, const mark_kind *kind, const outline *shape,
                           float line) {
    polygon flat;
    polygon_from_outline(&flat, shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    /* An effect, or another designer, may have left less of a gap than this. */
    float gap = font->options.pixel ? 0 : 0.55f * mark_gap(&font->plan);
    if (kind->hung == ANCHOR_TOP)
        return (point){between(bounds.low, bounds.high, optical_middle(kind->combining)).x,
                       lesser(line, bounds.low.y - gap)};
    if (kind->combining == COMMA_BELOW)
        return (point){between(bounds.low, bounds.high, 0.55f).x, greater(bounds.high.y + gap, 0)};
    box neck = polygon_slice(&flat, bounds.high.y - 1, bounds.high.y);
    return (point){box_middle(neck).x, lesser(bounds.high.y, 0)};
}

/* A mark has no advance, and lies over the middle of a small letter before it. */
static void add_mark(fount *font, const mark_kind *kind, variant form, const outline *shape,
                     float line) {
    point hung = hanging_point(font, kind, shape, line);
    float x = fount_round(font, -fount_sort(font, 'o', USUAL)->own.advance / 2);
    point shift = {font->options.pixel ? x - fount_round(font, hung.x - 1) : x - hung.x, 0};
    sort *mark = fount_add(font, kind->combining, form);
    mark->own.shape = *shape;
    outline_shift(&mark->own.shape, shift);
    box bounds = outline_node_bounds(shape);
    mark->mark_anchors[kind->hung] = (anchor){true, fount_point(font, (point){x, hung.y})};
    if (kind->hung != ANCHOR_OGONEK)
        mark->anchors[kind->hung] = (anchor){
            true,
            fount_point(font, (point){x, kind->hung == ANCHOR_TOP ? bounds.high.y : bounds.low.y})};
}

static void add_case_form(fount *font, const mark_kind *kind, outline shape, float line) {
    float bottom = outline_node_bounds(&shape).low.y, gap = bottom - line;
    if (!font->options.pixel) {
        float scale =
            is_among(kind->combining, ROUND_MARKS) || kind->combining == MACRON ? 1 : CASE_HEIGHT;
        float widening = kind->combining == ACUTE || kind->combining == GRAVE ? 1.12f : 1.04f;
        outline_transform(
            &shape, &(transform){scale < 1 ? widening : 1, 0, scale, {0, bottom * (1 - scale)}});
        gap = roundf(CASE_GAP *
                     clamp(gap, 0.5f * mark_gap(&font->plan), 1.5f * mark_gap(&font->plan)));
    }
    outline_shift(&shape, (point){0, CAP_HEIGHT + gap - bottom});
    add_mark(font, kind, CASE, &shape, CAP_HEIGHT);
}

/* The dots of a dieresis move together and keep their shape. */
static void add_narrow_form(fount *font, const mark_kind *kind, outline shape, float line) {
    const sort *stem = fount_sort(font, U'ı', USUAL);
    box bounds = outline_node_bounds(&shape);
    float width = box_size(bounds).x;
    float scale = font->options.pixel ? 1 : clamp(1.15f * stem->own.advance / width, NARROWEST, 1);
    if (kind->combining == DIERESIS && shape.contour_count == 2) {
        float gap = width - 2 * box_size(outline_contour_bounds(&shape, shape.contours[0])).x;
        float closer = clamp((1 - scale) * width, 0, greater(gap - 0.14f * width, 0));
        for (node *n = shape.nodes; n < shape.nodes + shape.node_count; n++)
            node_move(n, (point){n->at.x > box_middle(bounds).x ? -closer : 0, 0});
    } else {
        outline_transform(&shape, &(transform){scale, 0, 1, {0, 0}});
    }
    add_mark(font, kind, NARROW, &shape, line);
}

/* The two marks that are the comma below in another place. */
static void move_comma(const fount *font, char32_t mark, outline *shape) {
    box bounds = outline_node_bounds(shape);
    float cell = font->options.pixel, gap = cell ? cell : roundf(0.85f * mark_gap(&font->plan));
    float top = greater(font->plan.ascender, CAP_HEIGHT);
    if (mark == TURNED_COMMA) {
        outline_transform(shape,
                          &(transform){-1, 0, -1, {0, font->plan.x_height + gap + bounds.high.y}});
    } else if (cell) {
        outline_clear(shape);
        draw_rectangle(shape, (box){{0, top - 2 * cell}, {cell, top}});
    } else {
        outline_transform(shape, &(transform){SIDE_CARON_WIDTH, 0, 1, {0, top - bounds.high.y}});
    }
}

void add_marks(fount *font) {
    for (const mark_kind *kind = MARKS; kind < MARKS + MARK_COUNT; kind++) {
        const sort *source = fount_sort(font, kind->source, USUAL);
        if (!source || !fount_sort(font, 'o', USUAL))
            continue;
        outline shape = source->own.shape;
        if (kind->combining == TURNED_COMMA || kind->combining == SIDE_CARON)
            move_comma(font, kind->combining, &shape);
        add_mark(font, kind, USUAL, &shape, font->plan.x_height);
        if (kind->hung == ANCHOR_TOP && kind->source != COMMA_BELOW)
            add_case_form(font, kind, shape, font->plan.x_height);
        if (is_among(kind->combining, WIDE_MARKS) && fount_sort(font, U'ı', USUAL))
            add_narrow_form(font, kind, shape, font->plan.x_height);
    }
}
