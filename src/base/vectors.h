/* Vectors of floats on the host: their length, their rounding to bytes, and principal components.
 */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

/* A zero vector stays zero. */
void scale_to_length(float *values, float length, int count);

/* Rounds to whole steps, of which the largest value takes `peak`. Returns the size of a step. */
float round_to_steps(int8_t *steps, const float *values, int peak, int count);

typedef struct {
    const float *samples; /* [count][size], centred */
    int count, size;
    int wanted; /* components */
} component_task;

/* Fills in components[wanted][size], orthonormal and about in order, and the samples' variance
 * along each. A component beyond the samples' span is zero. False if memory ran out. */
bool principal_components(const component_task *task, float *components, float *variances);
