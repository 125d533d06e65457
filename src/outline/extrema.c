#include "outline/extrema.h"

#include "outline/split.h"

static const float SMOOTH_COSINE = 0.998f;
enum { MOST_EXTREMA = 4, MERGE_SAMPLES = 8 };

/* A contour as a ring of segments. */
typedef struct {
    cubic curve;
    bool curved, added; /* whether its start is a new node */
} piece;

static float *along(point *p, int axis) {
    return axis ? &p->y : &p->x;
}

/* The parameters at which a curve turns back along an axis. */
static int turning_points(cubic curve, int axis, float roots[2]) {
    float v[4];
    for (int i = 0; i < 4; i++)
        v[i] = *along(&curve.p[i], axis);
    double a = v[3] - 3 * v[2] + 3 * v[1] - v[0], b = 2 * (v[2] - 2 * v[1] + v[0]), c = v[1] - v[0];
    double discriminant = b * b - 4 * a * c, q = -(b + copysign(sqrt(fabs(discriminant)), b)) / 2;
    double found[] = {q / a, c / q};
    int count = 0;
    for (int i = 0; i < 2 && discriminant > 0; i++)
        if (found[i] > 1e-3 && found[i] < 1 - 1e-3)
            roots[count++] = (float)found[i];
    return count;
}

/* Lays the nearer handle on the axis where the curve bulges too little to deserve a node. */
static void flatten_slight_bulges(cubic *curve, float tolerance) {
    for (int axis = 0; axis < 2; axis++) {
        float roots[2];
        int count = turning_points(*curve, axis, roots);
        for (int i = 0; i < count; i++) {
            point peak = cubic_at(curve, roots[i]);
            int end = roots[i] < 0.5f ? 0 : 3;
            if (fabsf(*along(&peak, axis) - *along(&curve->p[end], axis)) < tolerance)
                *along(&curve->p[end ? 2 : 1], axis) = *along(&curve->p[end], axis);
        }
    }
}

/* Appends the parts of a curve between its extrema, and returns how many. */
static int split_at_extrema(const cubic *curve, piece *parts) {
    weighted cuts[MOST_EXTREMA + 1]; /* a parameter and its axis */
    int count = 0;
    for (int axis = 0; axis < 2; axis++) {
        float roots[2];
        for (int i = turning_points(*curve, axis, roots) - 1; i >= 0; i--) {
            int k = count++;
            for (; k && cuts[k - 1].value > roots[i]; k--)
                cuts[k] = cuts[k - 1];
            cuts[k] = (weighted){roots[i], (float)axis};
        }
    }
    for (int i = 0; i <= count; i++) {
        cubic part =
            count ? cubic_part(curve, i ? cuts[i - 1].value : 0, i < count ? cuts[i].value : 1)
                  : *curve;
        if (i)
            *along(&part.p[1], (int)cuts[i - 1].weight) =
                *along(&part.p[0], (int)cuts[i - 1].weight);
        if (i < count)
            *along(&part.p[2], (int)cuts[i].weight) = *along(&part.p[3], (int)cuts[i].weight);
        parts[i] = (piece){part, true, i > 0};
    }
    return count + 1;
}

/* The curve with the outer ends and tangents of two, whose middle is a given point. */
static cubic through(const cubic *first, const cubic *second, point middle) {
    point start = first->p[0], end = second->p[3];
    point out = minus(first->p[1], start), in = minus(second->p[2], end);
    point bulge = times(minus(middle, between(start, end, 0.5f)), 8.f / 3);
    float sine = cross(out, in) + 1e-9f;
    return (cubic){{start, plus(start, times(out, greater(cross(bulge, in) / sine, 0.1f))),
                    plus(end, times(in, greater(cross(out, bulge) / sine, 0.1f))), end}};
}

/* How far a curve strays from a run of samples; it stops counting at `enough`. */
static float error_from(const cubic *curve, const point *samples, float enough) {
    static const float PROBES[] = {0.25f, 0.75f, 0.12f, 0.88f, 0.38f, 0.62f};
    float error = 0;
    for (int k = 0; k < COUNT_OF(PROBES) && error < enough; k++) {
        point at = cubic_at(curve, PROBES[k]);
        float nearest = INFINITY;
        for (int i = 0; i < 2 * MERGE_SAMPLES; i++)
            nearest = lesser(nearest, distance_to_edge(at, samples[i], samples[i + 1]));
        error = greater(error, nearest);
    }
    return error;
}

/* One curve for two that meet smoothly off the axes, if one follows them closely enough. */
static bool merge(cubic *first, const cubic *second, float tolerance) {
    point arriving = unit(minus(first->p[3], first->p[2])),
          leaving = unit(minus(second->p[1], second->p[0]));
    if (dot(arriving, leaving) < SMOOTH_COSINE ||
        lesser(fabsf(leaving.x), fabsf(leaving.y)) < 1e-3f)
        return false;
    point samples[2 * MERGE_SAMPLES + 1];
    for (int i = 0; i <= MERGE_SAMPLES; i++) {
        samples[i] = cubic_at(first, (float)i / MERGE_SAMPLES);
        samples[MERGE_SAMPLES + i] = cubic_at(second, (float)i / MERGE_SAMPLES);
    }
    cubic merged = *first;
    float error = tolerance;
    for (int i = 2; i < COUNT_OF(samples) - 2; i++) {
        cubic tried = through(first, second, samples[i]);
        float off = error_from(&tried, samples, error);
        if (off < error) {
            error = off;
            merged = tried;
        }
    }
    float roots[2];
    if (error >= tolerance || turning_points(merged, 0, roots) || turning_points(merged, 1, roots))
        return false;
    *first = merged;
    return true;
}

static int merge_around_new_nodes(piece *ring, int count, float tolerance) {
    for (int i = 0; i < count && count > 3; i++) {
        int next = (i + 1) % count;
        bool beside_new = ring[i].added || ring[(i + 2) % count].added;
        if (!beside_new || ring[next].added || !ring[i].curved || !ring[next].curved ||
            !merge(&ring[i].curve, &ring[next].curve, tolerance))
            continue;
        memmove(ring + next, ring + next + 1, (--count - next) * sizeof *ring);
    }
    return count;
}

void outline_add_extrema(outline *shape, float tolerance) {
    outline result;
    outline_clear(&result);
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++) {
        piece pieces[(MOST_EXTREMA + 1) * MAX_NODES];
        int count = 0;
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            cubic segment = outline_segment(shape, *ring, i);
            if (shape->nodes[i].curved) {
                flatten_slight_bulges(&segment, tolerance / 3);
                count += split_at_extrema(&segment, pieces + count);
            } else {
                pieces[count++] = (piece){segment};
            }
        }
        count = merge_around_new_nodes(pieces, count, tolerance);
        node nodes[MAX_NODES];
        for (int i = 0; i < min_int(count, MAX_NODES); i++) {
            const point *p = pieces[i].curve.p;
            nodes[i] =
                (node){pieces[(i + count - 1) % count].curve.p[2], p[0], p[1], pieces[i].curved};
        }
        if (!outline_add_contour(&result, nodes, count))
            return;
    }
    *shape = result;
}
