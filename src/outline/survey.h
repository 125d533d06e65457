/* A survey of an outline: places along its edges, and what faces each across the ink and across the
 * paper. */
#pragma once

#include "outline/outline.h"

enum { MOST_STATIONS = 8, NOWHERE = -1 }; /* the first is for a segment */

/* A point on the segment between two nodes. It stays the same place when the nodes move. */
typedef struct {
    int from, to; /* `from` may be NOWHERE */
    float t;
} place;

typedef struct {
    place here, across_ink, across_paper;
    float length; /* of the piece of edge that it stands for */
} station;

typedef struct {
    int count;
    station stations[MAX_NODES * MOST_STATIONS];
} survey;

void survey_outline(survey *found, const outline *shape);

point place_position(const outline *shape, place at);
/* The unit normal that points off the ink. */
point place_normal(const outline *shape, place at);

/* The place on a segment that is nearest to a point; the `t` of `segment` is not read. */
place place_nearest(const outline *shape, place segment, point to);

/* Two places that face each other. */
typedef struct {
    point direction; /* in which the first moves off the ink, and the second onto it */
    float width;     /* positive across ink, negative across paper */
    float facing;    /* the cosine between their edges: 1 if they are parallel */
} span;

span span_between(const outline *shape, place first, place second);
