/* The medial axis of a shape: the centres of the largest discs that fit in its ink, as a graph. */
#pragma once

#include "outline/polygon.h"

enum { MOST_DISCS = 2048, MOST_LINKS = 3 };

typedef struct {
    point at;
    float radius;
} disc;

typedef struct {
    disc circle;
    int link_count, links[MOST_LINKS]; /* none once it is pruned */
} medial_node;

typedef struct {
    int count;
    medial_node nodes[MOST_DISCS];
} medial_axis;

/* Samples the edge of a shape without overlaps every `step`, and leaves out the spurs that lead
 * into corners and bumps. False if the shape is too large. */
bool medial_axis_find(medial_axis *axis, const polygon *shape, float step);

/* Lists the nodes from `from` through its neighbour `through` to the next end or junction, or back
 * to `from`, and returns their number. */
int medial_axis_follow(const medial_axis *axis, int from, int through, int path[MOST_DISCS + 1]);
