/* Cubics as TrueType's quadratic splines. */
#pragma once

#include "outline/point.h"

enum { MAX_SPLINE_CONTROLS = 8 };

/* The off-curve points of a spline between the cubic's ends, with its end tangents. The on-curve
 * points between them are their midpoints. Returns how many there are, at least two. */
int quadratic_spline(const cubic *curve, float tolerance, point controls[MAX_SPLINE_CONTROLS]);
/* The same with a given number of controls, of at least two. */
void quadratic_controls(const cubic *curve, int count, point *controls);
