/* Removing overlaps, through GEOS. */
#pragma once

#include "outline/polygon.h"

/* Leaves the boundary of the non-zero fill, with ink on its right. False if GEOS fails. */
bool polygon_remove_overlaps(polygon *shape);
