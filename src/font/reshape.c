#include "font/reshape.h"

#include "outline/elastic.h"
#include "outline/offset.h"

/* The logarithm of the greatest factor in one step: what faces what changes as strokes grow. */
static const float STEP = 0.3f;
static const float STROKE_FACING = 0.8f, GAP_FACING = 0.45f; /* cosines between two edges */
static const float THICKEST = 1.7f; /* in stems; a longer way across the ink is along a stroke */
/* A gap loses at most its own share of this in each unit that the strokes gain. */
static const float ROOMY_GAP = 75, LEVEL_GAP = 0.7f;
static const float INNER_STROKE =
    0.35f; /* one between two counters yields first, as e's bar does */
static const float ZONE_REACH = 5, HAND_ZONE_REACH = 10, TALL = 0.45f * CAP_HEIGHT;
static const float BEARING_LOSS = 0.1f, LEAST_BEARING = 6; /* for each unit that the stems gain */
static const float FULLEST_CELL = 0.93f, LEAST_ASCENT = 48, X_HEIGHT_MARGIN = 6;

/* In these letters a pen makes the rising diagonals thin. */
static const char32_t UPSTROKED[] = U"AKMVWXYkvwxy4";
static const float UPSTROKE = 0.12f;
static const float FOLLOWING_X_HEIGHT = 0.6f; /* the power by which small letters widen with it */

/* One step of a reshaping. */
typedef struct {
    const finish_plan *plan, *next;
    reshaping by;
    int glyph_index;
    const outline *before; /* `shape` is this, stretched to the new width and x-height */
    outline *shape;
    survey edges;
} change;

finish_plan reshape_plan(const finish_plan *plan, reshaping by) {
    finish_plan next = *plan;
    next.stem *= by.stem;
    next.small_stem *= by.stem;
    next.hairline *= by.hairline;
    next.x_height *= by.x_height;
    next.pitch *= by.width;
    if (by.x_height > 1)
        next.ascender =
            greater(plan->ascender, lesser(next.x_height + LEAST_ASCENT,
                                           plan->ascender + next.x_height - plan->x_height));
    return next;
}

/* A dot above the body moves whole. */
static void move_x_height(const change *step) {
    const finish_plan *plan = step->plan;
    float lift = step->next->x_height - plan->x_height, top = plan->x_height + X_HEIGHT_MARGIN;
    float ascent = step->next->ascender - plan->ascender;
    point moves[MAX_NODES] = {0};
    for (int c = 0; c < step->shape->contour_count; c++) {
        contour ring = step->shape->contours[c];
        box bounds = outline_contour_bounds(step->shape, ring);
        bool tall = bounds.high.y > (top + plan->ascender) / 2 && CHARSET[step->glyph_index] != 't';
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            float y = step->shape->nodes[i].at.y;
            float up =
                tall ? clamp((y - top) / greater(0.7f * (plan->ascender - top), 1), 0, 1) : 0;
            moves[i].y = bounds.low.y > plan->x_height ? (2 * lift + ascent) / 3
                         : y < top                     ? lift * clamp(y / plan->x_height, 0, 1)
                                                       : lift + (ascent - lift) * up;
        }
    }
    outline_move_nodes(step->shape, moves);
}

/* A stroke counts as a stem or a hairline by its thickness, or with little contrast by its
 * direction. One much thicker than a stem, such as a dot, gains no more than a stem does. */
static float gain_of(const change *step, float thickness, point normal, bool straight) {
    const finish_plan *plan = step->plan;
    float stem = is_lowercase(step->glyph_index) ? plan->small_stem : plan->stem;
    float hairline = plan->hairline * stem / plan->stem;
    float even = clamp((hairline / stem - 0.55f) / 0.2f, 0, 1);
    float by_thickness =
        clamp((thickness - hairline) / greater(stem - hairline, 0.35f * stem), 0, 1);
    float as_stem = greater(even * normal.x * normal.x, by_thickness);
    if (straight && normal.x * normal.y < -UPSTROKE && glyph_among(step->glyph_index, UPSTROKED))
        as_stem *= 1 - 0.85f * even;
    float factor = step->by.hairline + (step->by.stem - step->by.hairline) * as_stem;
    float thick = greater(stem, hairline), bulk = thickness / thick;
    float most = factor > 1 ? 1.1f : 1.25f;
    float gain = (factor - 1) * thick * (bulk < most ? bulk : greater(2 * most - bulk, 1));
    /* As strokes get thinner, their tapers and their faults show more, so both are evened out. */
    float usual = hairline + (stem - hairline) * normal.x * normal.x;
    if (factor < 1 && bulk < most && thickness > usual / 2)
        gain += even * (1 - factor) * factor * (usual - thickness);
    return gain;
}

/* How much thicker the stroke at a station must become; NaN if it is on none. */
static float stroke_gain(const change *step, const station *at, span *stroke) {
    if (at->across_ink.from == NOWHERE)
        return NAN;
    *stroke = span_between(step->shape, at->here, at->across_ink);
    span was = span_between(step->before, at->here, at->across_ink);
    if (stroke->facing < STROKE_FACING || was.width <= 0 ||
        was.width > THICKEST * greater(step->plan->stem, step->plan->hairline))
        return NAN;
    bool straight = !step->shape->nodes[at->here.from].curved;
    return was.width + gain_of(step, was.width, was.direction, straight) - stroke->width;
}

/* What the stems (x) and the hairlines (y) gain over their stretched selves. */
static point pen_gain(const change *step) {
    return (point){step->plan->stem * (step->by.stem - step->by.width),
                   step->plan->hairline * (step->by.hairline - 1)};
}

/* Where plain offsetting would put the nodes. */
static void expect_moves(const change *step, point *moves) {
    float sums[MAX_NODES][2] = {0}, counts[MAX_NODES][2] = {0};
    for (const station *s = step->edges.stations; s < step->edges.stations + step->edges.count;
         s++) {
        span stroke;
        float gain = stroke_gain(step, s, &stroke), trust = isnan(gain) ? 0.02f : 1;
        point normal = place_normal(step->shape, s->here);
        if (isnan(gain))
            gain = dot(pen_gain(step), (point){normal.x * normal.x, normal.y * normal.y});
        for (int end = 0; end < 2; end++) {
            float near = end ? s->here.t : 1 - s->here.t;
            sums[s->here.from][end] += trust * near * near * near * gain / 2;
            counts[s->here.from][end] += trust * near * near * near;
        }
    }
    for (int c = 0; c < step->shape->contour_count; c++) {
        contour ring = step->shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            int previous = contour_previous(ring, i);
            moves[i] =
                outline_edge_move(step->shape, ring, i, sums[previous][1] / counts[previous][1],
                                  sums[i][0] / counts[i][0]);
        }
    }
}

/* Of the polygon through the nodes: positive for an outer contour, and negative for a counter. */
static float node_area(const outline *shape, contour ring) {
    float twice = 0;
    for (int i = ring.first; i < ring.first + ring.count; i++)
        twice += cross(shape->nodes[contour_next(ring, i)].at, shape->nodes[i].at);
    return twice / 2;
}

static bool is_dot(const change *step, contour ring) {
    point size = box_size(outline_contour_bounds(step->before, ring));
    float longer = greater(size.x, size.y);
    return longer < 1.6f * step->plan->stem + 16 && longer < 1.5f * lesser(size.x, size.y) &&
           node_area(step->before, ring) > 0.45f * size.x * size.y;
}

/* A dot keeps its shape. It changes less than the stems, since it must stay visible. */
static void wish_dot(elastic *body, const change *step, contour ring) {
    float size = box_size(outline_contour_bounds(step->before, ring)).x;
    float scale = step->by.stem < 1 ? powf(step->by.stem, 0.7f)
                                    : 1 + 0.8f * (step->next->stem - step->plan->stem) / size;
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        int next = contour_next(ring, i);
        point goal = times(minus(step->before->nodes[next].at, step->before->nodes[i].at), scale);
        point move = minus(goal, minus(step->shape->nodes[next].at, step->shape->nodes[i].at));
        elastic_wish(body, at_node(next), at_node(i), (point){1, 0}, move.x, FIRM / 100, false);
        elastic_wish(body, at_node(next), at_node(i), (point){0, 1}, move.y, FIRM / 100, false);
    }
}

static bool has_ink_beyond(const survey *edges, place at) {
    const station *nearest = edges->stations;
    for (const station *s = edges->stations; s < edges->stations + edges->count; s++)
        if (s->here.from == at.from && (nearest->here.from != at.from ||
                                        fabsf(s->here.t - at.t) < fabsf(nearest->here.t - at.t)))
            nearest = s;
    return nearest->across_paper.from != NOWHERE;
}

static void wish_stroke(elastic *body, const change *step, const station *at) {
    span stroke = {0};
    float gain = stroke_gain(step, at, &stroke);
    if (isnan(gain))
        return;
    float firmness = (stroke.facing - STROKE_FACING) / (1 - STROKE_FACING);
    float relative = (step->plan->stem + 4) / (stroke.width + 4);
    if (gain > 0 && at->across_paper.from != NOWHERE &&
        has_ink_beyond(&step->edges, at->across_ink))
        firmness *= INNER_STROKE;
    elastic_wish(body, at->here, at->across_ink, stroke.direction, gain,
                 at->length * firmness * firmness * lesser(relative, 2), false);
}

static void wish_gap(elastic *body, const change *step, const station *at) {
    if (at->across_paper.from == NOWHERE)
        return;
    span gap = span_between(step->shape, at->here, at->across_paper);
    if (gap.facing < GAP_FACING || gap.width >= 0)
        return;
    point gain = pen_gain(step);
    float share = greater(1 - expf(-greater(gain.x, gain.y) / ROOMY_GAP), 0.1f);
    float tightness = clamp(step->plan->stem / -gap.width, 0.3f, 6);
    /* A level gap could also be kept by sliding its sides apart, which would distort the letter. */
    point way = {fabsf(gap.direction.y) > LEVEL_GAP ? 0 : gap.direction.x, gap.direction.y};
    elastic_wish(body, at->across_paper, at->here, way, share * gap.width,
                 at->length * gap.facing * tightness, true);
}

/* Whether a node's height is a line of the face on which ink ends: `side` is 1 for a top. */
static bool is_on_line(const change *step, float y, float side, bool in_small_part) {
    const finish_plan *plan = step->next;
    int g = step->glyph_index;
    float line = side < 0 ? 0 : is_lowercase(g) ? plan->x_height : CAP_HEIGHT;
    float reach = plan->handwritten ? HAND_ZONE_REACH : ZONE_REACH;
    return (side < 0 || !in_small_part) &&
           fabsf(y - line - side * plan->overshoot / 2) < reach + plan->overshoot / 2;
}

/* The ends of a tall contour, and every edge on one of the face's lines, keep their heights. */
static void wish_heights(elastic *body, const change *step, contour ring) {
    const outline *shape = step->shape;
    box bounds = outline_contour_bounds(shape, ring), all = outline_node_bounds(shape);
    bool tall = box_size(bounds).y > TALL;
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        point in = outline_arriving(shape, ring, i), out = outline_leaving(shape, ring, i);
        float y = shape->nodes[i].at.y;
        bool held = false;
        for (int sign = -1; sign <= 1; sign += 2) {
            float side = (float)sign, end = side > 0 ? bounds.high.y : bounds.low.y;
            bool faces = in.x * side > 0.97f || out.x * side > 0.97f ||
                         (in.y * side > 0 && out.y * side < 0 && cross(in, out) < 0);
            held |= faces &&
                    (is_on_line(step, y, side, box_size(all).y < 0.5f * step->plan->x_height) ||
                     (tall && fabsf(y - end) < 1));
        }
        if (held)
            elastic_wish(body, at_node(i), (place){NOWHERE}, (point){0, 1}, 0, FIRM, false);
    }
}

/* Nor may a curve bulge past those ends between its nodes. */
static void wish_no_bulges(elastic *body, const change *step, contour ring) {
    box bounds = outline_contour_bounds(step->shape, ring);
    if (box_size(bounds).y <= TALL || node_area(step->shape, ring) < 0)
        return;
    for (const station *s = step->edges.stations; s < step->edges.stations + step->edges.count;
         s++) {
        float y = place_position(step->shape, s->here).y;
        bool low = y < (bounds.low.y + bounds.high.y) / 2;
        float room = greater(low ? y - bounds.low.y : bounds.high.y - y, 0);
        if (s->here.from >= ring.first && s->here.from < ring.first + ring.count &&
            room < 2 * ZONE_REACH)
            elastic_wish(body, s->here, (place){NOWHERE}, (point){0, low ? 1 : -1}, -room,
                         FIRM / 100, true);
    }
}

/* In a monospaced face, ink may grow only into the room that its cell has. */
static void wish_cell(elastic *body, const change *step) {
    const outline *shape = step->shape;
    box bounds = outline_node_bounds(shape);
    float room = greater(FULLEST_CELL * step->next->pitch - box_size(bounds).x, 0);
    for (int left = 0; left < shape->node_count; left++)
        for (int right = 0; shape->nodes[left].at.x < bounds.low.x + 2 && right < shape->node_count;
             right++)
            if (shape->nodes[right].at.x > bounds.high.x - 2)
                elastic_wish(body, at_node(left), at_node(right), (point){1, 0}, -room / 2,
                             FIRM / 100, true);
}

/* Bearings follow the width less than the ink does, and tighten as the strokes grow. */
static float new_bearing(const change *step, float bearing) {
    float loss = BEARING_LOSS * (step->next->stem - step->plan->stem);
    if (bearing < 0)
        return bearing * step->by.width;
    return bearing * powf(step->by.width, 0.8f) - loss * clamp(bearing / LEAST_BEARING - 1, 0, 1);
}

static bool take_step(const finish_plan *plan, reshaping by, glyph *changed, int glyph_index) {
    finish_plan next = reshape_plan(plan, by);
    if (is_lowercase(glyph_index) && !plan->pitch)
        by.width *= powf(by.x_height, FOLLOWING_X_HEIGHT);
    outline before = changed->shape, *shape = &changed->shape;
    change step = {plan, &next, by, glyph_index, &before, shape};
    outline_transform(shape, &(transform){by.width, 0, 1, {0, 0}});
    if (by.x_height != 1 && is_lowercase(glyph_index))
        move_x_height(&step);
    survey_outline(&step.edges, shape);
    point expected[MAX_NODES] = {0};
    expect_moves(&step, expected);
    /* Thin strokes need their sides to follow each other; under pressure, bowls would turn square.
     */
    elastic body = elastic_start(shape, expected, by.stem < 1);
    for (const station *s = step.edges.stations; s < step.edges.stations + step.edges.count; s++) {
        wish_stroke(&body, &step, s);
        wish_gap(&body, &step, s);
    }
    for (int c = 0; c < shape->contour_count; c++) {
        wish_heights(&body, &step, shape->contours[c]);
        wish_no_bulges(&body, &step, shape->contours[c]);
        if (is_dot(&step, shape->contours[c]))
            wish_dot(&body, &step, shape->contours[c]);
    }
    if (plan->pitch)
        wish_cell(&body, &step);
    if (!elastic_settle(&body))
        return false;
    box old = outline_node_bounds(&before), now = outline_node_bounds(shape);
    float left = new_bearing(&step, old.low.x);
    float right = new_bearing(&step, changed->advance - old.high.x);
    changed->advance = plan->pitch ? next.pitch : left + box_size(now).x + right;
    left = (changed->advance - box_size(now).x + left - right) / 2;
    outline_shift(shape, (point){left - now.low.x, 0});
    return true;
}

bool reshape_glyph(const finish_plan *plan, reshaping by, glyph *changed, int glyph_index) {
    float most = greater(greater(fabsf(logf(by.stem / by.width)), fabsf(logf(by.stem))),
                         greater(fabsf(logf(by.hairline)), 2 * fabsf(logf(by.x_height))));
    int steps = is_drawn(changed) ? (int)ceilf(most / STEP) : 0;
    float part = 1 / (float)max_int(steps, 1);
    reshaping each = {powf(by.stem, part), powf(by.hairline, part), powf(by.width, part),
                      powf(by.x_height, part)};
    finish_plan now = *plan;
    bool ok = true;
    for (int s = 0; ok && s < steps; s++) {
        ok = take_step(&now, each, changed, glyph_index);
        now = reshape_plan(&now, each);
    }
    return ok;
}
