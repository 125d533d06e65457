#include "outline/tidy.h"

static void remove_node(outline *shape, int ring_index, int index) {
    memmove(shape->nodes + index, shape->nodes + index + 1,
            (--shape->node_count - index) * sizeof(node));
    shape->contours[ring_index].count--;
    for (int c = ring_index + 1; c < shape->contour_count; c++)
        shape->contours[c].first--;
}

/* Makes the segment's end stand for both its nodes, if it is tiny and not the end of a stroke. */
static bool absorb_tiny_segment(outline *shape, contour ring, int index, float tolerance) {
    int next = contour_next(ring, index);
    node *from = &shape->nodes[index], *to = &shape->nodes[next];
    float length = distance(from->at, to->at);
    if (length > 2 * tolerance)
        return false;
    point before = outline_arriving(shape, ring, index), after = outline_leaving(shape, ring, next);
    if (length > tolerance && dot(before, after) < -0.5f)
        return false;
    point joint = between(from->at, to->at, 0.5f);
    float sine = cross(before, after);
    if (fabsf(sine) > 0.7f) /* a blunt corner becomes the sharp one that its sides aim at */
        joint = plus(from->at, times(before, cross(minus(to->at, from->at), after) / sine));
    node_move(from, minus(joint, from->at));
    node_move(to, minus(joint, to->at));
    to->in = from->in;
    return true;
}

static bool inside_a_line(const outline *shape, contour ring, int index, float tolerance) {
    const node *before = &shape->nodes[contour_previous(ring, index)], *here = &shape->nodes[index];
    point after = shape->nodes[contour_next(ring, index)].at;
    return !before->curved && !here->curved &&
           distance_to_edge(here->at, before->at, after) < tolerance / 2;
}

static void align_line(node *from, node *to, float tolerance) {
    point run = minus(to->at, from->at), half = {0, 0};
    const float slope = 0.012f; /* under a degree */
    if (fabsf(run.x) < lesser(tolerance / 2 + slope * fabsf(run.y), 0.2f * fabsf(run.y)))
        half.x = run.x / 2;
    else if (fabsf(run.y) < lesser(tolerance / 2 + slope * fabsf(run.x), 0.2f * fabsf(run.x)))
        half.y = run.y / 2;
    node_move(from, half);
    node_move(to, (point){half.x ? from->at.x - to->at.x : 0, half.y ? from->at.y - to->at.y : 0});
}

void outline_tidy(outline *shape, float tolerance) {
    for (int c = 0; c < shape->contour_count; c++) {
        const contour *ring = &shape->contours[c];
        for (int pass = 0; pass < 2; pass++) /* a removal can expose another behind it */
            for (int i = ring->first; i < ring->first + ring->count && ring->count > 3; i++)
                if (inside_a_line(shape, *ring, i, tolerance) ||
                    absorb_tiny_segment(shape, *ring, i, tolerance))
                    remove_node(shape, c, i--);
        for (int i = ring->first; i < ring->first + ring->count; i++)
            if (!shape->nodes[i].curved)
                align_line(&shape->nodes[i], &shape->nodes[contour_next(*ring, i)], tolerance);
    }
}

static bool on_an_axis(point direction) {
    return lesser(fabsf(direction.x), fabsf(direction.y)) < 1e-3f;
}

void outline_smooth_joins(outline *shape, float angle) {
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            node *here = &shape->nodes[i];
            point before = outline_arriving(shape, ring, i),
                  after = outline_leaving(shape, ring, i);
            if (dot(before, after) < cosf(angle))
                continue;
            bool curve_before = shape->nodes[contour_previous(ring, i)].curved;
            point tangent = !curve_before        ? before
                            : !here->curved      ? after
                            : on_an_axis(before) ? before
                            : on_an_axis(after)  ? after
                                                 : unit(plus(before, after));
            here->in = minus(here->at, times(tangent, distance(here->in, here->at)));
            here->out = plus(here->at, times(tangent, distance(here->out, here->at)));
        }
    }
}
