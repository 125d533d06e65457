/* Operations on a polygon's ink as an area, through GEOS. */
#pragma once

#include "outline/polygon.h"

/* Leaves the boundary of the non-zero fill, with ink on its right. False if GEOS fails. */
bool polygon_remove_overlaps(polygon *shape);
/* These two do the same, and also take ink away or add it all round. */
bool polygon_subtract(polygon *shape, const polygon *taken);
bool polygon_grow(polygon *shape, float distance);
