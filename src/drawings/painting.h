/* What a vector drawing paints, coat over coat, and the ink that this leaves. */
#pragma once

#include "base/error.h"
#include "drawings/path.h"

enum { NO_MASK = -1, MOST_PAINTED_STEPS = 20000, MOST_COATS = 2000 };

typedef struct {
    buffer path;
    affine placing; /* onto the canvas */
    fill_rule rule;
    stroke_pen pen; /* of no width for a fill */
    float lightness;
    int mask;    /* the one that it shows through */
    int part_of; /* the mask that it helps to paint, or NO_MASK for the canvas */
} coat;

typedef struct {
    point canvas; /* its size; infinite if the drawing does not say */
    buffer coats; /* of coat */
    buffer masks; /* of int: the mask that each lies within. A mask is open where it is light. */
} painting;

/* Drops the background, and takes ink to be whatever differs from the paper. Fills that need no
 * merging keep their own curves. `name` is for messages. */
bool painting_ink(painting *art, const char *name, buffer *ink, fontogen_error *error);
void painting_release(painting *art);
