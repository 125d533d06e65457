#include "draw/sample.h"

#include "compute/ops.h"

#include <stdlib.h>

/* A value this many nats below the best, after the temperature, is never drawn. A glyph takes a
 * hundred choices, and one from the far tail spoils it. */
static const float TAIL = 4;
static const float WHOLE_TAIL = 20; /* beyond it a mass is lost in a sum of floats */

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

/* The first two arrays are room for `count` items. */
static int sample_within(option *options, float *masses, const float *log_probabilities, int count,
                         const sampling *how, random_stream *random) {
    float temperature = greater(how->temperature, 1e-6f), best = largest(log_probabilities, count);
    float least = best - (how->whole_tail ? WHOLE_TAIL : TAIL) * temperature;
    int kept = 0;
    for (int v = 0; v < count; v++)
        if (log_probabilities[v] >= least)
            options[kept++] = (option){expf((log_probabilities[v] - best) / temperature), v};
    if (kept && (how->top_k || how->top_p < 1))
        kept = keep_likeliest(options, kept, how);
    for (int i = 0; i < kept; i++)
        masses[i] = options[i].mass;
    int chosen = random_choice(random, masses, kept);
    return chosen < 0 ? -1 : options[chosen].value;
}

int sample_value(const float *log_probabilities, int count, const sampling *how,
                 random_stream *random) {
    if (count <= MAX_CLASSES) {
        option options[MAX_CLASSES];
        float masses[MAX_CLASSES];
        return sample_within(options, masses, log_probabilities, count, how, random);
    }
    option *options = malloc(count * sizeof *options);
    float *masses = malloc(count * sizeof *masses);
    int chosen = options && masses
                     ? sample_within(options, masses, log_probabilities, count, how, random)
                     : -1;
    free(options);
    free(masses);
    return chosen;
}

int median_value(const float *log_probabilities, int count) {
    const float negligible = -10;
    float below = 0;
    for (int v = 0; v < count; v++)
        if (log_probabilities[v] > negligible && (below += expf(log_probabilities[v])) >= 0.5f)
            return v;
    return -1;
}
