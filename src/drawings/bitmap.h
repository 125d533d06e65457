/* Grey pictures in memory. */
#pragma once

#include "drawings/path.h"

typedef struct {
    int width, height;
    float *values; /* bottom row first; NULL if memory ran out */
} bitmap;

bitmap bitmap_create(int width, int height); /* of zeros */
bitmap bitmap_copy(const bitmap *source);
void bitmap_release(bitmap *picture);

static inline int bitmap_size(const bitmap *picture) {
    return picture->values ? picture->width * picture->height : 0;
}

static inline float *bitmap_row(const bitmap *picture, int y) {
    return picture->values + (size_t)y * picture->width;
}

/* Past an edge, the nearest pixel goes on. */
static inline float bitmap_at(const bitmap *picture, int x, int y) {
    return bitmap_row(picture,
                      clamp_int(y, 0, picture->height - 1))[clamp_int(x, 0, picture->width - 1)];
}

/* Interpolates between the pixels, whose centres are at whole numbers. */
float bitmap_sample(const bitmap *picture, point at);

/* A Gaussian blur. Releases the picture if memory runs out. */
void bitmap_blur(bitmap *picture, float sigma);

/* Each pixel becomes the greatest (`sign` 1) or the least (-1) within a square of this radius. */
void bitmap_spread(bitmap *picture, int radius, float sign);

/* Of the values from `low` to `high`, which lie within 0 to 1; NaN if there are none. */
float bitmap_quantile(const bitmap *picture, float low, float high, float share);
