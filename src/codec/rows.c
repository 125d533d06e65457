#include "codec/rows.h"

enum { FIRST_AXIS = 1, FIRST_RELATIVE = 5, RELATIVE_STEPS = 45, FREE_MARGIN = 96 };
static const float ANGLE_STEP = 2 * DEGREE, TENSION_STEP = 0.02f;
static const float ON_AXIS = 2 * DEGREE, SMOOTH_JOIN = 6 * DEGREE;
static const point AXES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static int angle_class(point direction, point chord) {
    for (int axis = 0; axis < COUNT_OF(AXES); axis++)
        if (dot(direction, AXES[axis]) > cosf(ON_AXIS))
            return FIRST_AXIS + axis;
    int steps = nearest_int(turn_between(chord, direction) / ANGLE_STEP);
    return FIRST_RELATIVE + RELATIVE_STEPS + clamp_int(steps, -RELATIVE_STEPS, RELATIVE_STEPS);
}

static point class_direction(int class, point chord, point heading) {
    if (class == ANGLE_SMOOTH)
        return heading.x || heading.y ? heading : unit(chord);
    if (class < FIRST_RELATIVE)
        return AXES[class - FIRST_AXIS];
    return at_angle(angle_of(chord) +
                    (float)(class - FIRST_RELATIVE - RELATIVE_STEPS) * ANGLE_STEP);
}

cubic row_segment(const row *source, point from, point *heading) {
    const uint16_t *f = source->field;
    point to = row_point(source), chord = minus(to, from);
    if (!is_curve(f[FIELD_COMMAND])) {
        *heading = unit(chord);
        return (cubic){{from, from, to, to}};
    }
    float step = TENSION_STEP * magnitude(chord);
    point leaving = class_direction(f[FIELD_ANGLE_OUT], chord, *heading);
    *heading = class_direction(f[FIELD_ANGLE_IN], chord, (point){0, 0});
    return (cubic){{from, plus(from, times(leaving, step * (float)f[FIELD_TENSION_OUT])),
                    minus(to, times(*heading, step * (float)f[FIELD_TENSION_IN])), to}};
}

void rows_decode(glyph *decoded, const row *rows, int count) {
    node nodes[MAX_ROWS];
    int node_count = 0;
    point heading = {0, 0};
    outline_clear(&decoded->shape);
    for (const row *r = rows; r < rows + count; r++) {
        command which = r->field[FIELD_COMMAND];
        if (which == MOVE) {
            nodes[0] = corner_node(row_point(r));
            node_count = 1;
            heading = (point){0, 0};
        } else if (node_count) {
            node *from = &nodes[node_count - 1];
            cubic segment = row_segment(r, from->at, &heading);
            from->out = segment.p[1];
            from->curved = is_curve(which);
            if (is_closing(which)) {
                nodes[0].in = segment.p[2];
                outline_add_contour(&decoded->shape, nodes, node_count);
                node_count = 0;
            } else {
                nodes[node_count++] = (node){segment.p[2], segment.p[3], segment.p[3], false};
            }
        }
    }
    box bounds = outline_node_bounds(&decoded->shape);
    point bearings = minus(row_point(&rows[count - 1]), (point){BEARING_ORIGIN, BEARING_ORIGIN});
    outline_shift(&decoded->shape, (point){bearings.x - bounds.low.x, -GRID_BASELINE});
    decoded->advance = bearings.x + box_size(bounds).x + bearings.y;
}

/* False if the rows are full or the point is off the grid. */
static bool add_row(glyph_rows *encoded, command which, point at) {
    if (encoded->count == MAX_ROWS ||
        !(at.x > -0.5f && at.x < GRID - 1 && at.y > -0.5f && at.y < GRID - 1))
        return false;
    encoded->rows[encoded->count++] = (row){{which, nearest_int(at.x), nearest_int(at.y)}};
    return true;
}

static int tension_class(point handle, point anchor, float chord) {
    float tension = distance(handle, anchor) / (chord + 1e-6f) / TENSION_STEP;
    return nearest_int(lesser(tension, TENSION_CLASSES - 1));
}

static bool encode_contour(glyph_rows *encoded, const outline *shape, contour ring, int start) {
    if (!add_row(encoded, MOVE, shape->nodes[start].at))
        return false;
    for (int k = 0, i = start; k < ring.count; k++, i = contour_next(ring, i)) {
        cubic segment = outline_segment(shape, ring, i);
        bool curved = shape->nodes[i].curved, last = k == ring.count - 1;
        if (!add_row(encoded, (last ? CLOSE_LINE : LINE) + curved, segment.p[3]))
            return false;
        if (!curved)
            continue;
        row *added = &encoded->rows[encoded->count - 1];
        point chord = minus(row_point(added), row_point(added - 1));
        point leaving = outline_leaving(shape, ring, i);
        bool smooth = k > 0 && dot(leaving, outline_arriving(shape, ring, i)) > cosf(SMOOTH_JOIN);
        float length = distance(segment.p[0], segment.p[3]);
        added->field[FIELD_ANGLE_OUT] = smooth ? ANGLE_SMOOTH : angle_class(leaving, chord);
        added->field[FIELD_ANGLE_IN] =
            angle_class(outline_arriving(shape, ring, contour_next(ring, i)), chord);
        added->field[FIELD_TENSION_OUT] = tension_class(segment.p[1], segment.p[0], length);
        added->field[FIELD_TENSION_IN] = tension_class(segment.p[2], segment.p[3], length);
    }
    return true;
}

/* Contours start at, and follow the order of, their least rank: low first, then left. The tilt
 * breaks the ties that flat edges and overshoots would make. */
static float rank(point at) {
    return 0.35f * at.x + at.y;
}

static int canonical_start(const outline *shape, contour ring) {
    int start = ring.first;
    for (int i = ring.first; i < ring.first + ring.count; i++)
        if (rank(shape->nodes[i].at) < rank(shape->nodes[start].at))
            start = i;
    return start;
}

/* Canonical unless `random` is given. */
static bool encode(glyph_rows *encoded, const glyph *source, random_stream *random) {
    outline shape = source->shape;
    box bounds = outline_node_bounds(&shape);
    float margin = random ? (float)random_below(random, FREE_MARGIN) : 0;
    bool reversed = random && random_below(random, 2);
    outline_shift(&shape, (point){margin - bounds.low.x, GRID_BASELINE});
    encoded->count = 0;
    if (!is_drawn(source) ||
        (!random &&
         !add_row(encoded, HEADER, (point){box_size(bounds).x, bounds.high.y + GRID_BASELINE})))
        return false;
    float ranks[MAX_CONTOURS] = {0};
    for (int c = 0; c < shape.contour_count; c++)
        ranks[c] = rank(shape.nodes[canonical_start(&shape, shape.contours[c])].at);
    for (int done = 0; done < shape.contour_count; done++) {
        int next = 0;
        for (int c = 1; c < shape.contour_count; c++)
            next = ranks[c] < ranks[next] ? c : next;
        ranks[next] = INFINITY;
        contour ring = shape.contours[next];
        if (reversed)
            outline_reverse_contour(&shape, ring);
        int start =
            random ? ring.first + random_below(random, ring.count) : canonical_start(&shape, ring);
        if (ring.count < 2 || !encode_contour(encoded, &shape, ring, start))
            return false;
    }
    return add_row(
        encoded, END,
        (point){BEARING_ORIGIN + bounds.low.x, BEARING_ORIGIN + source->advance - bounds.high.x});
}

bool rows_encode(glyph_rows *encoded, const glyph *source) {
    return encode(encoded, source, NULL);
}

bool rows_encode_freely(glyph_rows *encoded, const glyph *source, random_stream *random) {
    return encode(encoded, source, random);
}

bool rows_encode_begun(glyph_rows *encoded, const outline *shape, bool last_is_open) {
    encoded->count = 0;
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++)
        if (!encode_contour(encoded, shape, *ring, ring->first))
            return false;
    encoded->count -= last_is_open && encoded->count; /* the segment back to its start */
    return true;
}
