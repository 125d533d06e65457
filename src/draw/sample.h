/* Choosing one value from a distribution. */
#pragma once

#include "base/random.h"

#include <stdbool.h>

typedef struct {
    float temperature;
    int top_k; /* 0 for no limit */
    float top_p;
    bool whole_tail; /* else values far less likely than the best are never drawn */
} sampling;

/* A value with -INFINITY is ruled out. Logits serve as well. Returns -1 if no value has a
 * probability, or memory for over MAX_CLASSES ran out. */
int sample_value(const float *log_probabilities, int count, const sampling *how,
                 random_stream *random);
int median_value(const float *log_probabilities, int count);
