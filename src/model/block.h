/* A transformer block: attention, then an MLP. Training and cached decoding share this code. */
#pragma once

#include "model/layers.h"

enum { MAX_DEPTH = 32, WIDEST = 2048 };

typedef enum {
    POSITIONS_ROTARY,  /* attention also sees how far back a row lies */
    POSITIONS_LEARNED, /* only the embedding of each row's index */
    POSITIONS_SINE,    /* only a fixed embedding of it */
    POSITION_KIND_COUNT
} position_kind;

typedef struct {
    int width, depth, head_size, hidden;
    activation activation;
    position_kind positions;
    float dropout; /* that the model was trained with */
} transformer_shape;

typedef struct {
    const tensor *qkv, *mix;
    mlp feed;
} block;

typedef struct {
    normal input;
    number *qkv, *attended;
    mlp_state feed;
} block_state;

/* How the rows on the stream see each other. */
typedef struct {
    attention pattern;
    const float *turns; /* NULL without rotary positions */
} block_context;

block block_define(parameters *all, const char *name, int index, const transformer_shape *shape);
block_state block_state_create(const pass *on, const block *layer, const residual *path);
/* The table of turns for indices below `count`; NULL if the shape has none. */
const float *block_turns_create(const pass *on, const transformer_shape *shape, int count);

/* With a cache, rows attend through it and not to each other's positions in the batch. */
void block_forward(const pass *on, const block *layer, const block_state *state,
                   const residual *path, const block_context *context,
                   const attention_cache *cache);
void block_backward(const pass *on, const block *layer, const block_state *state,
                    const residual *path, const block_context *context);
