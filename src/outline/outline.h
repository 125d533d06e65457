/* A glyph's shape as closed contours of lines and cubics. Outer contours run clockwise. */
#pragma once

#include "outline/point.h"

enum { MAX_NODES = 192, MAX_CONTOURS = 48 };

/* An on-curve point and its two handles. A handle that belongs to a line lies on the point. */
typedef struct {
    point in, at, out;
    bool curved; /* the segment that leaves this node */
} node;

/* A run of nodes, or of a polygon's points. */
typedef struct {
    int first, count;
} contour;

typedef struct {
    int node_count, contour_count;
    contour contours[MAX_CONTOURS];
    node nodes[MAX_NODES];
} outline;

static inline int contour_next(contour ring, int index) {
    return index + 1 < ring.first + ring.count ? index + 1 : ring.first;
}

static inline int contour_previous(contour ring, int index) {
    return (index > ring.first ? index : ring.first + ring.count) - 1;
}

static inline node corner_node(point at) {
    return (node){at, at, at, false};
}

static inline void node_move(node *moved, point by) {
    *moved = (node){plus(moved->in, by), plus(moved->at, by), plus(moved->out, by), moved->curved};
}

static inline void outline_clear(outline *shape) {
    shape->node_count = shape->contour_count = 0;
}

/* False, with nothing added, when the outline is full. */
bool outline_add_contour(outline *shape, const node *nodes, int count);
bool outline_append(outline *shape, const outline *other);

/* The segment that leaves a node, and the unit directions in which the contour meets it. */
cubic outline_segment(const outline *shape, contour ring, int index);
point outline_leaving(const outline *shape, contour ring, int index);
point outline_arriving(const outline *shape, contour ring, int index);

/* A mirroring transform also reverses the contours, so that ink stays on their right. */
void outline_transform(outline *shape, const transform *by);
void outline_shift(outline *shape, point by);
void outline_reverse_contour(outline *shape, contour ring);

/* The box around the nodes, which is the ink's where the nodes include the extrema. */
box outline_node_bounds(const outline *shape);
box outline_contour_bounds(const outline *shape, contour ring);
