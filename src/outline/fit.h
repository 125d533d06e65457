/* Fitting a polygon with few lines and cubics, with nodes at corners, extrema and line ends. */
#pragma once

#include "outline/polygon.h"

/* `source` was flattened FOR_FITTING. Specks are dropped. False if the result would not fit. */
bool fit_outline(outline *fitted, const polygon *source, float tolerance);
