#include "base/numbers.h"

#include <stdlib.h>

static int by_value(const void *a, const void *b) {
    float x = ((const weighted *)a)->value, y = ((const weighted *)b)->value;
    return (x > y) - (x < y);
}

float weighted_quantile(weighted *samples, int count, float share) {
    if (count <= 0)
        return NAN;
    qsort(samples, count, sizeof *samples, by_value);
    float remaining = 0;
    for (int i = 0; i < count; i++)
        remaining += samples[i].weight * share;
    int i = 0;
    while (i < count - 1 && (remaining -= samples[i].weight) > 0)
        i++;
    return samples[i].value;
}

VECTORISED float dot_product(const float *a, const float *b, int count) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

VECTORISED void add_scaled(float *sum, const float *values, float scale, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++)
        sum[i] += scale * values[i];
}
