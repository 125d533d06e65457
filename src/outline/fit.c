#include "outline/fit.h"

static const float CORNER_COSINE = 0.961f; /* a turn of 16 degrees */
static const float LINE_LENGTH = 12;       /* three of a flattened curve's edges: a true line */
static const float CROWDED = 5;            /* an extremum this near another node gets none */
static const float SPECK = 3;
enum { FITTING_PASSES = 6 };

/* A point of the contour, with the unit directions on either side of it. */
typedef struct {
    point at, arriving, leaving;
    float along; /* from the contour's start */
    bool cut;
} sample;

typedef struct {
    float tolerance;
    int count;
    bool overflowed;
    node nodes[MAX_NODES + 1];
} fitter;

static void add_segment(fitter *fit, const cubic *segment, bool curved) {
    fit->overflowed |= fit->count == MAX_NODES;
    if (fit->overflowed)
        return;
    node *from = &fit->nodes[fit->count++];
    *from = (node){from->in, segment->p[0], segment->p[curved ? 1 : 0], curved};
    from[1].in = segment->p[curved ? 2 : 3];
}

/* Least-squares handle lengths for run[0..last] at the parameters `t`, with the tangents fixed. */
static cubic solve_handles(const sample *run, int last, const float *t) {
    point a = run[0].at, b = run[last].at;
    double ff = 1e-9, fg = 0, gg = 1e-9, fr = 0, gr = 0;
    for (int i = 1; i < last; i++) {
        float u = t[i], v = 1 - u;
        point f = times(run[0].leaving, 3 * v * v * u);
        point g = times(run[last].arriving, -3 * v * u * u);
        point residual = minus(run[i].at, between(a, b, u * u * (3 - 2 * u)));
        ff += dot(f, f);
        fg += dot(f, g);
        gg += dot(g, g);
        fr += dot(f, residual);
        gr += dot(g, residual);
    }
    double determinant = ff * gg - fg * fg + 1e-12;
    float shortest = 0.06f * distance(a, b), longest = 0.92f * distance(a, b);
    float out = clamp((float)((fr * gg - gr * fg) / determinant), shortest, longest);
    float in = clamp((float)((gr * ff - fr * fg) / determinant), shortest, longest);
    return (cubic){
        {a, plus(a, times(run[0].leaving, out)), minus(b, times(run[last].arriving, in)), b}};
}

/* Returns the largest error, and where it is in `worst`. */
static float fit_cubic(const sample *run, int last, cubic *curve, int *worst) {
    float t[MAX_POINTS + 1], error = 0;
    for (int i = 1; i < last; i++)
        t[i] = (run[i].along - run[0].along) / (run[last].along - run[0].along);
    for (int pass = 0; pass < FITTING_PASSES; pass++) {
        *curve = solve_handles(run, last, t);
        error = 0;
        for (int i = 1; i < last; i++) {
            point velocity = cubic_velocity(curve, t[i]);
            point miss = minus(cubic_at(curve, t[i]), run[i].at);
            float speed = dot(velocity, velocity) + 1e-9f;
            t[i] = clamp(t[i] - dot(miss, velocity) / speed, 0, 1);
            float off = distance(cubic_at(curve, t[i]), run[i].at);
            if (off > error) {
                error = off;
                *worst = i;
            }
        }
    }
    return error;
}

/* Fits run[0..last], splitting it until every part is within the tolerance. */
static void fit_run(fitter *fit, const sample *run, int last) {
    point a = run[0].at, b = run[last].at;
    cubic curve = {{a, a, b, b}};
    float bulge = 0;
    for (int i = 1; i < last; i++)
        bulge = greater(bulge, distance_to_edge(run[i].at, a, b));
    if (bulge <= fit->tolerance / 2 || fit->overflowed) {
        add_segment(fit, &curve, false);
        return;
    }
    int split = last / 2;
    float error = fit_cubic(run, last, &curve, &split);
    point chord = minus(b, a);
    bool hooked = dot(chord, run[0].leaving) <= 0 || dot(chord, run[last].arriving) <= 0;
    if (error <= fit->tolerance && !(hooked && bulge > SPECK)) {
        add_segment(fit, &curve, true);
        return;
    }
    if (split <= last / 4 || split >= last - last / 4)
        split = last / 2;
    fit_run(fit, run, split);
    fit_run(fit, run + split, last - split);
}

static sample sample_at(const polygon *source, contour ring, int index) {
    point at = source->points[index];
    point before = minus(at, source->points[contour_previous(ring, index)]);
    point after = minus(source->points[contour_next(ring, index)], at);
    sample result = {at, unit(before), unit(after), 0, true};
    bool line_before = magnitude(before) > LINE_LENGTH, line_after = magnitude(after) > LINE_LENGTH;
    if (dot(result.arriving, result.leaving) < CORNER_COSINE || (line_before && line_after))
        return result;
    point tangent = line_before  ? before
                    : line_after ? after
                                 : plus(result.arriving, result.leaving);
    return (sample){at, unit(tangent), unit(tangent), 0, line_before || line_after};
}

static bool crowded(const sample *samples, int count, int index) {
    for (int step = 1; step < count; step += max_int(count - 2, 1)) /* forwards, then backwards */
        for (int i = (index + step) % count;
             i != index && distance(samples[i].at, samples[index].at) < CROWDED;
             i = (i + step) % count)
            if (samples[i].cut)
                return true;
    return false;
}

static void cut_at_extrema(sample *samples, int count) {
    for (int i = 0; i < count; i++) {
        sample *here = &samples[i];
        point before = minus(here->at, samples[(i + count - 1) % count].at);
        point after = minus(samples[(i + 1) % count].at, here->at);
        bool in_x = before.x != 0 && before.x * after.x <= 0;
        bool in_y = before.y != 0 && before.y * after.y <= 0;
        if (here->cut || in_x == in_y || crowded(samples, count, i))
            continue;
        here->cut = true;
        here->arriving = here->leaving =
            in_x ? (point){0, copysignf(1, after.y)} : (point){copysignf(1, after.x), 0};
    }
}

static void fit_contour(fitter *fit, const polygon *source, contour ring) {
    sample samples[2 * MAX_POINTS]; /* twice round, so that a run never wraps */
    int count = ring.count, first = 0;
    for (int i = 0; i < count; i++)
        samples[i] = sample_at(source, ring, ring.first + i);
    cut_at_extrema(samples, count);
    while (first < count - 1 && !samples[first].cut)
        first++;
    samples[first].cut = true;
    memcpy(samples + count, samples, count * sizeof *samples);
    for (int i = first + 1, from = first; i <= first + count; i++) {
        samples[i].along = samples[i - 1].along + distance(samples[i].at, samples[i - 1].at);
        if (samples[i].cut) {
            fit_run(fit, samples + from, i - from);
            from = i;
        }
    }
    fit->nodes[0].in = fit->nodes[fit->count].in;
}

bool fit_outline(outline *fitted, const polygon *source, float tolerance) {
    outline_clear(fitted);
    for (int c = 0; c < source->contour_count; c++) {
        contour ring = source->contours[c];
        if (ring.count < 3 || fabsf(polygon_contour_area(source, ring)) < SPECK * SPECK)
            continue;
        fitter fit = {.tolerance = tolerance};
        fit_contour(&fit, source, ring);
        if (fit.overflowed || !outline_add_contour(fitted, fit.nodes, fit.count))
            return false;
    }
    return !source->overflowed;
}
