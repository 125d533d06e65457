/* Flattened outlines, on which all measuring is done. */
#pragma once

#include "outline/outline.h"

enum { MAX_POINTS = 4096 };

typedef struct {
    int point_count, contour_count;
    bool overflowed; /* the shape was too intricate, and is incomplete */
    contour contours[MAX_CONTOURS];
    point points[MAX_POINTS];
} polygon;

/* A curve's edges are about this long and turn this far at most; a line stays one edge. */
typedef struct {
    float step, turn;
} accuracy;

/* For a cap height of a few hundred units: fine enough to refit, and enough to measure. */
#define FOR_FITTING ((accuracy){4, 5 * DEGREE})
#define FOR_MEASURING ((accuracy){48, 18 * DEGREE})

void polygon_clear(polygon *shape);
void polygon_move(polygon *shape, point to);
void polygon_line(polygon *shape, point to);
void polygon_curve(polygon *shape, const cubic *curve, accuracy limits);
void polygon_from_outline(polygon *shape, const outline *source, accuracy limits);

void polygon_reverse_contour(polygon *shape, contour ring);
box polygon_bounds(const polygon *shape);
box polygon_contour_bounds(const polygon *shape, contour ring);

/* Positive for a clockwise contour. */
float polygon_contour_area(const polygon *shape, contour ring);
float polygon_area(const polygon *shape);
/* How often the contours other than `skipped` (-1: none) wind clockwise around a point. */
int polygon_winding(const polygon *shape, point around, int skipped);
/* The pairs of edges that meet without being neighbours, counted up to `limit`. */
int polygon_crossings(const polygon *shape, int limit);
/* The contours that do not have ink on their right and paper on their left. Assumes no crossing. */
int polygon_misdirected(const polygon *shape);

typedef struct {
    float distance; /* INFINITY where the ray meets nothing */
    point edge;     /* the unit direction of the edge that it meets */
} ray_hit;

/* Where a ray that starts in the ink, or on its edge, first leaves it. */
ray_hit polygon_exit(const polygon *shape, point from, point direction);
/* Where a ray that starts on the paper, or on the ink's edge, first enters ink. */
ray_hit polygon_entry(const polygon *shape, point from, point direction);

/* The ink's left (x) and right (y) ends at a height; infinite where there is none. */
point polygon_span(const polygon *shape, float height);

/* Adds the lean of each steep edge, as x a unit of y, in which long edges count most. `leans` has
 * room for MAX_POINTS. Returns the new count. */
int polygon_add_leans(const polygon *shape, weighted *leans, int count);
