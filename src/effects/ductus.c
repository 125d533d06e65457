#include "effects/ductus.h"

/* Within this many radii of a junction, the medial axis is pulled off the middle of its stroke. */
static const float JUNCTION_REACH = 1.5f;
static const float ONWARD_COSINE = 0.72f; /* paths that turn less than this are one stroke */

/* Keeps the discs PATH_STEP apart on the way to `to`. */
static void extend(pen_path *path, disc to) {
    if (!path->count)
        path->discs[path->count++] = to;
    while (path->count < PATH_POINTS) {
        disc last = path->discs[path->count - 1];
        float share = PATH_STEP / distance(last.at, to.at);
        if (share > 1)
            break;
        path->discs[path->count++] =
            (disc){between(last.at, to.at, share), last.radius + (to.radius - last.radius) * share};
    }
}

static void reverse(pen_path *path) {
    for (int i = 0, j = path->count - 1; i < j; i++, j--) {
        disc held = path->discs[i];
        path->discs[i] = path->discs[j];
        path->discs[j] = held;
    }
    int start = path->junctions[0];
    path->junctions[0] = path->junctions[1];
    path->junctions[1] = start;
}

static bool is_near_junction(const medial_axis *axis, int junction, disc circle) {
    return junction >= 0 && distance(circle.at, axis->nodes[junction].circle.at) <
                                JUNCTION_REACH * axis->nodes[junction].circle.radius;
}

/* In a stroke's tip the discs shrink fast, and the axis hooks into whichever corner is sharper. */
static bool is_in_tip(const medial_axis *axis, const int *here, const int *other_end) {
    disc tip = axis->nodes[*here].circle, inner = tip;
    while (here != other_end && distance(tip.at, inner.at) < 2 * PATH_STEP) {
        here += here < other_end ? 1 : -1;
        inner = axis->nodes[*here].circle;
    }
    return inner.radius - tip.radius > 0.22f * distance(tip.at, inner.at);
}

static bool stand_apart(const medial_axis *axis, int junction, int other) {
    disc a = axis->nodes[junction].circle, b = axis->nodes[other].circle;
    return distance(a.at, b.at) > greater(a.radius, b.radius);
}

/* Adds a branch, less its parts near junctions. Nothing is left of one that links the two junctions
 * of a crossing, and `same` then makes them one. */
static void add_branch(ductus *found, const medial_axis *axis, const int *nodes, int count,
                       int *same) {
    pen_path *path = &found->paths[found->count];
    *path = (pen_path){.closed = axis->nodes[nodes[0]].link_count == 2};
    for (int end = 0; end < 2; end++) {
        int at = nodes[end ? count - 1 : 0];
        path->junctions[end] = axis->nodes[at].link_count == MOST_LINKS ? at : -1;
    }
    int first = 0, last = count - 1;
    while (first < last &&
           is_near_junction(axis, path->junctions[0], axis->nodes[nodes[first]].circle))
        first++;
    while (first < last &&
           is_near_junction(axis, path->junctions[1], axis->nodes[nodes[last]].circle))
        last--;
    while (first < last && path->junctions[0] < 0 && is_in_tip(axis, nodes + first, nodes + last))
        first++;
    while (first < last && path->junctions[1] < 0 && is_in_tip(axis, nodes + last, nodes + first))
        last--;
    for (int i = first; i <= last; i++)
        extend(path, axis->nodes[nodes[i]].circle);
    int kept = path->junctions[0], lost = path->junctions[1];
    if (path->count > 1 || kept < 0 || lost < 0 ||
        (found->short_bars && stand_apart(axis, kept, lost))) {
        found->count++;
        return;
    }
    for (int i = 0, old = same[lost]; i < axis->count; i++)
        same[i] = same[i] == old ? same[kept] : same[i];
}

static bool find_branches(ductus *found, const medial_axis *axis, int *same) {
    bool passed[MOST_DISCS] = {0};
    for (int loops = 0; loops < 2; loops++) /* rings without an end or a junction come last */
        for (int i = 0; i < axis->count; i++) {
            const medial_node *from = &axis->nodes[i];
            for (int k = 0; k < from->link_count && (from->link_count == 2) == loops; k++) {
                if (passed[from->links[k]] || (loops && passed[i]))
                    continue;
                if (found->count == MOST_PATHS)
                    return false;
                int nodes[MOST_DISCS + 1],
                    count = medial_axis_follow(axis, i, from->links[k], nodes);
                for (int n = 0; n < count - 1; n++)
                    passed[nodes[n]] |= axis->nodes[nodes[n]].link_count == 2;
                if (count > 2 || i < nodes[1])
                    add_branch(found, axis, nodes, count, same);
                passed[nodes[count - 1]] |= axis->nodes[nodes[count - 1]].link_count == 1;
                passed[i] |= from->link_count == 1;
            }
        }
    return true;
}

/* A path's start (even) or end (odd), as if the pen were running out of it. */
typedef struct {
    point at, heading;
    int junction;
} path_end;

static path_end end_of(const ductus *found, int which, const medial_axis *axis) {
    const pen_path *path = &found->paths[which / 2];
    int index = which % 2 ? path->count - 1 : 0, junction = path->junctions[which % 2];
    point at = path->discs[index].at,
          heading = times(path_direction(path, index, 3), which % 2 ? 1 : -1);
    if (path->count < 3 && junction >= 0)
        heading = unit(minus(axis->nodes[junction].circle.at, at));
    return (path_end){at, heading, junction};
}

/* Carries a path on along a curve that arrives at `to` against `heading`. */
static void bridge(pen_path *path, point leaving, disc to, point heading) {
    enum { STEPS = 8 };
    disc from = path->discs[path->count - 1];
    float handle = distance(from.at, to.at) / 3;
    cubic curve = {{from.at, plus(from.at, times(leaving, handle)),
                    plus(to.at, times(heading, handle)), to.at}};
    for (int i = 1; i <= STEPS; i++) {
        float t = (float)i / STEPS;
        extend(path, (disc){cubic_at(&curve, t), from.radius + (to.radius - from.radius) * t});
    }
}

/* Joins the two ends that meet most nearly head on; false if no two do. */
static bool join_onward(ductus *found, const medial_axis *axis, const int *same) {
    int first = -1, second = -1;
    float straightest = ONWARD_COSINE;
    for (int a = 0; a < 2 * found->count; a++)
        for (int b = a + 1; b < 2 * found->count; b++) {
            path_end x = end_of(found, a, axis), y = end_of(found, b, axis);
            point gap = unit(minus(y.at, x.at));
            float cosine = lesser(-dot(x.heading, y.heading),
                                  lesser(dot(gap, x.heading), -dot(gap, y.heading)));
            if (x.junction >= 0 && y.junction >= 0 && same[x.junction] == same[y.junction] &&
                cosine > straightest)
                straightest = cosine, first = a, second = b;
        }
    if (first < 0)
        return false;
    path_end x = end_of(found, first, axis), y = end_of(found, second, axis);
    pen_path *head = &found->paths[first / 2], *tail = &found->paths[second / 2];
    if (first % 2 == 0)
        reverse(head);
    if (second % 2 && head != tail)
        reverse(tail);
    bridge(head, x.heading, tail->discs[0], y.heading);
    if (head == tail) {
        head->closed = true;
        head->junctions[0] = head->junctions[1] = -1;
        return true;
    }
    for (int i = 0; i < tail->count; i++)
        extend(head, tail->discs[i]);
    head->junctions[1] = tail->junctions[1];
    *tail = found->paths[--found->count];
    return true;
}

/* The middle of a junction, or the nearest point there of a stroke that runs through it. */
static point landing(const ductus *found, const medial_axis *axis, const int *same, path_end end) {
    point sum = {0, 0};
    float count = 0, radius = axis->nodes[end.junction].circle.radius;
    for (int i = 0; i < axis->count; i++)
        if (same[i] == same[end.junction]) {
            sum = plus(sum, axis->nodes[i].circle.at);
            count++;
        }
    point centre = times(sum, 1 / count), nearest = centre;
    for (const pen_path *p = found->paths; p < found->paths + found->count; p++)
        for (int i = !p->closed; i < p->count - !p->closed; i++)
            if (distance(p->discs[i].at, centre) < radius) {
                radius = distance(p->discs[i].at, centre);
                nearest = p->discs[i].at;
            }
    return nearest;
}

static void land_ends(ductus *found, const medial_axis *axis, const int *same) {
    point goals[2 * MOST_PATHS];
    for (int e = 0; e < 2 * found->count; e++)
        if (found->paths[e / 2].junctions[e % 2] >= 0)
            goals[e] = landing(found, axis, same, end_of(found, e, axis));
    for (int e = 0; e < 2 * found->count; e++) {
        pen_path *path = &found->paths[e / 2];
        reverse(path); /* so the start comes first, and then the end */
        if (path->junctions[1] < 0 || path->count == PATH_POINTS)
            continue;
        disc goal = {goals[e], path->discs[path->count - 1].radius};
        extend(path, goal);
        path->discs[min_int(path->count, PATH_POINTS - 1)] = goal;
        path->count += path->count < PATH_POINTS;
    }
}

bool ductus_find(ductus *found, const polygon *shape, float pen, bool short_bars) {
    medial_axis axis;
    int same[MOST_DISCS];
    found->count = 0;
    found->short_bars = short_bars;
    if (!medial_axis_find(&axis, shape, clamp(pen / 3, 3, 7)))
        return false;
    for (int i = 0; i < MOST_DISCS; i++)
        same[i] = i;
    if (!find_branches(found, &axis, same))
        return false;
    while (join_onward(found, &axis, same))
        continue;
    land_ends(found, &axis, same);
    for (int p = 0; p < found->count; p++)
        if (found->paths[p].count == PATH_POINTS)
            return false;
    return found->count > 0;
}
