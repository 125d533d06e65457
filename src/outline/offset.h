/* Moving an outline's edges while keeping its nodes and the character of its curves. */
#pragma once

#include "outline/outline.h"

/* Moves node i by moves[i]. Handles keep their directions and stretch with their segments. */
void outline_move_nodes(outline *shape, const point *moves);

/* The move that takes a node's two edges outwards, off the ink, by these distances. */
point outline_edge_move(const outline *shape, contour ring, int index, float before, float after);

/* Moves vertical edges outwards by amount.x and horizontal ones by amount.y. */
void outline_embolden(outline *shape, point amount);
