#include "font/warp.h"

#include "outline/offset.h"

static const float OVERSHOOT = 6;     /* generous, so that round tops count as on their line */
static const float RIGID_END = 0.55f; /* of an extender: its serif or hook, which keeps its shape */
static const float LONG_EDGE = 20,
                   LONGEST_HANDLE = 0.92f; /* the latter, of the way to the corner */

/* The lift grows from the baseline to just over the x-height, and fades by the ascenders. */
static void lift_lowercase(const warp *by, outline *shape) {
    float top = by->x_height + OVERSHOOT;
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < shape->node_count; i++) {
        float y = shape->nodes[i].at.y;
        moves[i].y =
            by->lift *
            clamp(y < top ? y / by->x_height : (CAP_HEIGHT - y) / (CAP_HEIGHT - top), 0, 1);
    }
    outline_move_nodes(shape, moves);
}

/* The x a unit of y of the long, steep line that leaves a node; NaN for any other segment. */
static float lean_of(const outline *shape, contour ring, int index) {
    point edge = minus(shape->nodes[contour_next(ring, index)].at, shape->nodes[index].at);
    bool steep = fabsf(edge.y) > greater(LONG_EDGE, 0.5f * fabsf(edge.x));
    return steep && !shape->nodes[index].curved ? edge.x / edge.y : NAN;
}

/* Raises each node along the stem or diagonal that it lies on. Where two meet, it stays. */
static void slide_nodes(outline *shape, const float *rises) {
    point moves[MAX_NODES] = {0};
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            float before = lean_of(shape, ring, contour_previous(ring, i));
            float after = lean_of(shape, ring, i);
            float lean = !isnan(before) ? before : !isnan(after) ? after : 0;
            if (!(fabsf(before - after) > 0.1f))
                moves[i] = (point){lean * rises[i], rises[i]};
        }
    }
    outline_move_nodes(shape, moves);
}

/* Level at both ends and in the middle, so that all three bars keep their thickness. */
static void move_waist(outline *shape, float rise, float height) {
    float rises[MAX_NODES];
    for (int i = 0; i < shape->node_count; i++) {
        float inside = 1 - fabsf(2 * shape->nodes[i].at.y / height - 1);
        rises[i] = rise * clamp(2.5f * inside - 0.75f, 0, 1);
    }
    slide_nodes(shape, rises);
}

/* `from` is where the extender leaves the body, and `to` where it ends. */
static void extend(outline *shape, float from, float to, float extra) {
    float rises[MAX_NODES], length = to - from;
    if (fabsf(length) < LONG_EDGE)
        return;
    for (int i = 0; i < shape->node_count; i++)
        rises[i] = extra * clamp((shape->nodes[i].at.y - from) / (length * (1 - RIGID_END)), 0, 1);
    slide_nodes(shape, rises);
}

static void square_handle(point *handle, point at, point corner, float factor) {
    float reach = distance(at, corner), length = distance(at, *handle);
    *handle = plus(at, times(unit(minus(*handle, at)),
                             lesser(length * factor, greater(length, LONGEST_HANDLE * reach))));
}

static void square_curves(outline *shape, float factor) {
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            node *from = &shape->nodes[i], *to = &shape->nodes[contour_next(ring, i)];
            point out = unit(minus(from->out, from->at)), in = unit(minus(to->at, to->in));
            if (!from->curved || greater(fabsf(out.x * in.y), fabsf(out.y * in.x)) < 0.999f)
                continue;
            point corner = plus(from->at, times(out, dot(out, minus(to->at, from->at))));
            square_handle(&from->out, from->at, corner, factor);
            square_handle(&to->in, to->at, corner, factor);
        }
    }
}

static void warp_heights(const warp *by, outline *shape, int glyph_index) {
    box bounds = outline_node_bounds(shape);
    if (by->waist && glyph_among(glyph_index, U"ABEFGHPRSÆŒaesæœ35689"))
        move_waist(shape, by->waist * bounds.high.y / CAP_HEIGHT, bounds.high.y);
    if (by->ascent && glyph_among(glyph_index, U"bdfhklßðþłđħ") && bounds.high.y > by->x_height)
        extend(shape, by->x_height + OVERSHOOT, bounds.high.y, by->ascent);
    if (by->descent && glyph_among(glyph_index, U"gjpqyþȷ") && bounds.low.y < 0)
        extend(shape, -OVERSHOOT, bounds.low.y, -by->descent);
    if (by->lift && is_lowercase(glyph_index))
        lift_lowercase(by, shape);
}

void warp_glyph(const warp *by, glyph *warped, int glyph_index) {
    warp_heights(by, &warped->shape, glyph_index);
    if (by->squaring)
        square_curves(&warped->shape, 1 + by->squaring);
    if (by->embolden.x || by->embolden.y)
        outline_embolden(&warped->shape, by->embolden);
    /* This puts the baseline and the cap height back. */
    float restore = CAP_HEIGHT / (CAP_HEIGHT + 2 * by->embolden.y);
    point shift = {by->embolden.x * by->stretch + by->tracking, by->embolden.y * restore};
    outline_transform(&warped->shape, &(transform){by->stretch, 0, restore, shift});
    warped->advance = (warped->advance + 2 * by->embolden.x) * by->stretch + 2 * by->tracking;
}
