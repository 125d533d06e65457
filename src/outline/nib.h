/* Drawing new contours: strokes along a centre line, polygons and ovals. The number and kinds of a
 * result's nodes never depend on its sizes, so that masters stay compatible. */
#pragma once

#include "outline/outline.h"

/* The thickness of upright and of level strokes. Others lie between. */
typedef struct {
    float upright, level;
} nib;

/* A point of a stroke's centre line. */
typedef struct {
    point at, direction;
    float weight;   /* times the nib's thickness */
    bool straight;  /* on to the next knot */
    bool cut_level; /* an end that is cut horizontally, not square */
} knot;

enum { MOST_KNOTS = 12 };

/* Between two knots a stroke should turn by a quarter at most. */
void draw_stroke(outline *shape, nib pen, const knot *knots, int count);
void draw_line(outline *shape, point from, point to, float thickness);
/* The corners run clockwise. */
void draw_polygon(outline *shape, const point *corners, int count);
void draw_rectangle(outline *shape, box bounds);
void draw_oval(outline *shape, box bounds);
/* An oval with a hole. */
void draw_ring(outline *shape, box bounds, nib pen);

/* Replaces each outer corner by a curve that starts up to `radius` before it. */
void round_corners(outline *shape, float radius);
