/* What is known about a glyph part-way through its rows. Above all, where the far side of the
 * current stroke lies, so that a model can keep strokes even without deducing it. */
#pragma once

#include "codec/rows.h"

enum { EDGES_A_CURVE = 4, CLEARANCE_CLASSES = 64, SURVEY_CLASSES = 2 * CLEARANCE_CLASSES };

typedef struct {
    point from, to, heading;
    row source;
} pen_segment;

typedef struct {
    glyph_rows drawn;
    point here, before, start, heading; /* on the grid */
    point extent;                       /* from the header; zero without one */
    int contour_count;
    int clearance; /* of `here`, as it was reached */
    /* The earlier segment that the next one most likely runs back along. */
    pen_segment guide;
    int segment_count, edge_count;
    pen_segment segments[MAX_ROWS];
    point edges[MAX_ROWS * EDGES_A_CURVE][2];
    uint8_t visited[2][GRID]; /* by axis: whether a node has this coordinate */
} pen;

void pen_start(pen *state);
void pen_advance(pen *state, const row *next);

/* Whether a row would draw across what is there. */
bool pen_would_cross(const pen *state, const row *next);

/* The class of a point's distance to the drawn edges that have their ink towards it. */
int pen_clearance(const pen *state, point at);

/* For each value of a coordinate (axis 0 is x) while the other is `fixed`: its clearance, plus
 * CLEARANCE_CLASSES if an earlier node has that value. */
void pen_survey(const pen *state, int axis, float fixed, uint8_t classes[GRID]);
