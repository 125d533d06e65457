#include "base/least_squares.h"

#include "base/numbers.h"

#include <stdlib.h>

/* Bounds that are broken join the equalities, and the system is solved again. They settle in two or
 * three rounds. */
enum { MOST_ROUNDS = 5 };

/* system: [size + 1][size], the lower triangle of the normal matrix and then the right side. */
static void add_wish(double *system, size_t size, const wish *added) {
    for (int i = 0; i < added->count; i++) {
        double scaled = (double)added->weight * added->factors[i];
        system[size * size + added->unknowns[i]] += scaled * added->goal;
        for (int k = 0; k < added->count; k++)
            if (added->unknowns[k] <= added->unknowns[i])
                system[added->unknowns[i] * size + added->unknowns[k]] +=
                    scaled * added->factors[k];
    }
}

double dot_doubles(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

void cholesky(double *system, size_t size, size_t rows) {
    for (size_t i = 0; i < rows; i++) {
        double *row = system + i * size;
        size_t first = 0;
        while (first < i && first < size && row[first] == 0)
            first++;
        for (size_t k = first; k <= i && k < size; k++) {
            const double *other = system + k * size;
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (size_t j = first; j < k; j++)
                sum += row[j] * other[j];
            row[k] = k == i ? sqrt(fmax(row[k] - sum, 1e-9)) : (row[k] - sum) / other[k];
        }
    }
}

static void solve(double *system, size_t size, float *solution) {
    cholesky(system, size, size + 1);
    double *side = system + size * size;
    for (size_t i = size; i-- > 0;) {
        double value = side[i] / system[i * size + i];
        solution[i] = (float)value;
        for (size_t k = 0; k < i; k++)
            side[k] -= value * system[i * size + k];
    }
}

static bool is_broken(const wish *bound, const float *solution) {
    float sum = 0;
    for (int i = 0; i < bound->count; i++)
        sum += bound->factors[i] * solution[bound->unknowns[i]];
    return sum < bound->goal;
}

bool least_squares(const buffer *wishes, int unknown_count, float *solution) {
    const wish *all = (const wish *)wishes->data;
    size_t count = wishes->size / sizeof *all, size = unknown_count, cells = (size + 1) * size;
    double *system = calloc(2 * cells + 1, sizeof *system);
    bool *binding = calloc(count + 1, sizeof *binding);
    bool ok = system && binding && !wishes->failed, changed = ok;
    for (size_t w = 0; ok && w < count; w++)
        if (!all[w].at_least)
            add_wish(system + cells, size, &all[w]);
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        memcpy(system, system + cells, cells * sizeof *system);
        for (size_t w = 0; w < count; w++)
            if (binding[w])
                add_wish(system, size, &all[w]);
        solve(system, size, solution);
        changed = false;
        for (size_t w = 0; w < count; w++) {
            /* Late on, a bound is no longer let go, so that the rounds cannot cycle. */
            bool binds = all[w].at_least &&
                         ((binding[w] && round >= MOST_ROUNDS / 2) || is_broken(&all[w], solution));
            changed |= binds != binding[w];
            binding[w] = binds;
        }
    }
    free(system);
    free(binding);
    return ok;
}
