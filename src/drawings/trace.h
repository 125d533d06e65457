/* From the ragged edge of scanned ink to clean lines, corners and curves. */
#pragma once

#include "drawings/path.h"

/* Appends one closed contour. `letter` is a letter's height, and `blur` how far the picture smeared
 * its edges, both in the points' units. */
void trace_ring(buffer *path, const point *points, int count, float letter, float blur);
