#include "drawings/bitmap.h"

#include <stdlib.h>

enum { WIDEST_BLUR = 48, LEVELS = 1024 };

bitmap bitmap_create(int width, int height) {
    return (bitmap){width, height, calloc((size_t)width * height + 1, sizeof(float))};
}

bitmap bitmap_copy(const bitmap *source) {
    bitmap copy = source->values ? bitmap_create(source->width, source->height) : (bitmap){0};
    if (copy.values)
        memcpy(copy.values, source->values, bitmap_size(source) * sizeof(float));
    return copy;
}

void bitmap_release(bitmap *picture) {
    free(picture->values);
    *picture = (bitmap){0};
}

float bitmap_sample(const bitmap *picture, point at) {
    int x = (int)floorf(at.x), y = (int)floorf(at.y);
    float across = at.x - (float)x, up = at.y - (float)y, sum = 0;
    for (int k = 0; k < 2; k++)
        sum += (k ? up : 1 - up) * ((1 - across) * bitmap_at(picture, x, y + k) +
                                    across * bitmap_at(picture, x + 1, y + k));
    return sum;
}

void bitmap_blur(bitmap *picture, float sigma) {
    int radius = clamp_int((int)ceilf(2.7f * sigma), 1, WIDEST_BLUR), width = picture->width;
    float weights[2 * WIDEST_BLUR + 1] = {0}, total = 0;
    for (int k = -radius; k <= radius; k++)
        total += weights[k + radius] = expf(-0.5f * (float)(k * k) / (sigma * sigma));
    bitmap line = bitmap_create(width + 2 * radius, 1), result = {0};
    if (line.values && picture->values)
        result = bitmap_create(width, picture->height);
    for (int y = 0; result.values && y < result.height; y++) {
        float *middle = line.values + radius;
        memset(middle, 0, width * sizeof *middle);
        for (int k = -radius; k <= radius; k++)
            add_scaled(middle, bitmap_row(picture, clamp_int(y + k, 0, result.height - 1)),
                       weights[k + radius] / total, width);
        for (int k = 1; k <= radius; k++) {
            middle[-k] = middle[0];
            middle[width - 1 + k] = middle[width - 1];
        }
        for (int k = -radius; k <= radius; k++)
            add_scaled(bitmap_row(&result, y), middle + k, weights[k + radius] / total, width);
    }
    bitmap_release(&line);
    bitmap_release(picture);
    *picture = result;
}

void bitmap_spread(bitmap *picture, int radius, float sign) {
    bitmap before = bitmap_create(picture->width, picture->height);
    for (int upright = 0; upright < 2 && before.values && picture->values; upright++) {
        memcpy(before.values, picture->values, bitmap_size(picture) * sizeof(float));
        for (int i = 0; i < bitmap_size(picture); i++)
            for (int k = -radius; k <= radius; k++) {
                float other = bitmap_at(&before, i % before.width + (upright ? 0 : k),
                                        i / before.width + (upright ? k : 0));
                picture->values[i] = sign * greater(sign * picture->values[i], sign * other);
            }
    }
    if (!before.values)
        bitmap_release(picture);
    bitmap_release(&before);
}

float bitmap_quantile(const bitmap *picture, float low, float high, float share) {
    weighted levels[LEVELS + 1];
    bool any = false;
    for (int i = 0; i <= LEVELS; i++)
        levels[i] = (weighted){(float)i / LEVELS, 0};
    for (int i = 0; i < bitmap_size(picture); i++) {
        float value = clamp(picture->values[i], 0, 1);
        if (value >= low && value <= high) {
            levels[nearest_int(value * LEVELS)].weight++;
            any = true;
        }
    }
    return any ? weighted_quantile(levels, LEVELS + 1, share) : NAN;
}
