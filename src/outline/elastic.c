#include "outline/elastic.h"

/* What it costs to strain a segment along its chord, and across a curve's or a slanted line's. */
static const float STRETCHING = 60, BENDING = 120, TILTING = 900;
static const float RETENSIONING = 1500, SUPPLE_RETENSIONING = 50; /* and to lengthen a handle */
static const float SHORT_SEGMENT = 6; /* shorter ones are no stiffer than this */
/* For a node that is not where it was expected. Nothing else keeps an S from shearing sideways. */
static const point DRIFTING = {2.5f, 0.1f};
static const float LEAST_LEFT = 0.5f; /* of a segment's extent, after one settling */
/* Of the paper between a node and an edge. Tips and corners, which no ray finds, need this. */
static const float PAPER_LEFT = 0.72f, KEEPING_PAPER = 60;
static const float ON_AXIS = 0.01f, IN_LINE = 1.2f, PARALLEL = 0.998f, SMOOTH = 0.999f;

/* A handle grows by the share dot(gauge, change of its segment's chord). */
typedef struct {
    point out, in;
} gauges;

/* A curve that turns one way keeps its tension: each handle follows its side of the triangle that
 * the two tangents make. Any other segment's handles follow the chord. */
static gauges gauges_of(const node *from, const node *to) {
    point chord = minus(to->at, from->at), along = times(chord, 1 / (dot(chord, chord) + 1e-6f));
    point out = unit(minus(from->out, from->at)), in = unit(minus(to->at, to->in));
    float turn = cross(out, in), first = cross(chord, in), second = cross(out, chord);
    float least = 0.12f * magnitude(chord) * fabsf(turn);
    if (!from->curved || fabsf(turn) < 0.4f || first * turn <= 0 || second * turn <= 0 ||
        lesser(fabsf(first), fabsf(second)) < least) {
        bool upright = fabsf(out.x) + fabsf(in.x) < ON_AXIS && fabsf(chord.y) > SHORT_SEGMENT;
        bool level = fabsf(out.y) + fabsf(in.y) < ON_AXIS && fabsf(chord.x) > SHORT_SEGMENT;
        if (from->curved && (upright || level))
            along = upright ? (point){0, 1 / chord.y} : (point){1 / chord.x, 0};
        return (gauges){along, along};
    }
    return (gauges){times(to_the_right(in), 1 / first), times(to_the_right(out), -1 / second)};
}

/* A node's unknowns: its move, and what the two handles of the segment that leaves it gain in
 * length beyond keeping their tension. */
enum { MOVE_X, MOVE_Y, OUT_GAIN, IN_GAIN, UNKNOWNS };

static void add_term(wish *made, int node_index, int unknown, float factor) {
    made->unknowns[made->count] = UNKNOWNS * node_index + unknown;
    made->factors[made->count++] = factor;
}

static void add_terms(wish *made, int node_index, point factors) {
    add_term(made, node_index, MOVE_X, factors.x);
    add_term(made, node_index, MOVE_Y, factors.y);
}

/* Adds how far a place moves in a direction. */
static void add_place(wish *made, const outline *shape, place at, point direction) {
    const node *from = &shape->nodes[at.from], *to = &shape->nodes[at.to];
    float t = at.t, s = 1 - t;
    point by_chord = times(direction, t);
    if (from->curved && t > 0) {
        gauges growth = gauges_of(from, to);
        float out = 3 * s * s * t * dot(direction, minus(from->out, from->at));
        float in = 3 * s * t * t * dot(direction, minus(to->in, to->at));
        by_chord = plus(times(direction, t * t * (3 * s + t)),
                        plus(times(growth.out, out), times(growth.in, in)));
        add_term(made, at.from, OUT_GAIN, out / (distance(from->out, from->at) + 1e-6f));
        add_term(made, at.from, IN_GAIN, in / (distance(to->in, to->at) + 1e-6f));
    }
    add_terms(made, at.from, minus(direction, by_chord));
    if (t > 0)
        add_terms(made, at.to, by_chord);
}

void elastic_wish(elastic *body, place first, place second, point direction, float amount,
                  float weight, bool at_least) {
    wish made = {amount, weight, at_least};
    add_place(&made, body->shape, first, direction);
    if (second.from != NOWHERE)
        add_place(&made, body->shape, second, times(direction, -1));
    buffer_append(&body->wishes, &made, sizeof made);
}

static bool is_on_axis(point chord) {
    return lesser(fabsf(chord.x), fabsf(chord.y)) < ON_AXIS;
}

static void hold_segment(elastic *body, int from, int to, point expected) {
    const node *start = &body->shape->nodes[from], *end = &body->shape->nodes[to];
    point chord = minus(end->at, start->at);
    float length = greater(magnitude(chord), SHORT_SEGMENT);
    point along = magnitude(chord) > ON_AXIS ? unit(chord) : (point){1, 0};
    point across = to_the_right(along);
    float stiffness = start->curved       ? BENDING / length
                      : is_on_axis(chord) ? FIRM
                                          : TILTING / length;
    elastic_wish(body, at_node(to), at_node(from), along, dot(along, expected), STRETCHING / length,
                 false);
    elastic_wish(body, at_node(to), at_node(from), across,
                 start->curved ? dot(across, expected) : 0, stiffness, false);
    for (int handle = OUT_GAIN; handle <= IN_GAIN; handle++) {
        wish kept = {0, (body->supple ? SUPPLE_RETENSIONING : RETENSIONING) / length};
        add_term(&kept, from, handle, 1);
        buffer_append(&body->wishes, &kept, sizeof kept);
    }
    gauges growth = gauges_of(start, end);
    for (int k = 0; k <= start->curved; k++) {
        point gauge = k ? growth.in : growth.out;
        elastic_wish(body, at_node(to), at_node(from), unit(gauge),
                     (LEAST_LEFT - 1) / (magnitude(gauge) + 1e-6f), FIRM / 100, true);
    }
}

/* Keeps the pieces of an edge that another stroke interrupts in line, as in X, t and H. */
static void hold_in_line(elastic *body, const place *lines, int count) {
    const node *nodes = body->shape->nodes;
    for (const place *a = lines; a < lines + count; a++)
        for (const place *b = lines; b < a; b++) {
            point first = minus(nodes[a->to].at, nodes[a->from].at);
            point second = minus(nodes[b->to].at, nodes[b->from].at);
            place here = {a->from, a->to, 0.5f}, there = {b->from, b->to, 0.5f};
            point across = to_the_right(unit(plus(first, second)));
            point gap =
                minus(place_position(body->shape, here), place_position(body->shape, there));
            if (dot(unit(first), unit(second)) > PARALLEL && fabsf(dot(gap, across)) < IN_LINE)
                elastic_wish(body, here, there, across, 0,
                             10 * lesser(magnitude(first), magnitude(second)), false);
        }
}

/* Keeps every node off a segment that lies within `reach`, across ink or paper. */
static void hold_apart(elastic *body, place segment, float reach) {
    const outline *shape = body->shape;
    const node *from = &shape->nodes[segment.from], *to = &shape->nodes[segment.to];
    box hull = box_with(box_with(box_with((box){from->at, from->at}, from->out), to->in), to->at);
    for (int i = 0; i < shape->node_count; i++) {
        point at = shape->nodes[i].at, margin = {reach, reach};
        if (i == segment.from || i == segment.to ||
            !boxes_meet(hull, (box){minus(at, margin), plus(at, margin)}))
            continue;
        place near = place_nearest(shape, segment, at);
        point gap = minus(at, place_position(shape, near));
        float width = magnitude(gap);
        if (width > reach || near.t > 0.999f) /* the next segment has that end */
            continue;
        elastic_wish(body, at_node(i), near, unit(gap), (LEAST_LEFT - 1) * width, FIRM / 100, true);
        if (dot(unit(gap), place_normal(shape, near)) > 0.7f)
            elastic_wish(body, at_node(i), near, unit(gap), (PAPER_LEFT - 1) * width, KEEPING_PAPER,
                         true);
    }
}

elastic elastic_start(outline *shape, const point *expected, bool supple) {
    elastic body = {shape, supple};
    place lines[MAX_NODES], nowhere = {NOWHERE};
    int line_count = 0;
    float furthest = 0;
    for (int i = 0; i < shape->node_count; i++)
        furthest = greater(furthest, magnitude(expected[i]));
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            int next = contour_next(ring, i);
            hold_segment(&body, i, next, minus(expected[next], expected[i]));
            hold_apart(&body, (place){i, next}, 4 * furthest);
            elastic_wish(&body, at_node(i), nowhere, (point){1, 0}, expected[i].x, DRIFTING.x,
                         false);
            elastic_wish(&body, at_node(i), nowhere, (point){0, 1}, expected[i].y, DRIFTING.y,
                         false);
            if (!shape->nodes[i].curved)
                lines[line_count++] = (place){i, next};
        }
    }
    hold_in_line(&body, lines, line_count);
    return body;
}

/* What was only nearly met becomes exact: lines on an axis, and curves that leave a line smoothly.
 */
static void restore_exactness(outline *shape, const outline *before, contour ring) {
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        int next = contour_next(ring, i);
        point old = minus(before->nodes[next].at, before->nodes[i].at);
        point chord = minus(shape->nodes[next].at, shape->nodes[i].at);
        if (!shape->nodes[i].curved)
            node_move(&shape->nodes[next], (point){fabsf(old.x) < ON_AXIS ? -chord.x : 0,
                                                   fabsf(old.y) < ON_AXIS ? -chord.y : 0});
    }
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        node *here = &shape->nodes[i];
        if (here->curved == shape->nodes[contour_previous(ring, i)].curved ||
            dot(outline_arriving(before, ring, i), outline_leaving(before, ring, i)) < SMOOTH)
            continue;
        point *handle = here->curved ? &here->out : &here->in;
        point way = here->curved ? outline_arriving(shape, ring, i)
                                 : times(outline_leaving(shape, ring, i), -1);
        *handle = plus(here->at, times(way, distance(here->at, *handle)));
    }
}

static point regrown(point at, point handle, float share, float gain) {
    return between(at, handle, clamp(1 + share + gain / (distance(at, handle) + 1e-6f), 0.3f, 3));
}

static void move_contour(outline *shape, const outline *before, contour ring,
                         float (*found)[UNKNOWNS]) {
    for (int i = ring.first; i < ring.first + ring.count; i++)
        node_move(&shape->nodes[i], (point){found[i][MOVE_X], found[i][MOVE_Y]});
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        int next = contour_next(ring, i);
        node *from = &shape->nodes[i], *to = &shape->nodes[next];
        gauges growth = gauges_of(&before->nodes[i], &before->nodes[next]);
        point change = {found[next][MOVE_X] - found[i][MOVE_X],
                        found[next][MOVE_Y] - found[i][MOVE_Y]};
        from->out = regrown(from->at, from->out, dot(growth.out, change), found[i][OUT_GAIN]);
        to->in = regrown(to->at, to->in, dot(growth.in, change), found[i][IN_GAIN]);
    }
    restore_exactness(shape, before, ring);
}

bool elastic_settle(elastic *body) {
    float found[MAX_NODES][UNKNOWNS];
    outline before = *body->shape;
    bool ok = least_squares(&body->wishes, UNKNOWNS * before.node_count, (float *)found);
    buffer_release(&body->wishes);
    for (int c = 0; ok && c < before.contour_count; c++)
        move_contour(body->shape, &before, before.contours[c], found);
    return ok;
}
