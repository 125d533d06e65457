/* The connected pieces of a picture's ink, as the rings of points around them. */
#pragma once

#include "drawings/bitmap.h"

enum { MOST_RINGS = 4000 };

typedef struct {
    contour points; /* clockwise around ink, and the other way around a hole */
    int blot;       /* the ring around the ink that this one bounds; its own index unless a hole */
    float area;
    box bounds;
} ring;

typedef struct {
    buffer points, rings;
    bool crowded; /* there were more than MOST_RINGS */
    float letter; /* the height of a typical blot; NaN without any */
} blots;

/* Follows the level at which ink is half way, between the pixels. Specks are left out. */
blots blots_find(const bitmap *ink);
void blots_release(blots *found);

static inline int blots_count(const blots *found) {
    return (int)(found->rings.size / sizeof(ring));
}

static inline ring *blots_ring(const blots *found, int index) {
    return (ring *)found->rings.data + index;
}

static inline const point *ring_points(const blots *found, const ring *around) {
    return (const point *)found->points.data + around->points.first;
}

box ring_bounds(const blots *found, const ring *around, affine by);

/* Whether a ring is the outside of something large enough to be a letter. */
bool ring_is_letter(const blots *found, int index);

/* The angle of the lines of text, anticlockwise in radians. */
float blots_tilt(const blots *found);
/* How far level text leans, as x a unit of y. */
float blots_slant(const blots *found);
