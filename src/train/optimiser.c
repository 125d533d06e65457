#include "train/optimiser.h"

#include <stdlib.h>

enum { WAVES = 48, LONGEST_ORDER = MAX_CLASSES, ORTHOGONALISING_ROUNDS = 5 };
static const float MUON_RATE = 0.009f, MUON_MOMENTUM = 0.95f, MUON_DECAY = 0.05f;
static const adam_rules TUNED_ADAM = {
    .rate = 0.003f, .beta1 = 0.9f, .beta2 = 0.98f, .decay = 0.04f};
static const float WAVE_RATE = 0.003f;

static const adam_rules *rules_of(const optimiser_step *step) {
    return step->only_adam ? step->only_adam : &TUNED_ADAM;
}

/* Sine and cosine pairs, with periods from four rows to eight hundred. */
static void waves_at(int row_index, float waves[WAVES]) {
    for (int k = 0; k < WAVES; k += 2) {
        float phase = (float)row_index * 1.6f * powf(200, -(float)k / (WAVES - 2));
        waves[k] = sinf(phase);
        waves[k + 1] = cosf(phase);
    }
}

static void randomise_tensor(const tensor *of, bfloat *values, random_stream random) {
    if (of->habit.kind != ORDERED_TABLE) {
        for (size_t i = 0; i < tensor_size(of); i++)
            values[i] = to_bfloat(of->habit.spread * random_normal(&random));
        return;
    }
    float waves[LONGEST_ORDER][WAVES], mixture[WAVES];
    for (int r = 0; r < of->rows; r++)
        waves_at(r, waves[r]);
    for (int c = 0; c < of->columns; c++) {
        for (int k = 0; k < WAVES; k++)
            mixture[k] = of->habit.spread * random_normal(&random) / sqrtf(WAVES * 0.5f);
        for (int r = 0; r < of->rows; r++)
            values[(size_t)r * of->columns + c] = to_bfloat(dot_product(waves[r], mixture, WAVES));
    }
}

bool parameters_randomise(parameters *all, uint64_t seed, fontogen_error *error) {
    if (!(all->values = malloc(all->size * sizeof(bfloat))))
        return fail_memory(error);
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++)
        randomise_tensor(t, all->values + t->offset,
                         (random_stream){random_key_of_bytes(seed, t->name, strlen(t->name))});
    return true;
}

void optimiser_create(optimiser *learner, const pass *on, const parameters *layout) {
    *learner = (optimiser){.layout = layout, .size = layout->size};
    for (int t = 0; t < layout->count; t++)
        if (layout->tensors[t].habit.kind == ORDERED_TABLE) {
            learner->wave_offsets[t] = learner->size;
            learner->size += (size_t)WAVES * layout->tensors[t].columns;
        }
    for (int a = 0; a < OPTIMISER_ARRAYS; a++)
        learner->arrays[a] = pass_floats(on, learner->size, 1);
    learner->weights = parameters_upload(layout, on->ops, on->stream);
    learner->waves = pass_numbers(on, LONGEST_ORDER, WAVES);
    float waves[LONGEST_ORDER][WAVES], *wide = pass_floats(on, LONGEST_ORDER, WAVES);
    if (!on->ops->finish(on->stream))
        return;
    for (int r = 0; r < LONGEST_ORDER; r++)
        waves_at(r, waves[r]);
    on->ops->upload(on->stream, wide, waves, sizeof waves);
    on->ops->narrow(on->stream, learner->waves, wide, (size_t)LONGEST_ORDER * WAVES);
    on->ops->widen(on->stream, learner->arrays[MASTERS], learner->weights, layout->size);
}

optimiser_scratch optimiser_scratch_create(const pass *on, const parameters *layout) {
    int rows = WAVES, columns = WAVES;
    for (const tensor *t = layout->tensors; t < layout->tensors + layout->count; t++) {
        columns = max_int(columns, t->habit.kind == HIDDEN_MATRIX ? min_int(t->rows, t->columns)
                                                                  : t->columns);
        rows = t->habit.kind == PLAIN_TABLE ? rows : max_int(rows, max_int(t->rows, t->columns));
    }
    return (optimiser_scratch){
        pass_floats(on, columns, columns), pass_floats(on, columns, columns),
        pass_floats(on, WAVES, columns),   pass_floats(on, 1, 1),
        pass_numbers(on, rows, columns),   pass_numbers(on, columns, columns)};
}

void optimiser_refresh(const optimiser *learner, const pass *on) {
    on->ops->narrow(on->stream, learner->weights, learner->arrays[MASTERS], learner->layout->size);
}

typedef struct {
    const pass *on;
    const optimiser_scratch *scratch;
    const tensor *of;
    float *values;
} matrix_job;

/* Newton-Schulz iteration, x = a x + (b g + c g g) x with g the smaller Gram matrix of x, which
 * takes every singular value to about 1. The coefficients are those published with Muon. */
static void orthogonalise(void *context) {
    const matrix_job *job = context;
    const pass *on = job->on;
    const optimiser_scratch *scratch = job->scratch;
    const tensor *of = job->of;
    float *x = job->values;
    const float a = 3.4445f, b = -4.7750f, c = 2.0315f;
    const compute_ops *ops = on->ops;
    bool tall = of->rows > of->columns;
    int side = min_int(of->rows, of->columns);
    size_t count = tensor_size(of), square = (size_t)side * side;
    product gram = {side, side, max_int(of->rows, of->columns), tall, !tall, TO_FLOATS};
    product squared = {side, side, side, .output = TO_FLOATS};
    product applied = {of->rows, of->columns, side, .output = ADD_TO_FLOATS};
    ops->to_unit_length(on->stream, x, count);
    for (int round = 0; round < ORTHOGONALISING_ROUNDS; round++) {
        ops->narrow(on->stream, scratch->narrow, x, count);
        ops->multiply(on->stream, &gram, scratch->narrow, scratch->narrow, scratch->gram);
        ops->narrow(on->stream, scratch->narrow_gram, scratch->gram, square);
        ops->multiply(on->stream, &squared, scratch->narrow_gram, scratch->narrow_gram,
                      scratch->gram_squared);
        ops->blend(on->stream, scratch->gram, b, scratch->gram_squared, c, square);
        ops->narrow(on->stream, scratch->narrow_gram, scratch->gram, square);
        ops->blend(on->stream, x, a, x, 0, count);
        ops->multiply(on->stream, &applied, tall ? scratch->narrow : scratch->narrow_gram,
                      tall ? scratch->narrow_gram : scratch->narrow, x);
    }
}

/* Each of these two turns the gradient into a direction, in place. */
static void muon_direction(const optimiser *learner, const pass *on,
                           const optimiser_scratch *scratch, const tensor *of, float *gradient,
                           const optimiser_step *step) {
    float *momentum = learner->arrays[MEANS] + of->offset;
    on->ops->blend(on->stream, momentum, MUON_MOMENTUM, gradient, step->gradient_scale,
                   tensor_size(of));
    on->ops->blend(on->stream, gradient, step->gradient_scale, momentum, MUON_MOMENTUM,
                   tensor_size(of));
    on->ops->repeat(on->stream, of, orthogonalise, &(matrix_job){on, scratch, of, gradient});
}

static void adam_direction(const optimiser *learner, const pass *on,
                           const optimiser_scratch *scratch, int index, float *gradient,
                           const optimiser_step *step) {
    const compute_ops *ops = on->ops;
    const tensor *of = &learner->layout->tensors[index];
    float *means = learner->arrays[MEANS], *squares = learner->arrays[SQUARES];
    adam_step adam = {step->gradient_scale, rules_of(step)->beta1, rules_of(step)->beta2,
                      step->step};
    size_t at = learner->wave_offsets[index], count = (size_t)WAVES * of->columns;
    bool ordered = of->habit.kind == ORDERED_TABLE;
    if (ordered) {
        product analysis = {WAVES, of->columns, of->rows, .transpose_a = true, .output = TO_FLOATS};
        ops->narrow(on->stream, scratch->narrow, gradient, tensor_size(of));
        ops->multiply(on->stream, &analysis, learner->waves, scratch->narrow,
                      scratch->wave_gradient);
        ops->adam(on->stream, &adam, scratch->wave_gradient, means + at, squares + at, count);
        ops->blend(on->stream, scratch->wave_gradient, WAVE_RATE / rules_of(step)->rate,
                   scratch->wave_gradient, 0, count);
        ops->narrow(on->stream, scratch->narrow, scratch->wave_gradient, count);
    }
    ops->adam(on->stream, &adam, gradient, means + of->offset, squares + of->offset,
              tensor_size(of));
    if (ordered) {
        product synthesis = {of->rows, of->columns, WAVES, .output = ADD_TO_FLOATS};
        ops->multiply(on->stream, &synthesis, learner->waves, scratch->narrow, gradient);
    }
}

void optimiser_update(const optimiser *learner, const pass *on, const optimiser_scratch *scratch,
                      int index, float *gradients, const optimiser_step *step) {
    const tensor *of = &learner->layout->tensors[index];
    float *gradient = gradients + of->offset, *master = learner->arrays[MASTERS] + of->offset;
    const adam_rules *adam = rules_of(step);
    float rate = step->rate * adam->rate * of->habit.pace,
          decay = step->rate * adam->rate * adam->decay;
    if (of->habit.kind == HIDDEN_MATRIX && !step->only_adam) {
        muon_direction(learner, on, scratch, of, gradient, step);
        rate = step->rate * MUON_RATE * sqrtf(greater((float)of->rows / (float)of->columns, 1));
        decay = step->rate * MUON_RATE * MUON_DECAY;
    } else {
        adam_direction(learner, on, scratch, index, gradient, step);
    }
    on->ops->blend(on->stream, master, 1 - decay, gradient, -rate, tensor_size(of));
    on->ops->narrow(on->stream, number_at(on->ops, learner->weights, of->offset), master,
                    tensor_size(of));
    on->ops->clear(on->stream, gradient, tensor_size(of) * sizeof *gradient);
}
