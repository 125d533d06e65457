/* Shapes made of square cells. `corner` is the lower left one of a bitmap, counted in cells. */
#pragma once

#include "outline/polygon.h"

enum { MOST_CELLS = 32, BITMAP_SIDE = MOST_CELLS + 2 };

typedef struct {
    int width, height;
    bool ink[BITMAP_SIDE][BITMAP_SIDE]; /* [y][x], from 1: the border is blank */
} bitmap;

/* Leaves the shape as it is where the bitmap is blank or too intricate. */
void bitmap_trace(const bitmap *cells, float cell, point corner, outline *shape);
/* The cells whose middles are ink. */
bitmap bitmap_of(const polygon *shape, float cell, point corner);
