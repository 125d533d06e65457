/* Small anti-aliased pictures of a polygon, for comparing shapes. */
#pragma once

#include "outline/polygon.h"

enum { MAX_RASTER_SIDE = 64 };

/* coverage: [side][side] from 0 to 1, bottom row first, of the part of the plane in `frame`. */
void rasterise(const polygon *shape, box frame, int side, float *coverage);

/* Centres the values on zero and scales them to length 1, so that a dot product correlates. */
void standardise(float *values, int count);
