/* Blackletter: a glyph's ductus, with its curves broken into uprights and slopes, is written with a
 * broad nib, and its stems get lozenges at their ends. */
#include "effects/nibs.h"

#include "outline/overlap.h"

static const float NIB_ANGLE = 40 * DEGREE, NIB_EDGE = 0.2f; /* the latter, of a stem */
static const float SLOPE = 36 * DEGREE; /* of a broken curve's top and bottom */
static const float UPRIGHT_SINE = 0.88f, LEVEL_SINE = 0.12f;
enum { MOST_RUNS = 24, SHORTEST_RUN = 4, SHORTEST_BAR = 14 }; /* the last two, in discs */

static const float LOWEST_FLAG = 100; /* a rising stroke that ends higher gets a flag, as on r */
static const float KINK = 15;         /* an upright run that strays so far from its chord is two */

typedef enum { UPRIGHT, RISING, FALLING, LEVEL } bearing;

/* A stretch of a path that becomes one straight stroke. */
typedef struct {
    int first, count;
    bearing way;
} run;

typedef struct {
    point through, along;
} line;

static bearing bearing_at(const pen_path *path, int index) {
    point way = path_direction(path, index, 2);
    point far = path_direction(path, index, SHORTEST_BAR / 2);
    point before = path_direction(path, index - SHORTEST_BAR / 2, 1),
          after = path_direction(path, index + SHORTEST_BAR / 2, 1);
    if (fabsf(way.y) > UPRIGHT_SINE)
        return UPRIGHT;
    if (fabsf(way.y) < LEVEL_SINE && fabsf(far.y) < LEVEL_SINE &&
        lesser(fabsf(before.y), fabsf(after.y)) < LEVEL_SINE / 2)
        return LEVEL;
    return way.x * way.y > 0 ? RISING : FALLING;
}

/* A run too short to be a stroke goes to the one before it. */
static int find_runs(const pen_path *path, run runs[MOST_RUNS]) {
    int count = 0, start = 0;
    while (path->closed && start < path->count &&
           bearing_at(path, start) == bearing_at(path, start - 1))
        start++;
    for (int i = start, length; i < start + path->count; i += length) {
        bearing way = bearing_at(path, i);
        for (length = 1; i + length < start + path->count && bearing_at(path, i + length) == way;)
            length++;
        run *last = count ? &runs[count - 1] : NULL;
        if (last && last->count < SHORTEST_RUN)
            *last = (run){last->first, last->count + length, way};
        else if (last && (length < SHORTEST_RUN || way == last->way || count == MOST_RUNS))
            last->count += length;
        else
            runs[count++] = (run){i, length, way};
    }
    return count;
}

/* The disc of a run that lies furthest from its chord, if that is a kink; else 0. */
static int kink_in(const pen_path *path, run stretch) {
    point from = path_disc(path, stretch.first).at,
          to = path_disc(path, stretch.first + stretch.count).at;
    float furthest = KINK;
    int found = 0;
    for (int i = SHORTEST_RUN; i <= stretch.count - SHORTEST_RUN; i++) {
        float off = distance_to_edge(path_disc(path, stretch.first + i).at, from, to);
        if (off > furthest)
            furthest = off, found = i;
    }
    return found;
}

/* Parts the two sides of V, and the arm of Y from its stem. */
static int split_kinks(const pen_path *path, run runs[MOST_RUNS], int count) {
    for (int r = 0, at; r < count; r++)
        while (count < MOST_RUNS && (at = kink_in(path, runs[r]))) {
            memmove(runs + r + 1, runs + r, (count++ - r) * sizeof *runs);
            runs[r].count = at;
            runs[r + 1].first += at;
            runs[r + 1].count -= at;
        }
    return count;
}

/* A long, straight diagonal keeps its own slope. */
static line line_of(const pen_path *path, run stretch) {
    point from = path_disc(path, stretch.first).at,
          to = path_disc(path, stretch.first + stretch.count).at, middle = {0, 0};
    for (int i = 0; i <= stretch.count; i++)
        middle = plus(middle,
                      times(path_disc(path, stretch.first + i).at, 1 / (float)(stretch.count + 1)));
    point chord = unit(minus(to, from));
    bool straight = distance_to_edge(middle, from, to) < 0.035f * distance(from, to) &&
                    stretch.count > SHORTEST_BAR;
    if (straight && fabsf(chord.x) > 0.14f && stretch.way != LEVEL)
        return (line){middle, chord};
    const point ways[] = {{0, 1}, at_angle(SLOPE), at_angle(-SLOPE), {1, 0}};
    return (line){middle, ways[stretch.way]};
}

static point foot_on(line on, point at) {
    return plus(on.through, times(on.along, dot(minus(at, on.through), on.along)));
}

/* Where two strokes meet, unless that is far from where the path turns. */
static point corner_of(line a, line b, point turn, float reach) {
    point met = plus(a.through, times(a.along, cross(minus(b.through, a.through), b.along) /
                                                   cross(a.along, b.along)));
    return distance(met, turn) < reach ? met : between(foot_on(a, turn), foot_on(b, turn), 0.5f);
}

/* The nib's four corners run clockwise; those that lead are moved to the stroke's end. */
static bool add_stroke(polygon *ink, point from, point to, float stem) {
    point along = at_angle(NIB_ANGLE), across = to_the_right(along), way = minus(to, from);
    float edge = NIB_EDGE * stem, length = (stem - edge * along.y) / along.x;
    point corners[4];
    for (int k = 0; k < 4; k++)
        corners[k] = plus(times(along, length * (k == 1 || k == 2 ? 0.5f : -0.5f)),
                          times(across, edge * (k < 2 ? -0.5f : 0.5f)));
    for (int k = 0; k < 4; k++) {
        point start = cross(minus(corners[(k + 1) % 4], corners[k]), way) > 0 ? to : from;
        (k ? polygon_line : polygon_move)(ink, plus(start, corners[k]));
        polygon_line(ink, plus(start, corners[(k + 1) % 4]));
    }
    return ink->contour_count < MAX_CONTOURS - 1 || polygon_remove_overlaps(ink);
}

/* A stem's foot turns right and its head comes in from the left. Returns where the stem now ends.
 */
static point add_lozenge(polygon *ink, point end, point other_end, float stem) {
    float up = end.y > other_end.y ? 1 : -1;
    point slide = times(at_angle(NIB_ANGLE - PI / 2), up * stem),
          inner = {end.x, end.y - up * 0.22f * stem};
    add_stroke(ink, minus(inner, times(slide, 0.55f)), plus(inner, times(slide, 0.12f)), stem);
    return inner;
}

/* `leftmost` moves to the middle of any tall stem that lies further left. */
static bool write_path(polygon *ink, const pen_path *path, float stem, point *leftmost) {
    run runs[MOST_RUNS];
    line lines[MOST_RUNS];
    point corners[MOST_RUNS + 1] = {0};
    int count = split_kinks(path, runs, find_runs(path, runs));
    if (count < 1)
        return true;
    for (int r = 0; r < count; r++)
        lines[r] = line_of(path, runs[r]);
    for (int r = 0; r <= count; r++) {
        point turn = path_disc(path, r < count ? runs[r].first : runs[0].first + path->count).at;
        if (path->closed || (r > 0 && r < count)) {
            corners[r] = corner_of(lines[(r + count - 1) % count], lines[r % count], turn, stem);
            continue;
        }
        corners[r] = path->junctions[r > 0] < 0 ? foot_on(lines[r - (r > 0)], turn) : turn;
    }
    for (int end = 0; end < 2 && !path->closed; end++) {
        int r = end * (count - 1);
        point tip = corners[r + end], root = corners[r + !end];
        if (path->junctions[end] < 0 && runs[r].way == UPRIGHT && runs[r].count > SHORTEST_BAR)
            corners[r + end] = add_lozenge(ink, tip, root, stem);
        else if (path->junctions[end] < 0 && runs[r].way == RISING &&
                 tip.y > greater(root.y, LOWEST_FLAG) && runs[r].count < 2 * SHORTEST_BAR)
            add_stroke(ink, tip, plus(tip, times(at_angle(-SLOPE), 0.6f * stem)), stem);
    }
    bool ok = true;
    for (int r = 0; r < count; r++) {
        point way = minus(corners[r + 1], corners[r]),
              middle = between(corners[r], corners[r + 1], 0.5f);
        if (fabsf(way.y) > 2.5f * stem && fabsf(way.x) < 0.1f * stem && middle.x < leftmost->x)
            *leftmost = middle;
        ok = ok && add_stroke(ink, corners[r], corners[r + 1], stem);
    }
    return ok;
}

void write_textura_dot(polygon *ink, point middle, float stem) {
    point slide = times(at_angle(NIB_ANGLE - PI / 2), 0.36f * stem);
    add_stroke(ink, minus(middle, slide), plus(middle, slide), 0.85f * stem);
}

bool write_unbroken(polygon *ink, const ductus *paths, float stem) {
    bool ok = true;
    for (const pen_path *path = paths->paths; path < paths->paths + paths->count; path++)
        for (int i = 0; ok && i < path->count - !path->closed; i += 2 * SHORTEST_RUN)
            ok = add_stroke(ink, path->discs[i].at, path_disc(path, i + 2 * SHORTEST_RUN).at, stem);
    return ok;
}

bool write_textura(polygon *ink, const ductus *paths, float stem, bool thorn) {
    point leftmost = {INFINITY, 0};
    float left = INFINITY;
    for (const pen_path *path = paths->paths; path < paths->paths + paths->count; path++) {
        if (path->count > 1 && !write_path(ink, path, stem, &leftmost))
            return false;
        for (int i = 0; i < path->count; i++)
            left = lesser(left, path->discs[i].at.x);
    }
    if (thorn && leftmost.x < left + stem / 2)
        write_textura_dot(ink, (point){leftmost.x - 0.5f * stem, leftmost.y}, 0.65f * stem);
    return true;
}
