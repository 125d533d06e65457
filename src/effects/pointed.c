/* A round pen that spreads under pressure. */
#include "effects/nibs.h"

static const float CORNER_COSINE = 0.2f; /* a sharper turn over a few steps is meant */
enum { CORNER_REACH = 3, LINE_SMOOTHING = 20, WEIGHT_SMOOTHING = 40 /* passes */ };

static float turn_cosine(const pen_path *path, int index) {
    point at = path_disc(path, index).at;
    return dot(unit(minus(at, path_disc(path, index - CORNER_REACH).at)),
               unit(minus(path_disc(path, index + CORNER_REACH).at, at)));
}

/* Each pass pulls points towards their neighbours. Twice the change of one run less that of two
 * runs takes out tremor and leaves bowls their size. */
static void steady(pen_path *path) {
    bool fixed[PATH_POINTS];
    for (int i = 0; i < path->count; i++) {
        float cosine = turn_cosine(path, i);
        fixed[i] = (!path->closed && (i == 0 || i == path->count - 1)) ||
                   (cosine < CORNER_COSINE && cosine <= turn_cosine(path, i - 1) &&
                    cosine < turn_cosine(path, i + 1));
    }
    pen_path runs[3] = {*path};
    for (int run = 1; run < 3; run++) {
        runs[run] = runs[run - 1];
        for (int pass = 0; pass < LINE_SMOOTHING; pass++) {
            *path = runs[run];
            for (int i = 0; i < path->count; i++)
                if (!fixed[i])
                    runs[run].discs[i].at = between(
                        path->discs[i].at,
                        between(path_disc(path, i - 1).at, path_disc(path, i + 1).at, 0.5f), 0.6f);
        }
    }
    for (int i = 0; i < path->count; i++)
        path->discs[i].at = between(runs[2].discs[i].at, runs[1].discs[i].at, 2);
}

static float heavy_radius(const ductus *found) {
    weighted radii[MOST_DISCS];
    int count = 0;
    for (const pen_path *p = found->paths; p < found->paths + found->count; p++)
        for (int i = 0; i < p->count && count < MOST_DISCS; i++)
            radii[count++] = (weighted){p->discs[i].radius, 1};
    return weighted_quantile(radii, count, 0.8f);
}

/* The pen swells on strokes that run up and down, but only on those that were drawn heavy: a
 * pointed pen rises on a hairline. */
static void weigh(pen_path *path, float thin, float thick, float heavy) {
    float radii[PATH_POINTS];
    for (int i = 0; i < path->count; i++) {
        float upright = fabsf(path_direction(path, i, CORNER_REACH).y);
        float pressure = clamp(3 * path->discs[i].radius / heavy - 1.3f, 0, 1);
        radii[i] = (thin + (thick - thin) * pressure * clamp(1.7f * upright - 0.6f, 0, 1)) / 2;
    }
    for (int pass = 0; pass <= WEIGHT_SMOOTHING; pass++) {
        for (int i = 0; i < path->count; i++)
            path->discs[i].radius = radii[i];
        for (int i = 0; i < path->count; i++)
            radii[i] =
                (path_disc(path, i - 1).radius + radii[i] + path_disc(path, i + 1).radius) / 3;
    }
}

/* Adds the point of a disc on the left of each direction from `from` clockwise to `to`. Where the
 * pen turns left instead, the edge loops inside the stroke. */
static void add_arc(polygon *ink, disc circle, point from, point to, bool *started) {
    const float step = 12 * DEGREE;
    float turn = turn_between(from, to);
    turn = turn > 0.9f * PI ? turn - 2 * PI : turn;
    int steps = turn < -step ? (int)ceilf(-turn / step) : turn > 3 * step;
    for (int i = 0; i <= steps; i++) {
        point way = at_angle(angle_of(from) + turn * (steps ? (float)i / (float)steps : 0.5f));
        (*started ? polygon_line
                  : polygon_move)(ink, minus(circle.at, times(to_the_right(way), circle.radius)));
        *started = true;
    }
}

/* Up the left side and back down the right, which makes a clockwise contour. */
static void add_stroke(polygon *ink, const pen_path *path) {
    int last = max_int(path->count - !path->closed, 1);
    bool started = false;
    for (int k = 0; k < 2 * last; k++) {
        int index = k < last ? k : 2 * last - k, step = k < last ? 1 : -1;
        disc here = path_disc(path, index);
        point after = unit(minus(path_disc(path, index + step).at, here.at));
        point before = unit(minus(here.at, path_disc(path, index - step).at));
        if (k % last == 0 && path->closed)
            started = false;
        else if (k % last == 0)
            before = times(after, -1);
        add_arc(ink, here, before, after, &started);
    }
}

void write_pointed(polygon *ink, ductus *paths, float thin, float thick) {
    float heavy = heavy_radius(paths);
    for (pen_path *path = paths->paths; path < paths->paths + paths->count; path++) {
        steady(path);
        weigh(path, thin, thick, heavy);
        if (path->count > 1)
            add_stroke(ink, path);
    }
}
