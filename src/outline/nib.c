#include "outline/nib.h"

#include "outline/split.h"

static const float QUARTER_HANDLE = 0.5523f; /* of a circle's radius */
static const float CORNER_COSINE = 0.95f;

/* Gives two nodes the handles of the roundest curve that has these directions at its ends. */
static void join_smoothly(node *from, point leaving, node *to, point arriving) {
    point chord = minus(to->at, from->at);
    float sine = cross(leaving, arriving), out = 0.38f * magnitude(chord), in = out;
    if (fabsf(sine) > 0.05f && cross(chord, arriving) / sine > 0 &&
        cross(leaving, chord) / sine > 0) {
        float turn = fabsf(turn_between(leaving, arriving));
        float share = 4.f / 3 * tanf(turn / 4) / tanf(turn / 2);
        out = share * cross(chord, arriving) / sine;
        in = share * cross(leaving, chord) / sine;
    }
    from->out = plus(from->at, times(leaving, out));
    from->curved = true;
    to->in = minus(to->at, times(arriving, in));
}

void draw_stroke(outline *shape, nib pen, const knot *knots, int count) {
    node ring[2 * MOST_KNOTS];
    node *back = ring + 2 * (ptrdiff_t)count - 1; /* the right side, counted from the start */
    for (int i = 0; i < count; i++) {
        point along = unit(knots[i].direction);
        float half =
            knots[i].weight * (pen.level + (pen.upright - pen.level) * along.y * along.y) / 2;
        point side =
            knots[i].cut_level ? (point){half / along.y, 0} : times(to_the_right(along), half);
        ring[i] = corner_node(minus(knots[i].at, side));
        back[-i] = corner_node(plus(knots[i].at, side));
        if (i == 0 || knots[i - 1].straight)
            continue;
        point before = unit(knots[i - 1].direction);
        join_smoothly(&ring[i - 1], before, &ring[i], along);
        join_smoothly(&back[-i], times(along, -1), &back[1 - i], times(before, -1));
    }
    outline_add_contour(shape, ring, 2 * count);
}

void draw_line(outline *shape, point from, point to, float thickness) {
    point along = minus(to, from);
    draw_stroke(shape, (nib){thickness, thickness},
                (knot[]){{from, along, 1, true}, {to, along, 1}}, 2);
}

void draw_polygon(outline *shape, const point *corners, int count) {
    node ring[MAX_NODES];
    for (int i = 0; i < count; i++)
        ring[i] = corner_node(corners[i]);
    outline_add_contour(shape, ring, count);
}

void draw_rectangle(outline *shape, box bounds) {
    point low = bounds.low, high = bounds.high;
    draw_polygon(shape, (point[]){low, {low.x, high.y}, high, {high.x, low.y}}, 4);
}

void draw_oval(outline *shape, box bounds) {
    point middle = box_middle(bounds), radii = times(box_size(bounds), 0.5f), way = {-1, 0};
    node ring[4];
    for (int i = 0; i < 4; i++, way = to_the_right(way)) {
        point at = plus(middle, (point){way.x * radii.x, way.y * radii.y});
        point handle = times((point){way.y * radii.x, -way.x * radii.y}, QUARTER_HANDLE);
        ring[i] = (node){minus(at, handle), at, plus(at, handle), true};
    }
    outline_add_contour(shape, ring, 4);
}

void draw_ring(outline *shape, box bounds, nib pen) {
    point wall = {pen.upright, pen.level};
    draw_oval(shape, bounds);
    draw_oval(shape, (box){plus(bounds.low, wall), minus(bounds.high, wall)});
    outline_reverse_contour(shape, shape->contours[shape->contour_count - 1]);
}

static bool is_outer_corner(const outline *shape, contour ring, int index) {
    point before = outline_arriving(shape, ring, index),
          after = outline_leaving(shape, ring, index);
    return cross(before, after) < 0 && dot(before, after) < CORNER_COSINE;
}

/* The segment that leaves a node, less what the rounding of its two ends takes. */
static cubic shortened(const outline *shape, contour ring, int index, float radius) {
    cubic whole = outline_segment(shape, ring, index);
    float share = lesser(radius / (distance(whole.p[0], whole.p[3]) + 1e-3f), 0.495f);
    float from = is_outer_corner(shape, ring, index) ? share : 0;
    float to = is_outer_corner(shape, ring, contour_next(ring, index)) ? 1 - share : 1;
    if (shape->nodes[index].curved)
        return cubic_part(&whole, from, to);
    point start = between(whole.p[0], whole.p[3], from), end = between(whole.p[0], whole.p[3], to);
    return (cubic){{start, start, end, end}};
}

static point end_direction(const cubic *segment, bool curved, float t) {
    return unit(curved ? cubic_velocity(segment, t) : minus(segment->p[3], segment->p[0]));
}

void round_corners(outline *shape, float radius) {
    outline rounded = {0};
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++) {
        node nodes[2 * MAX_NODES];
        int count = 0;
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            int previous = contour_previous(*ring, i);
            cubic before = shortened(shape, *ring, previous, radius),
                  after = shortened(shape, *ring, i, radius);
            nodes[count++] = (node){before.p[2], after.p[0], after.p[1], shape->nodes[i].curved};
            if (!is_outer_corner(shape, *ring, i))
                continue;
            nodes[count] = nodes[count - 1];
            nodes[count - 1].at = before.p[3];
            join_smoothly(&nodes[count - 1],
                          end_direction(&before, shape->nodes[previous].curved, 1), &nodes[count],
                          end_direction(&after, shape->nodes[i].curved, 0));
            count++;
        }
        if (!outline_add_contour(&rounded, nodes, count))
            return;
    }
    *shape = rounded;
}
