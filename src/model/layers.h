/* The pieces that all networks are made of, each with its forward and its backward. */
#pragma once

#include "model/parameters.h"

/* One stream's way into one network's weights. */
typedef struct {
    const compute_ops *ops;
    compute_stream *stream;
    const number *weights;
    const packed_matrix *const
        *packed;      /* by tensor, for decoding; the array or an entry may be NULL */
    float *gradients; /* added to; NULL where nothing is learned */
    float dropout;
    uint64_t dropout_key;
} pass;

static inline const number *pass_weights(const pass *on, const tensor *of) {
    return number_at(on->ops, on->weights, of->offset);
}

static inline number *pass_numbers(const pass *on, size_t rows, size_t columns) {
    return on->ops->allocate(on->stream, rows * columns * on->ops->number_size);
}

static inline float *pass_floats(const pass *on, size_t rows, size_t columns) {
    return on->ops->allocate(on->stream, rows * columns * sizeof(float));
}

/* Waits for the stream, and gives NaN if it has failed. */
static inline float pass_read(const pass *on, const float *value) {
    float read = NAN;
    on->ops->download(on->stream, &read, value, sizeof read);
    return read;
}

/* y[rows][outputs] = x[rows][inputs] matrix^T. Backward skips a NULL dx. */
void linear_forward(const pass *on, const tensor *matrix, const number *x, void *y,
                    product_output output, int rows);
void linear_backward(const pass *on, const tensor *matrix, const number *x, const number *dy,
                     number *dx, int rows);

/* The residual stream, which layers read through a normalisation and add to. */
typedef struct {
    int rows, width;
    float *x;
    /* Only when learning: x's gradient, the same as numbers, and room for a layer's gradients. */
    float *dx;
    number *narrow_dx, *dnormal, *dwide;
    /* If set before their states are made, MLPs share this room for their activations, and compute
     * them again going backwards. That saves over a quarter of a long sequence's memory. */
    number *active;
} residual;

typedef struct {
    number *y;
    float *scales;
} normal;

/* `widest` is the most columns that any layer on the stream produces. */
residual residual_create(const pass *on, int rows, int width, int widest);
normal normal_create(const pass *on, const residual *path);
void residual_clear_gradient(const pass *on, const residual *path);

/* y = normalised x times matrix^T. Backward adds to the stream's gradient. */
void read_forward(const pass *on, const tensor *matrix, const residual *path, const normal *kept,
                  void *y, product_output output);
void read_backward(const pass *on, const tensor *matrix, const residual *path, const normal *kept,
                   const number *dy);

/* Normalises the stream itself. */
void rescale_forward(const pass *on, const residual *path, const normal *kept);
void rescale_backward(const pass *on, const residual *path, const normal *kept);

/* x += down(activation(up(normalised x))) */
typedef struct {
    const tensor *up, *down;
    activation kind;
} mlp;

typedef struct {
    normal input;
    number *raised, *active;
} mlp_state;

/* A matrix that reads the stream starts at unit gain, and one that adds to it starts at zero. */
tensor_habit reading_habit(int inputs);
tensor_habit writing_habit(void);

mlp mlp_define(parameters *all, const char *name, int index, int width, int hidden,
               activation kind);
mlp_state mlp_state_create(const pass *on, const mlp *layer, const residual *path);
void mlp_forward(const pass *on, const mlp *layer, const mlp_state *state, const residual *path);
void mlp_backward(const pass *on, const mlp *layer, const mlp_state *state, const residual *path);
