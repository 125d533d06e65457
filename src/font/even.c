/* Evening strokes: each edge moves by half of what its stroke lacks, or has too much, against the
 * face's own thickness for a stroke in that direction. */
#include "font/finish.h"

#include "outline/offset.h"
#include "outline/stroke.h"

static const float NEAR =
    0.18f; /* a stroke this near a standard thickness, in logarithms, is meant to have it */
static const float NOISE = 6; /* of drawing, which is large beside a thin stroke */
static const float UPRIGHT = 0.97f, LEVEL = 0.03f; /* squared sines */
static const float SHORTEST_EDGE = 10, LIGHT_STEM = 20;
enum { PASSES = 2, LINE_PROBES = 5 };

typedef struct {
    float stem, hairline;
} standard;

/* Fully to the goal from within NEAR, and then less and less. */
static float attracted(float thickness, float goal) {
    float off = fabsf(logf((thickness + NOISE) / (goal + NOISE)));
    return thickness + (goal - thickness) * clamp(2 - off / NEAR, 0, 1);
}

static float wanted_thickness(const standard *norm, float thickness, point direction, bool curved) {
    float upright = direction.y * direction.y;
    float thin = lesser(norm->stem, norm->hairline), thick = greater(norm->stem, norm->hairline);
    if (upright > UPRIGHT) /* a bowl looks as heavy as a stem when it is a little thicker */
        return attracted(thickness,
                         norm->stem * (curved ? 1.02f + 0.14f * (1 - norm->hairline / thick) : 1));
    if (upright < LEVEL)
        return attracted(thickness, norm->hairline);
    if (thin > 0.7f * thick) /* with little contrast, every direction has its thickness */
        return attracted(thickness, norm->hairline + (norm->stem - norm->hairline) * upright);
    return thickness > 1.1f * thick ? attracted(thickness, 1.1f * thick) : thickness;
}

/* How far an edge should move off the ink at a point; NaN where it bounds no stroke. */
static float push_at(const standard *norm, const polygon *flat, point at, point direction,
                     bool curved, float most) {
    float thickness = stroke_thickness_at(flat, at, direction);
    float push = (wanted_thickness(norm, thickness, direction, curved) - thickness) / 2;
    return isnan(thickness) || thickness > 2 * greater(norm->stem, norm->hairline) + NOISE
               ? NAN
               : lesser(push, most);
}

/* Sets the pushes at a segment's two ends. A line on an axis moves as a whole, by its median. */
static void segment_pushes(const standard *norm, const polygon *flat, const cubic *segment,
                           bool curved, float pushes[2]) {
    point chord = minus(segment->p[3], segment->p[0]);
    bool rigid = !curved && lesser(fabsf(chord.x), fabsf(chord.y)) < 0.01f;
    weighted found[LINE_PROBES];
    int count = 0;
    pushes[0] = pushes[1] = NAN;
    for (int k = 0; k < LINE_PROBES && magnitude(chord) > SHORTEST_EDGE; k++) {
        float t = 0.04f + 0.92f * (float)k / (LINE_PROBES - 1);
        point at = curved ? cubic_at(segment, t) : between(segment->p[0], segment->p[3], t);
        point direction = unit(curved ? cubic_velocity(segment, t) : chord);
        /* An edge may take a fifth of the paper beside it, so that counters stay open. */
        float most = polygon_entry(flat, at, times(to_the_right(direction), -1)).distance / 5;
        float push =
            push_at(norm, flat, at, direction, curved, norm->stem > 40 ? 0.3f * most : most);
        if (isnan(push))
            continue;
        found[count++] = (weighted){push, 1};
        if (k < 2 && isnan(pushes[0]))
            pushes[0] = push;
        if (k >= LINE_PROBES - 2)
            pushes[1] = push;
    }
    if (rigid)
        pushes[0] = pushes[1] = weighted_quantile(found, count, 0.5f);
}

static void even_once(const standard *norm, outline *shape) {
    polygon flat;
    polygon_from_outline(&flat, shape, (accuracy){24, 8 * DEGREE});
    float pushes[MAX_NODES][2] = {0};
    point moves[MAX_NODES] = {0};
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            cubic segment = outline_segment(shape, ring, i);
            segment_pushes(norm, &flat, &segment, shape->nodes[i].curved, pushes[i]);
        }
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            int previous = contour_previous(ring, i);
            float before = pushes[previous][1], after = pushes[i][0];
            if (dot(outline_arriving(shape, ring, i), outline_leaving(shape, ring, i)) > 0.95f) {
                /* A smooth node has one push, and a line's counts before a curve's. */
                bool first = isnan(after) || (!isnan(before) && !shape->nodes[previous].curved);
                before = after = first                                      ? before
                                 : isnan(before) || !shape->nodes[i].curved ? after
                                                                            : (before + after) / 2;
            }
            moves[i] = outline_edge_move(shape, ring, i, isnan(before) ? 0 : before,
                                         isnan(after) ? 0 : after);
        }
    }
    outline_move_nodes(shape, moves);
}

static standard standard_of(const finish_plan *plan, int glyph_index) {
    float scale = is_capital(glyph_index) ? 1 : plan->small_stem / plan->stem;
    return (standard){plan->stem * scale, plan->hairline * scale};
}

stroke_range stroke_range_of(const finish_plan *plan, int glyph_index) {
    standard norm = standard_of(plan, glyph_index);
    float thin = lesser(norm.stem, norm.hairline), thick = greater(norm.stem, norm.hairline);
    if (glyph_index < ALPHANUMERIC_COUNT) /* three bars and two counters must fit the x-height */
        return (stroke_range){lesser(thin, plan->x_height / 5), thick, thick};
    if (glyph_among(glyph_index, U".,:;!'\"‘’“”·•…`"))
        return (stroke_range){0};
    /* Signs are often lighter than letters, and much lighter than heavy ones. */
    float light = lesser(0.8f * thin, 0.07f * CAP_HEIGHT);
    return (stroke_range){light, lesser(thin, 0.45f * thick), thick};
}

void even_strokes(const finish_plan *plan, outline *shape, int glyph_index) {
    standard norm = standard_of(plan, glyph_index);
    bool lettered = glyph_index < ALPHANUMERIC_COUNT;
    bool light = norm.stem < LIGHT_STEM &&
                 stroke_range_of(plan, glyph_index).thick; /* its signs share its pen */
    for (int pass = 0; pass < PASSES && (lettered || light); pass++)
        even_once(&norm, shape);
}
