/* The arithmetic that every back end must do alike. The macros serve scalars and vectors. */
#pragma once

#include "compute/ops.h"

#include <math.h>

#ifdef __CUDACC__
#define ON_DEVICE __device__
#else
#define ON_DEVICE
#endif

#define NORM_EPSILON 1e-6f
#define LENGTH_EPSILON 1e-12f

/* GELU in its tanh form, which is x * gate with gate = sigmoid(GELU_ARGUMENT(x)). */
#define GELU_ARGUMENT(x) ((x) * (1.5957691f + 0.0713548f * (x) * (x)))
#define GELU_SLOPE(x, gate)                                                                        \
    ((gate) + (x) * (gate) * (1 - (gate)) * (1.5957691f + 3 * 0.0713548f * (x) * (x)))

/* Element i is kept if the hash of the key's low half plus i reaches the threshold. */
#define DROPOUT_MIX(bits, shift, factor) (((bits) ^ (bits) >> (shift)) * (factor))
#define DROPOUT_HASH(counter) DROPOUT_MIX(DROPOUT_MIX(counter, 16, 0x7feb352dU), 15, 0x846ca68bU)

static inline uint32_t dropout_threshold(float rate) {
    return (uint32_t)(rate * 4294967296.0);
}

typedef struct {
    adam_step step;
    float unbias_mean, unbias_square;
} adam_factors;

static inline adam_factors adam_factors_of(const adam_step *step) {
    adam_factors factors = {*step, 1 / (1 - powf(step->beta1, (float)step->step)),
                            1 / (1 - powf(step->beta2, (float)step->step))};
    return factors;
}

static inline ON_DEVICE float adam_direction(const adam_factors *factors, float gradient,
                                             float *mean, float *square) {
    const float tiny = 1e-24f; /* keeps the moments of unused rows from decaying into denormals */
    float g = gradient * factors->step.gradient_scale, beta1 = factors->step.beta1,
          beta2 = factors->step.beta2;
    *mean = beta1 * *mean + (1 - beta1) * g + tiny;
    *square = beta2 * *square + (1 - beta2) * g * g + tiny;
    return *mean * factors->unbias_mean / (sqrtf(*square * factors->unbias_square) + 1e-8f);
}
