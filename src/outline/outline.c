#include "outline/outline.h"

bool outline_add_contour(outline *shape, const node *nodes, int count) {
    if (shape->contour_count == MAX_CONTOURS || shape->node_count + count > MAX_NODES)
        return false;
    shape->contours[shape->contour_count++] = (contour){shape->node_count, count};
    memcpy(shape->nodes + shape->node_count, nodes, count * sizeof *nodes);
    shape->node_count += count;
    return true;
}

bool outline_append(outline *shape, const outline *other) {
    if (shape->contour_count + other->contour_count > MAX_CONTOURS ||
        shape->node_count + other->node_count > MAX_NODES)
        return false;
    for (int c = 0; c < other->contour_count; c++)
        outline_add_contour(shape, other->nodes + other->contours[c].first,
                            other->contours[c].count);
    return true;
}

cubic outline_segment(const outline *shape, contour ring, int index) {
    const node *from = &shape->nodes[index], *to = &shape->nodes[contour_next(ring, index)];
    return (cubic){{from->at, from->out, to->in, to->at}};
}

/* Towards the first of three control points that does not lie on `from`. */
static point direction_towards(point from, point first, point second, point third) {
    const float apart = 1e-3f;
    point target = distance(from, first) > apart    ? first
                   : distance(from, second) > apart ? second
                                                    : third;
    return unit(minus(target, from));
}

point outline_leaving(const outline *shape, contour ring, int index) {
    cubic c = outline_segment(shape, ring, index);
    return direction_towards(c.p[0], c.p[1], c.p[2], c.p[3]);
}

point outline_arriving(const outline *shape, contour ring, int index) {
    cubic c = outline_segment(shape, ring, contour_previous(ring, index));
    return times(direction_towards(c.p[3], c.p[2], c.p[1], c.p[0]), -1);
}

void outline_reverse_contour(outline *shape, contour ring) {
    node reversed[MAX_NODES];
    for (int i = 0; i < ring.count; i++) {
        int source = ring.first + ring.count - 1 - i;
        const node *old = &shape->nodes[source];
        reversed[i] =
            (node){old->out, old->at, old->in, shape->nodes[contour_previous(ring, source)].curved};
    }
    memcpy(shape->nodes + ring.first, reversed, ring.count * sizeof *reversed);
}

void outline_transform(outline *shape, const transform *by) {
    for (node *n = shape->nodes; n < shape->nodes + shape->node_count; n++)
        *n = (node){transformed(n->in, by), transformed(n->at, by), transformed(n->out, by),
                    n->curved};
    for (int c = 0; c < shape->contour_count && by->xx * by->yy < 0; c++)
        outline_reverse_contour(shape, shape->contours[c]);
}

void outline_shift(outline *shape, point by) {
    outline_transform(shape, &(transform){1, 0, 1, by});
}

box outline_contour_bounds(const outline *shape, contour ring) {
    box bounds = EMPTY_BOX;
    for (int i = ring.first; i < ring.first + ring.count; i++)
        bounds = box_with(bounds, shape->nodes[i].at);
    return bounds;
}

box outline_node_bounds(const outline *shape) {
    return outline_contour_bounds(shape, (contour){0, shape->node_count});
}
