/* Putting nodes where curves reach furthest left, right, up and down. */
#pragma once

#include "outline/outline.h"

/* A smooth node near a new one gives way to it. The outline moves by about `tolerance` at most. */
void outline_add_extrema(outline *shape, float tolerance);
