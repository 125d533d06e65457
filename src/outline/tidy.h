/* Removing the noise that fitting and sampling leave in an outline. */
#pragma once

#include "outline/outline.h"

/* Drops segments too short to see and nodes in the middle of lines, and makes lines that are
 * almost on an axis exact. `tolerance` is how far an edge may move. */
void outline_tidy(outline *shape, float tolerance);

/* Makes a join smooth where it turns by less than `angle` radians and a curve can give way. */
void outline_smooth_joins(outline *shape, float angle);
