/* Muon for the hidden matrices and AdamW for the rest, on f32 master weights.
 *
 * An ordered table takes a second Adam step in a basis of slow waves over its rows, so what one
 * value learns spreads to its neighbours. That lives here alone: a model holds plain tables. */
#pragma once

#include "base/random.h"
#include "model/layers.h"

/* Fills in the values that a fresh network starts from. */
bool parameters_randomise(parameters *all, uint64_t seed, fontogen_error *error);

typedef enum { MASTERS, MEANS, SQUARES, OPTIMISER_ARRAYS } optimiser_array;

typedef struct {
    const parameters *layout;
    size_t size; /* of each array: the parameters, then the waves' moments */
    size_t wave_offsets[MAX_TENSORS];
    float *arrays[OPTIMISER_ARRAYS];
    number *weights, *waves;
} optimiser;

/* One stream's working space. */
typedef struct {
    float *gram, *gram_squared, *wave_gradient, *total;
    number *narrow, *narrow_gram;
} optimiser_scratch;

typedef struct {
    float rate, beta1, beta2, decay;
} adam_rules;

typedef struct {
    int step;                    /* from 1 */
    float rate;                  /* the schedule's factor */
    float gradient_scale;        /* for accumulation and clipping */
    const adam_rules *only_adam; /* for every tensor; NULL for Muon and the tuned rules */
} optimiser_step;

/* Starts from the parameters' values. The memory belongs to the pass's stream. */
void optimiser_create(optimiser *learner, const pass *on, const parameters *layout);
optimiser_scratch optimiser_scratch_create(const pass *on, const parameters *layout);

/* Brings the working weights up to date, after the masters were loaded. */
void optimiser_refresh(const optimiser *learner, const pass *on);

/* Updates one tensor, and clears its part of `gradients`. Streams may take different tensors at
 * once. */
void optimiser_update(const optimiser *learner, const pass *on, const optimiser_scratch *scratch,
                      int index, float *gradients, const optimiser_step *step);
