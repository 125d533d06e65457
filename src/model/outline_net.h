/* The outline model: a decoder-only transformer with one position a row, and a head that predicts
 * a row's fields in a chain, each knowing those before it. */
#pragma once

#include "model/block.h"
#include "model/perceptron.h"
#include "model/position.h"

enum { MOST_REFERENCES = 8 /* glyphs that all others see */ };

typedef struct {
    choice shape;
    mlp feed;      /* `up` is NULL for a field without one */
    tensor logits; /* spans the tables of the choice's parts */
} field_head;

typedef struct {
    transformer_shape shape;
    const tensor *tables; /* the first of KEY_TABLES */
    perceptron style;
    block blocks[MAX_DEPTH];
    field_head heads[FIELD_COUNT];
} outline_net;

/* The device memory of one stream. For decoding, all blocks share one state. */
typedef struct {
    residual path;
    block_context context;
    position *positions;
    choice_view *views;
    perceptron_state style;
    number *style_rows;
    normal entry, exit;
    block_state blocks[MAX_DEPTH];
    struct {
        mlp_state feed;
        normal input;
        number *dlogits;
    } heads[FIELD_COUNT];
    float *logits, *dstyle, *loss;
} outline_state;

void outline_net_define(outline_net *net, parameters *all, const transformer_shape *shape);
void outline_state_create(outline_state *state, const pass *on, const outline_net *net, int rows,
                          int styles);

/* The steps of a forward pass, over the first state->path.rows uploaded positions and the
 * styles loaded into state->style. */
void outline_net_encode_styles(const pass *on, const outline_net *net, const outline_state *state);
/* `caches` has one entry a block, or is NULL. */
void outline_net_trunk(const pass *on, const outline_net *net, const outline_state *state,
                       const attention_cache *caches);
/* Leaves the field's logits in state->logits. Fields must be asked for in order. */
void outline_net_field(const pass *on, const outline_net *net, const outline_state *state,
                       field part);

/* A training batch on the host: SEQUENCES faces, each as SEQUENCE_ROWS positions. */
enum { SEQUENCES = 4, SEQUENCE_ROWS = 256, BATCH_ROWS = SEQUENCES * SEQUENCE_ROWS };

typedef struct {
    float styles[SEQUENCES][STYLE_INPUTS];
    position positions[BATCH_ROWS];
    choice_view views[2][BATCH_ROWS]; /* for x and y */
} outline_batch;

/* Writes a glyph's positions from row `at`, up to its sequence's end. Returns the next free row. */
int outline_batch_add(outline_batch *batch, int at, const glyph_rows *rows, const commission *task);

/* Forward leaves the weighted loss, in nats a position, in state->loss. The state must have been
 * created for learning. */
void outline_net_load(const pass *on, const outline_net *net, const outline_state *state,
                      const outline_batch *batch);
void outline_net_forward(const pass *on, const outline_net *net, const outline_state *state);
void outline_net_backward(const pass *on, const outline_net *net, const outline_state *state);
