#include "drawings/trace.h"

#include <stdlib.h>

/* An edge is worked on with letters this tall and points a unit apart, which is what fitting takes.
 */
static const float WORKING_HEIGHT = 220;
static const float CORNER_TURN = 38 * DEGREE, SURE_TURN = 72 * DEGREE, FLAT_TURN = 22 * DEGREE;
static const float NEAR_AXIS = 0.03f; /* the sine of the largest tilt that is noise on any line */
enum { SHORTEST_LINE = 34 };
static const float KEPT_TURN = 5 * DEGREE, KEPT_STEP = 4;

typedef struct {
    int count;
    int reach;   /* how many points a blurred corner spoils on either side */
    float noise; /* how far a point may stray from a straight edge */
    point points[MAX_POINTS];
    enum { ORDINARY, CORNER, DROPPED, LINE_END } roles[MAX_POINTS];
    polygon cleaned;
} edge;

static int wrap(const edge *line, int index) {
    return (index % line->count + line->count) % line->count;
}

static point at(const edge *line, int index) {
    return line->points[wrap(line, index)];
}

static void resample(edge *line, const point *points, int count, float scale) {
    float length = 0;
    for (int i = 0; i < count; i++)
        length += distance(points[i], points[(i + 1) % count]) * scale;
    float step = length / clamp(roundf(length), 8, MAX_POINTS), ahead = 0;
    for (int i = 0; i < count; i++) {
        point a = times(points[i], scale), b = times(points[(i + 1) % count], scale);
        for (; ahead < distance(a, b) && line->count < MAX_POINTS; line->count++) {
            line->points[line->count] = between(a, b, ahead / distance(a, b));
            ahead += step;
        }
        ahead -= distance(a, b);
    }
}

static point chord(const edge *line, int from, int to) {
    return unit(minus(at(line, to), at(line, from)));
}

/* How the edge turns between the stretches just past `reach` on either side of a point. */
static float turn_at(const edge *line, int index, int reach) {
    return turn_between(chord(line, index - reach, index), chord(line, index, index + reach));
}

/* A corner turns sharply between two sides that turn little, and lies where they would meet. */
static bool corner_at(const edge *line, int index, point *tip) {
    int r = line->reach;
    float turn = fabsf(turn_at(line, index, 2 * r));
    for (int k = -r; k <= r; k++)
        if (line->roles[wrap(line, index + k)] == CORNER ||
            fabsf(turn_at(line, index + k, r)) > fabsf(turn_at(line, index, r)))
            return false;
    point before = chord(line, index - 2 * r, index - r),
          after = chord(line, index + r, index + 2 * r);
    float whole = turn_between(before, after), sine = cross(before, after);
    point bends = {fabsf(turn_between(chord(line, index - 3 * r, index - 2 * r), before)),
                   fabsf(turn_between(after, chord(line, index + 2 * r, index + 3 * r)))};
    /* A side that bends much may only be running into the next corner, as at the end of a serif. */
    float beyond = fabsf(whole) > SURE_TURN ? lesser(bends.x, bends.y) : greater(bends.x, bends.y);
    if (fabsf(whole) < CORNER_TURN || turn < 0.6f * lesser(fabsf(whole), PI / 2) ||
        beyond > lesser(FLAT_TURN, 0.18f * fabsf(whole)))
        return false;
    point from = at(line, index - r);
    *tip = plus(from, times(before, cross(minus(at(line, index + r), from), after) / sine));
    if (!(distance(*tip, at(line, index)) < 0.9f * (float)r))
        *tip = at(line, index);
    return true;
}

static void sharpen_corners(edge *line, point *tips) {
    for (int i = 0; i < line->count && line->count > 8 * line->reach; i++)
        line->roles[i] = corner_at(line, i, &tips[i]) ? CORNER : ORDINARY;
    for (int i = 0; i < line->count; i++) {
        if (line->roles[i] != CORNER)
            continue;
        line->points[i] = tips[i];
        for (int side = -1; side <= 1; side += 2) {
            point end = at(line, i + side * line->reach);
            for (int k = 1; k < line->reach; k++)
                line->points[wrap(line, i + side * k)] =
                    between(tips[i], end, (float)k / (float)line->reach);
        }
    }
}

/* Smoothing and then unsmoothing a little more takes out grain without shrinking curves. */
static void smooth(edge *line, point *before) {
    const int passes = 24, last_passes = 6; /* the last even out what wide spans leave */
    for (int pass = 0; pass < passes + last_passes; pass++) {
        memcpy(before, line->points, line->count * sizeof *before);
        int span = pass < passes ? min_int(line->reach / 2 + 1, line->count / 16 + 1) : 1;
        for (int i = 0; i < line->count; i++) {
            int own = 0;
            while (own < span && line->roles[wrap(line, i - own)] != CORNER &&
                   line->roles[wrap(line, i + own)] != CORNER)
                own++;
            point middle = between(before[wrap(line, i - own)], before[wrap(line, i + own)], 0.5f);
            line->points[i] = between(before[i], middle, pass % 2 && span > 1 ? -0.5f : 0.49f);
        }
    }
}

/* How far the points between two stray from their chord. `bow` is how far on average, signed. */
static float straying(const edge *line, int from, int to, float *bow) {
    point along = chord(line, from, to);
    float worst = 0;
    *bow = 0;
    for (int i = from + 1; i < to; i++) {
        float off = cross(along, minus(at(line, i), at(line, from)));
        worst = greater(worst, fabsf(off));
        *bow += off / (float)(to - from);
    }
    return worst;
}

/* The end of the longest straight run from a point, which stops at any node. Between two corners,
 * whose tips are the least certain points, a line may stray further. */
static int straight_run(const edge *line, int from) {
    int end = from;
    for (int to = from + 2; to < from + line->count / 2; to++) {
        if (line->roles[wrap(line, to - 1)] != ORDINARY)
            break;
        float bow, leeway = line->noise * (1 + (float)(to - from) / 200);
        float worst = straying(line, from, to, &bow);
        if (worst > 4 * leeway)
            break;
        if ((line->roles[wrap(line, from)] == CORNER && line->roles[wrap(line, to)] == CORNER &&
             worst < 3 * leeway) ||
            (to - from > SHORTEST_LINE && worst < 2 * leeway && fabsf(bow) < 0.3f * leeway))
            end = to;
    }
    return end;
}

/* Puts a line's ends where its middle says that it runs, on an axis if it is near one. A curve that
 * leaves an end goes with it. */
static void true_line(edge *line, int from, int to) {
    int count = to - from, margin = min_int(line->reach, count / 4);
    point halves[2] = {{0, 0}, {0, 0}};
    for (int k = margin; k < count / 2; k++) {
        halves[0] = plus(halves[0], at(line, from + k));
        halves[1] = plus(halves[1], at(line, to - k));
    }
    int each = max_int(count / 2 - margin, 1);
    point middle = times(plus(halves[0], halves[1]), 0.5f / (float)each);
    point along = unit(minus(halves[1], halves[0]));
    float tilt = lesser(NEAR_AXIS + 2.5f * line->noise / (float)count, 0.2f);
    along = fabsf(along.x) < tilt ? (point){0, 1} : fabsf(along.y) < tilt ? (point){1, 0} : along;
    for (int side = -1; side <= 1; side += 2) {
        int end = side < 0 ? from : to;
        point move = minus(plus(middle, times(along, dot(minus(at(line, end), middle), along))),
                           at(line, end));
        for (int k = 0;
             k < 3 * line->reach && (!k || line->roles[wrap(line, end + side * k)] == ORDINARY);
             k++) {
            point *moved = &line->points[wrap(line, end + side * k)];
            *moved = plus(
                *moved, times(move, 0.5f + 0.5f * cosf(PI * (float)k / (float)(3 * line->reach))));
        }
    }
}

/* Takes the longest first, so that no line starts in the curve before it. */
static void straighten_lines(edge *line) {
    const int stride = 3;
    for (int shortest = 8 * SHORTEST_LINE; shortest > 1; shortest = shortest * 2 / 3)
        for (int i = 0; i < line->count; i++) {
            bool starts =
                line->roles[i] == CORNER ||
                (line->roles[i] == ORDINARY && i % stride == 0 && shortest > SHORTEST_LINE / 2);
            int end = starts ? straight_run(line, i) : i;
            if (end - i < shortest)
                continue;
            /* A run reaches a little way into the curves at its ends. */
            int first = i + (line->roles[i] == CORNER ? 0 : line->reach + 1);
            end -= line->roles[wrap(line, end)] == CORNER ? 0 : line->reach + 1;
            for (int k = first; k <= end; k++)
                if (line->roles[wrap(line, k)] == ORDINARY)
                    line->roles[wrap(line, k)] = k == first || k == end ? LINE_END : DROPPED;
            true_line(line, first, end);
        }
}

static void thin_out(edge *line) {
    polygon *shape = &line->cleaned;
    polygon_clear(shape);
    for (int i = 0, last = 0; i < line->count; i++) {
        bool due =
            !shape->point_count || distance(at(line, i), at(line, last)) >= KEPT_STEP - 0.5f ||
            fabsf(turn_between(chord(line, last, last + 1), chord(line, i, i + 1))) > KEPT_TURN;
        if (line->roles[i] == DROPPED || (line->roles[i] == ORDINARY && !due))
            continue;
        (shape->point_count ? polygon_line : polygon_move)(shape, at(line, i));
        last = i;
    }
}

void trace_ring(buffer *path, const point *points, int count, float letter, float blur) {
    edge *line = calloc(1, sizeof *line);
    point *scratch = calloc(MAX_POINTS, sizeof *scratch);
    buffer traced = {.failed = !line || !scratch};
    float scale = WORKING_HEIGHT / letter;
    if (line && scratch) {
        line->reach = clamp_int(nearest_int(1.1f * blur * scale + 1), 3, 9);
        line->noise = clamp(0.25f + 0.09f * blur * scale, 0.35f, 0.9f);
        resample(line, points, count, scale);
        sharpen_corners(line, scratch);
        smooth(line, scratch);
        straighten_lines(line);
        thin_out(line);
        path_add_fitted(&traced, &line->cleaned, 0.4f + 0.7f * line->noise, 0.75f * CORNER_TURN);
        path_transform(&traced, affine_scaling(1 / scale, (point){0, 0}));
    }
    buffer_append(path, traced.data, traced.size);
    path->failed |= traced.failed;
    buffer_release(&traced);
    free(line);
    free(scratch);
}
