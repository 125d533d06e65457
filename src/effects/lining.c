/* Effects that follow a glyph's edge at a distance: hollow, inline and shadow. */
#include "effects/effects.h"

#include "effects/repair.h"
#include "outline/overlap.h"
#include "outline/stroke.h"

static const float INLINE_WALL = 0.37f; /* of a stem: the ink that stays on each side of the line */
static const float THINNEST = 3;        /* a narrower sliver would not print */

static float line_weight(const finish_plan *plan) {
    return roundf(clamp(0.18f * plan->stem, 6, 11));
}

static bool drop_slivers(polygon *shape) {
    return polygon_grow(shape, -THINNEST / 2) && polygon_grow(shape, THINNEST / 2);
}

static void scale_heights(polygon *shape, float factor) {
    for (int i = 0; i < shape->point_count; i++)
        shape->points[i].y *= factor;
}

/* Puts the shape, fitted, beside the glyph's own contours, which stay exactly as they are. */
static void add_contours(glyph *changed, polygon *added, bool as_paper) {
    glyph fitted;
    if (!glyph_refit(&fitted, added))
        return;
    for (int c = 0; as_paper && c < fitted.shape.contour_count; c++)
        outline_reverse_contour(&fitted.shape, fitted.shape.contours[c]);
    outline_append(&changed->shape, &fitted.shape);
}

/* How much taller a glyph must be for its bars to be as thick as its stems. In a face of high
 * contrast the hairlines stay as they are, and solid. */
static float bar_stretch(const finish_plan *plan, const polygon *flat, float stem) {
    strokes found = {0};
    strokes_add(&found, flat, plan->stem / 4);
    float bar = strokes_quantile(&found, 0, 0.15f, 0.25f);
    return plan->hairline < 0.55f * plan->stem || isnan(bar) ? 1 : clamp(stem / bar, 1, 1.7f);
}

void glyph_cut_inline(const finish_plan *plan, glyph *changed, int glyph_index) {
    float stem = is_capital(glyph_index) ? plan->stem : plan->small_stem;
    polygon core;
    polygon_from_outline(&core, &changed->shape, FOR_FITTING);
    float stretch = bar_stretch(plan, &core, stem);
    scale_heights(&core, stretch);
    if (!polygon_grow(&core, -INLINE_WALL * stem) || !drop_slivers(&core))
        return;
    scale_heights(&core, 1 / stretch);
    add_contours(changed, &core, true);
}

/* All that the shape covers as it slides along `way`: the edges that lead move, the others stay. */
static bool sweep(polygon *swept, const polygon *shape, point way) {
    polygon_clear(swept);
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point from = shape->points[i], to = shape->points[contour_next(ring, i)];
            point move = times(way, cross(minus(to, from), way) > 0 ? 1 : 0);
            (i == ring.first ? polygon_move : polygon_line)(swept, plus(from, move));
            polygon_line(swept, plus(to, move));
        }
    }
    return polygon_remove_overlaps(swept);
}

static point shadow_fall(const finish_plan *plan) {
    float depth = roundf(clamp(0.42f * plan->stem, 15, 24));
    return (point){depth, -depth};
}

void glyph_cast_shadow(const finish_plan *plan, glyph *changed) {
    point fall = shadow_fall(plan);
    polygon flat, shadow;
    polygon_from_outline(&flat, &changed->shape, FOR_FITTING);
    if (sweep(&shadow, &flat, fall) && polygon_grow(&flat, 0.38f * fall.x) &&
        polygon_subtract(&shadow, &flat) && drop_slivers(&shadow))
        add_contours(changed, &shadow, false);
    changed->advance += roundf(0.7f * fall.x);
}

void glyph_make_hollow(const finish_plan *plan, glyph *changed, bool with_shadow) {
    float line = line_weight(plan);
    point fall = times(shadow_fall(plan), with_shadow ? 0.7f : 0);
    polygon flat, swept;
    glyph rim;
    outline inside = changed->shape;
    polygon_from_outline(&flat, &inside, FOR_FITTING);
    for (int c = 0; c < inside.contour_count; c++)
        outline_reverse_contour(&inside, inside.contours[c]);
    if (polygon_grow(&flat, line) && sweep(&swept, &flat, fall) && glyph_refit(&rim, &swept) &&
        outline_append(&rim.shape, &inside))
        changed->shape = rim.shape;
    outline_shift(&changed->shape, (point){line, 0});
    changed->advance += 2 * line + roundf(fall.x);
}
