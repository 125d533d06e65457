#include "draw/sample.h"

#include "compute/ops.h"

#include <stdlib.h>

/* A value this many nats below the best, after the temperature, is never drawn. A glyph takes a
 * hundred choices, and one from the far tail spoils it. */
static const float TAIL = 4;

typedef struct {
    float mass;
    int value;
} option;

static int by_falling_mass(const void *a, const void *b) {
    const option *x = a, *y = b;
    return x->mass != y->mass ? (x->mass < y->mass) - (x->mass > y->mass) : x->value - y->value;
}

VECTORISED static float largest(const float *values, int count) {
    float most = -INFINITY;
#pragma omp simd reduction(max : most)
    for (int i = 0; i < count; i++)
        most = greater(values[i], most);
    return most;
}

/* Returns how many of the likeliest options top-k and top-p leave. */
static int keep_likeliest(option *options, int count, const sampling *how) {
    qsort(options, count, sizeof *options, by_falling_mass);
    count = how->top_k ? min_int(count, how->top_k) : count;
    float wanted = 0;
    for (int i = 0; i < count; i++)
        wanted += options[i].mass * how->top_p;
    int kept = 1;
    while (kept < count && (wanted -= options[kept - 1].mass) > 0)
        kept++;
    return kept;
}

int sample_value(const float *log_probabilities, int count, const sampling *how,
                 random_stream *random) {
    float temperature = greater(how->temperature, 1e-6f), best = largest(log_probabilities, count);
    option options[MAX_CLASSES];
    int kept = 0;
    for (int v = 0; v < count; v++)
        if (log_probabilities[v] >= best - TAIL * temperature)
            options[kept++] = (option){expf((log_probabilities[v] - best) / temperature), v};
    if (kept && (how->top_k || how->top_p < 1))
        kept = keep_likeliest(options, kept, how);
    float masses[MAX_CLASSES];
    for (int i = 0; i < kept; i++)
        masses[i] = options[i].mass;
    int chosen = random_choice(random, masses, kept);
    return chosen < 0 ? -1 : options[chosen].value;
}

int median_value(const float *log_probabilities, int count) {
    const float negligible = -10;
    float below = 0;
    for (int v = 0; v < count; v++)
        if (log_probabilities[v] > negligible && (below += expf(log_probabilities[v])) >= 0.5f)
            return v;
    return -1;
}
