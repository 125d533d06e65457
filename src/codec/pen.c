#include "codec/pen.h"

static const float FARTHEST = 128;   /* thicker than any stroke */
static const float SHORT_CURVE = 24; /* is drawn with half the edges */

void pen_start(pen *state) {
    memset(state, 0, offsetof(pen, segments));
    memset(state->visited, 0, sizeof state->visited);
    state->clearance = CLEARANCE_CLASSES - 1;
}

/* Steps of one unit up to 32, two up to 64, and four beyond. */
static inline int clearance_class(float squared) {
    float d = sqrtf(squared);
    return (int)lesser(lesser(d, 16 + d / 2) + 0.5f, lesser(32.5f + d / 4, CLEARANCE_CLASSES - 1));
}

/* `offset` is from the edge's start; `side` is -1 where x and y were swapped. */
static inline float squared_clearance(point offset, point along, float inverse, float side) {
    point gap = minus(offset, times(along, clamp(dot(offset, along) * inverse, 0, 1)));
    return side * cross(along, offset) < -1 ? dot(gap, gap) : FARTHEST * FARTHEST;
}

int pen_clearance(const pen *state, point at) {
    float least = FARTHEST * FARTHEST;
    for (int e = 0; e < state->edge_count; e++) {
        point from = state->edges[e][0], along = minus(state->edges[e][1], from);
        float inverse = 1 / (dot(along, along) + 1e-6f);
        least = lesser(least, squared_clearance(minus(at, from), along, inverse, 1));
    }
    return clearance_class(least);
}

VECTORISED void pen_survey(const pen *state, int axis, float fixed, uint8_t classes[GRID]) {
    enum { BLOCK = 16 };
    float least[GRID], side = axis ? -1 : 1;
    for (int i = 0; i < GRID; i++)
        least[i] = FARTHEST * FARTHEST;
    for (int e = 0; e < state->edge_count; e++) {
        point a = state->edges[e][0], b = state->edges[e][1];
        if (axis) {
            a = (point){a.y, a.x};
            b = (point){b.y, b.x};
        }
        if (fixed < lesser(a.y, b.y) - FARTHEST || fixed > greater(a.y, b.y) + FARTHEST)
            continue;
        point along = minus(b, a);
        float inverse = 1 / (dot(along, along) + 1e-6f);
        int first = max_int((int)(lesser(a.x, b.x) - FARTHEST), 0) / BLOCK * BLOCK;
        int end = min_int(round_up((int)(greater(a.x, b.x) + FARTHEST), BLOCK), GRID);
#pragma omp simd
        for (int i = first; i < end; i++)
            least[i] = lesser(least[i], squared_clearance((point){(float)i - a.x, fixed - a.y},
                                                          along, inverse, side));
    }
    const uint8_t *visited = state->visited[axis];
#pragma omp simd
    for (int i = 0; i < GRID; i++)
        classes[i] = (uint8_t)(clearance_class(least[i]) + CLEARANCE_CLASSES * visited[i]);
}

/* Returns the number of edges. */
static int flatten_row(const row *next, point from, point *heading, point (*edges)[2]) {
    cubic curve = row_segment(next, from, heading);
    int steps = !is_curve(next->field[FIELD_COMMAND])            ? 1
                : distance(curve.p[0], curve.p[3]) < SHORT_CURVE ? EDGES_A_CURVE / 2
                                                                 : EDGES_A_CURVE;
    for (int i = 0; i < steps; i++) {
        edges[i][0] = from;
        edges[i][1] = from = cubic_at(&curve, (float)(i + 1) / (float)steps);
    }
    return steps;
}

bool pen_would_cross(const pen *state, const row *next) {
    command which = next->field[FIELD_COMMAND];
    if (which == HEADER || which == MOVE || which == END)
        return false;
    point heading = state->heading, added[EDGES_A_CURVE][2];
    int count = flatten_row(next, state->here, &heading, added);
    for (int i = 0; i < count; i++)
        for (int e = 0; e < state->edge_count; e++) {
            const point *a = added[i], *b = state->edges[e];
            if (sides_product(a[0], a[1], b[0], b[1]) < 0 &&
                sides_product(b[0], b[1], a[0], a[1]) < 0)
                return true;
        }
    return false;
}

static void add_segment(pen *state, const row *next) {
    state->edge_count +=
        flatten_row(next, state->here, &state->heading, state->edges + state->edge_count);
    state->segments[state->segment_count++] =
        (pen_segment){state->here, row_point(next), state->heading, *next};
}

/* The guide ends nearest to the pen, with its ink towards it. */
static void find_guide(pen *state) {
    float least = INFINITY;
    state->guide = (pen_segment){.from = state->here, .to = state->here};
    for (const pen_segment *s = state->segments; s < state->segments + state->segment_count; s++) {
        point gap = minus(state->here, s->to);
        if (cross(s->heading, gap) < -0.5f * magnitude(gap) && dot(gap, gap) < least) {
            least = dot(gap, gap);
            state->guide = *s;
        }
    }
}

void pen_advance(pen *state, const row *next) {
    command which = next->field[FIELD_COMMAND];
    point to = row_point(next);
    state->drawn.rows[state->drawn.count++] = *next;
    if (which == HEADER)
        state->extent = to;
    if (which == HEADER || which == END)
        return;
    state->clearance = pen_clearance(state, to);
    if (which == MOVE) {
        state->start = to;
        state->heading = (point){0, 0};
        state->contour_count++;
    } else {
        add_segment(state, next);
    }
    state->before = state->here;
    state->here = to;
    state->visited[0][next->field[FIELD_X]] = state->visited[1][next->field[FIELD_Y]] = 1;
    find_guide(state);
}
