/* Choosing one value from a distribution. */
#pragma once

#include "base/random.h"

typedef struct {
    float temperature;
    int top_k; /* 0 for no limit */
    float top_p;
} sampling;

/* A value with -INFINITY is ruled out. Returns -1 if no value has a probability. */
int sample_value(const float *log_probabilities, int count, const sampling *how,
                 random_stream *random);
int median_value(const float *log_probabilities, int count);
