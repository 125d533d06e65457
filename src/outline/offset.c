#include "outline/offset.h"

static const float MITRE_LIMIT = 2.5f;

/* A handle on an axis stretches as its segment does along that axis; any other, as the chord. */
static point stretched_handle(point handle, point old_chord, point new_chord) {
    const float telling = 4; /* a shorter extent says nothing about the stretch */
    float factor = magnitude(new_chord) / (magnitude(old_chord) + 1e-6f);
    if (fabsf(handle.y) < 1e-3f && fabsf(old_chord.x) > telling)
        factor = new_chord.x / old_chord.x;
    else if (fabsf(handle.x) < 1e-3f && fabsf(old_chord.y) > telling)
        factor = new_chord.y / old_chord.y;
    return times(handle, clamp(factor, 0.2f, 3));
}

void outline_move_nodes(outline *shape, const point *moves) {
    for (int i = 0; i < shape->node_count; i++)
        node_move(&shape->nodes[i], moves[i]);
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            int next = contour_next(ring, i);
            node *from = &shape->nodes[i], *to = &shape->nodes[next];
            point chord = minus(to->at, from->at), old = minus(chord, minus(moves[next], moves[i]));
            from->out = plus(from->at, stretched_handle(minus(from->out, from->at), old, chord));
            to->in = plus(to->at, stretched_handle(minus(to->in, to->at), old, chord));
        }
    }
}

point outline_edge_move(const outline *shape, contour ring, int index, float before, float after) {
    point a = times(to_the_right(outline_arriving(shape, ring, index)), -1);
    point b = times(to_the_right(outline_leaving(shape, ring, index)), -1);
    float sine = cross(a, b);
    if (fabsf(sine) < 0.25f) /* smooth, or a cusp: the edges have no firm meeting point */
        return times(plus(times(a, before), times(b, after)), 0.5f);
    point move = {(before * b.y - after * a.y) / sine, (after * a.x - before * b.x) / sine};
    float limit = MITRE_LIMIT * greater(fabsf(before), fabsf(after));
    return magnitude(move) > limit ? times(unit(move), limit) : move;
}

/* How far an elliptical pen reaches across an edge. */
static float pen_reach(point amount, point direction) {
    return amount.x * direction.y * direction.y + amount.y * direction.x * direction.x;
}

void outline_embolden(outline *shape, point amount) {
    point moves[MAX_NODES] = {0};
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++)
            moves[i] = outline_edge_move(shape, ring, i,
                                         pen_reach(amount, outline_arriving(shape, ring, i)),
                                         pen_reach(amount, outline_leaving(shape, ring, i)));
    }
    outline_move_nodes(shape, moves);
}
