/* A residual network from a vector, and optionally a bag of words, to a vector. The style encoder,
 * the prior and the critic are each one of these. */
#pragma once

#include "model/layers.h"

enum { MAX_PERCEPTRON_DEPTH = 8, BAG_SIZE = 32 };

typedef struct {
    int inputs, width, hidden, depth, outputs;
    int words; /* rows of the word table; 0 for none */
} perceptron_shape;

typedef struct {
    perceptron_shape shape;
    const tensor *enter, *words, *leave;
    mlp layers[MAX_PERCEPTRON_DEPTH];
} perceptron;

typedef struct {
    residual path;
    float *wide_input;
    number *input;
    int32_t *bags;
    mlp_state layers[MAX_PERCEPTRON_DEPTH];
    normal last;
    float *output;   /* [rows][outputs] */
    number *doutput; /* the caller fills it in before going backward */
} perceptron_state;

void perceptron_define(perceptron *net, parameters *all, const char *name, perceptron_shape shape);
perceptron_state perceptron_state_create(const pass *on, const perceptron *net, int rows);

/* From the host: inputs [rows][inputs], and bags [rows][BAG_SIZE] padded with -1, or NULL. */
void perceptron_load(const pass *on, const perceptron *net, const perceptron_state *state,
                     const float *inputs, const int32_t *bags);
void perceptron_forward(const pass *on, const perceptron *net, const perceptron_state *state);
void perceptron_backward(const pass *on, const perceptron *net, const perceptron_state *state);
