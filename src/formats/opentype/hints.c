#include "formats/opentype/hints.h"

enum { MOST_EDGES = 96 }; /* a glyph with more is rough or ornate, and gains nothing from hints */
enum { TOP_EDGE_WIDTH = -20, BOTTOM_EDGE_WIDTH = -21 };

/* A flat side of the ink, or the tangent at an extremum, as far as its handles reach. */
typedef struct {
    int position;
    float from, to;
    bool ink_below; /* or to the left */
} edge;

typedef struct {
    int count;
    edge edges[MOST_EDGES];
} edge_list;

typedef struct {
    stem_hint stem;
    float merit;
} candidate;

/* Turns the plane, so that upright stems can be found as level ones. */
static point across(point p, stem_axis axis) {
    return axis == LEVEL_STEMS ? p : (point){-p.y, p.x};
}

static void add_edge(edge_list *list, point start, point end) {
    if (nearest_int(start.y) != nearest_int(end.y) || start.x == end.x)
        return;
    edge added = {nearest_int(start.y), lesser(start.x, end.x), greater(start.x, end.x),
                  end.x > start.x};
    for (edge *e = list->edges; e < list->edges + min_int(list->count, MOST_EDGES); e++)
        if (e->position == added.position && e->ink_below == added.ink_below &&
            e->from <= added.to && added.from <= e->to) {
            e->from = lesser(e->from, added.from);
            e->to = greater(e->to, added.to);
            return;
        }
    if (list->count++ < MOST_EDGES)
        list->edges[list->count - 1] = added;
}

static void find_edges(const buffer *steps, stem_axis axis, edge_list *list) {
    list->count = 0;
    FOR_EACH (const path_step, step, steps) {
        if (step->verb == MOVE_TO)
            continue;
        add_edge(list, across(step->p[0], axis), across(step->p[1], axis));
        if (step->verb != LINE_TO)
            add_edge(list, across(step->p[step->verb - 1], axis),
                     across(step->p[step->verb], axis));
    }
    if (list->count > MOST_EDGES)
        list->count = 0;
}

/* The stem from a bottom edge to the nearest top edge over it. Long, thin stems have most merit. */
static candidate stem_over(const edge_list *list, const edge *bottom, int widest) {
    candidate best = {{bottom->position, bottom->position + widest + 1}, 0};
    for (const edge *top = list->edges; top < list->edges + list->count; top++) {
        float shared = lesser(top->to, bottom->to) - greater(top->from, bottom->from);
        if (top->ink_below && shared > 0 && top->position > bottom->position &&
            top->position < best.stem.to)
            best = (candidate){{bottom->position, top->position},
                               shared / sqrtf((float)(top->position - bottom->position))};
    }
    return best;
}

static bool in_zones(const hint_values *zones, int first, int end, int height) {
    for (int i = first; i + 1 < min_int(end, zones->count); i += 2)
        if (height >= zones->values[i] && height <= zones->values[i + 1])
            return true;
    return false;
}

/* An edge in a zone is hinted alone where no stem holds it. */
static candidate lone_edge(const font_hints *hints, const edge *side) {
    static const float LEAST_MERIT = 1e-6f;
    int at = side->position;
    if (side->ink_below && in_zones(&hints->zones, 2, 2 * MOST_ZONES, at))
        return (candidate){{at, at + TOP_EDGE_WIDTH}, LEAST_MERIT};
    if (!side->ink_below &&
        (in_zones(&hints->zones, 0, 2, at) || in_zones(&hints->lower_zones, 0, 2, at)))
        return (candidate){{at - BOTTOM_EDGE_WIDTH, at}, LEAST_MERIT};
    return (candidate){0};
}

static int by_merit(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    return first->merit != second->merit ? (first->merit < second->merit) * 2 - 1
                                         : first->stem.from - second->stem.from;
}

static int by_position(const void *a, const void *b) {
    return ((const stem_hint *)a)->from - ((const stem_hint *)b)->from;
}

static bool stems_meet(stem_hint a, stem_hint b) {
    return min_int(a.from, a.to) <= max_int(b.from, b.to) &&
           min_int(b.from, b.to) <= max_int(a.from, a.to);
}

/* The best first. */
static int choose_stems(const font_hints *hints, const buffer *steps, stem_axis axis,
                        stem_hint stems[MOST_STEMS]) {
    edge_list list;
    find_edges(steps, axis, &list);
    candidate candidates[2 * MOST_EDGES];
    int offered = 0, count = 0;
    for (const edge *e = list.edges; e < list.edges + list.count; e++) {
        if (!e->ink_below)
            candidates[offered++] = stem_over(&list, e, hints->widest_stem);
        if (axis == LEVEL_STEMS)
            candidates[offered++] = lone_edge(hints, e);
    }
    qsort(candidates, offered, sizeof *candidates, by_merit);
    for (int i = 0; i < offered && candidates[i].merit > 0 && count < MOST_STEMS; i++) {
        bool apart = true;
        for (int k = 0; k < count; k++)
            apart &= !stems_meet(stems[k], candidates[i].stem);
        if (apart)
            stems[count++] = candidates[i].stem;
    }
    return count;
}

int find_stems(const font_hints *hints, const buffer *steps, stem_axis axis,
               stem_hint stems[MOST_STEMS]) {
    int count = axis == LEVEL_STEMS || hints->upright ? choose_stems(hints, steps, axis, stems) : 0;
    qsort(stems, count, sizeof *stems, by_position);
    return count;
}

static int by_value(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* Leaves out a zone that comes too near an earlier one. */
static void add_zone(hint_values *zones, int flat, int overshoot) {
    enum { LEAST_GAP = 3 }; /* twice BlueFuzz, and one */
    int low = min_int(flat, flat + overshoot), high = max_int(flat, flat + overshoot);
    for (int i = 0; i < zones->count; i += 2)
        if (low < zones->values[i + 1] + LEAST_GAP && zones->values[i] < high + LEAST_GAP)
            return;
    zones->values[zones->count++] = low;
    zones->values[zones->count++] = high;
    qsort(zones->values, zones->count, sizeof *zones->values, by_value);
}

/* The main stems of a small letter and a capital, or else the font's measure. */
static hint_values usual_widths(const typeface *font, const font_hints *hints, stem_axis axis) {
    hint_values widths = {0};
    for (const char *c = axis == LEVEL_STEMS ? "oH" : "nH"; *c; c++) {
        buffer steps = {0};
        stem_hint stems[MOST_STEMS];
        if (typeface_find(font, *c) >= 0)
            typeface_trace(font, typeface_find(font, *c), &steps);
        int width = choose_stems(hints, &steps, axis, stems) ? stems[0].to - stems[0].from : 0;
        if (width > 0 && width != widths.values[0])
            widths.values[widths.count++] = width;
        buffer_release(&steps);
    }
    if (!widths.count)
        widths.values[widths.count++] =
            max_int(axis == LEVEL_STEMS ? font->hairline : font->stem, 1);
    qsort(widths.values, widths.count, sizeof *widths.values, by_value);
    return widths;
}

font_hints typeface_hints(const typeface *font) {
    enum { USUAL_SCALE = 39625, MILLION = 1000000 };
    int overshoot = clamp_int(font->overshoot, 0, typeface_per_mille(font, 24));
    font_hints hints = {
        .zone_scale = min_int(USUAL_SCALE * 1000 / font->units_per_em,
                              MILLION * 9 / 10 / max_int(overshoot, 1)), /* a zone under a pixel */
        .widest_stem = max_int(font->stem, font->hairline) * 3 / 2 + typeface_per_mille(font, 20),
        .upright = font->slant == 0};
    add_zone(&hints.zones, 0, -overshoot);
    int tops[] = {font->x_height, font->cap_height, font->ascender, 0};
    if (typeface_find(font, '7') >= 0 &&
        glyph_point_count(typeface_glyph(font, typeface_find(font, '7'))))
        tops[3] = nearest_int(typeface_bounds(font, typeface_find(font, '7')).high.y);
    for (int i = 0; i < COUNT_OF(tops); i++)
        if (tops[i] > 0)
            add_zone(&hints.zones, tops[i], overshoot);
    if (font->descender < -2 * overshoot - 3)
        add_zone(&hints.lower_zones, font->descender, -overshoot);
    for (stem_axis axis = LEVEL_STEMS; axis <= UPRIGHT_STEMS; axis++)
        hints.widths[axis] = usual_widths(font, &hints, axis);
    return hints;
}
