/* Operations on a polygon's ink as an area, through GEOS. */
#pragma once

#include "outline/polygon.h"

/* Leaves the boundary of the non-zero fill, with ink on its right. False if GEOS fails. */
bool polygon_remove_overlaps(polygon *shape);
/* These two do the same, and also take ink away or add it all round. */
bool polygon_subtract(polygon *shape, const polygon *taken);
bool polygon_grow(polygon *shape, float distance);

typedef enum { NON_ZERO, EVEN_ODD } fill_rule;

static inline bool fills(fill_rule rule, int winding) {
    return (rule == EVEN_ODD ? winding % 2 : winding) != 0;
}

/* Leaves the boundary of what the rule fills, with ink on its right. */
bool polygon_fill(polygon *shape, fill_rule rule);

typedef struct {
    float width, mitre_limit;
    enum { BUTT_CAP, ROUND_CAP, SQUARE_CAP } cap;
    enum { MITRE_JOIN, ROUND_JOIN, BEVEL_JOIN } join;
} stroke_pen;

/* The ink that a pen leaves along two or more points. A line that ends at its start has no caps. */
bool polygon_stroke(polygon *shape, const point *line, int count, const stroke_pen *pen);
