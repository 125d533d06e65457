#include "base/vectors.h"

#include "base/random.h"

#include <stdlib.h>

enum { POWER_ROUNDS = 10 }; /* the subspace matters, and it settles long before its axes do */

void scale_to_length(float *values, float length, int count) {
    float now = sqrtf(dot_product(values, values, count));
    for (int i = 0; i < count && now > 0; i++)
        values[i] *= length / now;
}

float round_to_steps(int8_t *steps, const float *values, int peak, int count) {
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = greater(largest, fabsf(values[i]));
    for (int i = 0; i < count; i++)
        steps[i] = (int8_t)(largest > 0 ? nearest_int((float)peak * (values[i] / largest)) : 0);
    return largest / (float)peak;
}

/* Gram-Schmidt. A vector that the earlier ones span, as with few samples, becomes zero. */
static void orthonormalise(float *vectors, int count, int size) {
    for (float *next = vectors; next < vectors + (size_t)count * size; next += size) {
        float before = dot_product(next, next, size);
        for (const float *earlier = vectors; earlier < next; earlier += size)
            add_scaled(next, earlier, -dot_product(next, earlier, size), size);
        scale_to_length(next, dot_product(next, next, size) > 1e-6f * before + 1e-12f ? 1 : 0,
                        size);
    }
}

/* Subspace iteration. */
bool principal_components(const component_task *task, float *components, float *variances) {
    size_t size = task->size, total = task->wanted * size;
    float *next = malloc(total * sizeof *next);
    if (!next)
        return false;
    random_stream random = {0};
    for (size_t i = 0; i < total; i++)
        components[i] = random_normal(&random);
    for (int round = 0; round < POWER_ROUNDS; round++) {
        memset(variances, 0, task->wanted * sizeof *variances);
        memset(next, 0, total * sizeof *next);
        for (int s = 0; s < task->count; s++)
            for (int k = 0; k < task->wanted; k++) {
                const float *sample = task->samples + s * size;
                float along = dot_product(components + k * size, sample, task->size);
                add_scaled(next + k * size, sample, along, task->size);
                variances[k] += along * along / (float)task->count;
            }
        orthonormalise(next, task->wanted, task->size);
        memcpy(components, next, total * sizeof *next);
    }
    free(next);
    return true;
}
