/* A few wild faces would swamp a plain covariance, so this fits Student's distribution: faces are
 * weighed again and again by how usual they are. */
#include "train/fit_norms.h"

#include "base/least_squares.h"

#include <stdlib.h>

enum { ROUNDS = 4, FEWEST_FACES = 100, MOST_FACES = 20000 };
static const float FREEDOM = 0.05f; /* Student's degrees of freedom, as a share of the values */
/* No value is taken as exact: its variance grows by this share, and by this much. */
static const float DOUBT = 0.01f, LEAST_VARIANCE = 1e-5f;

typedef struct {
    census values;
    float weight, usualness;
} example;

static void gather_examples(buffer *examples, const training_set *set, face *scratch) {
    int count = dataset_face_count(&set->data);
    for (int i = 0; i < count; i += 1 + count / MOST_FACES) {
        if (!set->weights[SPLIT_TRAIN][i])
            continue;
        for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
            dataset_glyph(&set->data, i, g, &scratch->glyphs[g]);
        example taken = {census_of(scratch, set->styles[i].measures), set->weights[SPLIT_TRAIN][i],
                         1};
        if (isfinite(dot_product(taken.values.all, taken.values.all, CENSUS_SIZE)))
            buffer_append(examples, &taken, sizeof taken);
    }
}

static void take_moments(norms *found, const buffer *examples) {
    float total = 0;
    memset(found, 0, sizeof *found);
    FOR_EACH (const example, e, examples)
        total += e->weight * e->usualness;
    FOR_EACH (const example, e, examples)
        add_scaled(found->mean, e->values.all, e->weight * e->usualness / total, CENSUS_SIZE);
    FOR_EACH (const example, e, examples) {
        census off = e->values;
        add_scaled(off.all, found->mean, -1, CENSUS_SIZE);
        for (int i = 0; i < CENSUS_SIZE; i++)
            add_scaled(found->covariance[i], off.all, off.all[i] * e->weight * e->usualness / total,
                       CENSUS_SIZE);
    }
    for (int i = 0; i < CENSUS_SIZE; i++)
        found->covariance[i][i] += DOUBT * found->covariance[i][i] + LEAST_VARIANCE;
}

/* `system` has a row for each value and for each example. */
static void weigh_examples(const norms *found, buffer *examples, double *system) {
    double *cell = system;
    for (int i = 0; i < CENSUS_SIZE; i++)
        for (int k = 0; k < CENSUS_SIZE; k++)
            *cell++ = found->covariance[i][k];
    FOR_EACH (const example, e, examples)
        for (int k = 0; k < CENSUS_SIZE; k++)
            *cell++ = e->values.all[k] - found->mean[k];
    cholesky(system, CENSUS_SIZE, CENSUS_SIZE + ITEM_COUNT(example, examples));
    cell = system + (size_t)CENSUS_SIZE * CENSUS_SIZE;
    FOR_EACH (example, e, examples) {
        e->usualness = 1 / (FREEDOM + (float)dot_doubles(cell, cell, CENSUS_SIZE) / CENSUS_SIZE);
        cell += CENSUS_SIZE;
    }
}

bool fit_norms(norms *found, const training_set *set, fontogen_error *error) {
    buffer examples = {0};
    face *scratch = malloc(sizeof *scratch);
    if (scratch)
        gather_examples(&examples, set, scratch);
    size_t count = ITEM_COUNT(example, &examples);
    double *system = malloc((CENSUS_SIZE + count) * CENSUS_SIZE * sizeof *system);
    bool ok = (scratch && system && !examples.failed) || fail_memory(error);
    for (int round = 0; ok && count >= FEWEST_FACES && round < ROUNDS; round++) {
        if (round)
            weigh_examples(found, &examples, system);
        take_moments(found, &examples);
    }
    found->known = ok && count >= FEWEST_FACES;
    free(system);
    free(scratch);
    buffer_release(&examples);
    return ok;
}
