/* The classic recipe's network: a decoder-only transformer over a prompt's rows and then a font's
 * tokens, with block-sparse attention. Each row from the prompt's last predicts the next token. */
#pragma once

#include "codec/tokens.h"
#include "model/block.h"
#include "model/classic_prompt.h"

enum {
    CLASSIC_ROWS = PROMPT_ROWS + MOST_FONT_TOKENS,
    CLASSIC_WINDOW = 3 * MOST_GLYPH_TOKENS / SPARSE_BLOCK, /* blocks */
    CLASSIC_LOGITS = (VOCABULARY_SIZE + OPS_ALIGNMENT - 1) / OPS_ALIGNMENT * OPS_ALIGNMENT,
    /* Logits are made for this many rows at a time, and a font is padded to a multiple of it. */
    LOGIT_ROWS = 256,
};

typedef struct {
    transformer_shape shape;
    bert_identity bert;
    const tensor *tables; /* of tokens, which those of x and of y follow */
    const tensor *prompt, *logits;
    block blocks[MAX_DEPTH];
} classic_net;

typedef struct {
    int32_t keys[3]; /* in the tables: the token, and a point's x and y; or -1 */
    int32_t place;   /* among the font's tokens, or -1 */
    int32_t index, slot, target;
} classic_row;

/* The device memory of one stream. For decoding, all blocks share one state. */
typedef struct {
    residual path;
    block_context context;
    classic_row *rows;
    number *prompt, *sines, *dlogits;
    block_state blocks[MAX_DEPTH];
    attention_cache caches[MAX_DEPTH]; /* only for decoding */
    normal exit;
    float *logits, *loss;
    int targets; /* in the loaded font */
} classic_state;

void classic_net_define(classic_net *net, parameters *all, const transformer_shape *shape);
/* For learning if the pass has gradients, and else for decoding. */
void classic_state_create(classic_state *state, const pass *on, const classic_net *net);
/* Roughly, for learning. */
double classic_state_bytes(const classic_net *net, const compute_ops *ops);

/* A font and its prompt: states[PROMPT_ROWS][the BERT's width]. */
typedef struct {
    const bfloat *prompt;
    const font_token *tokens;
    int count;
} classic_example;

/* The loss is in nats a token, and is left in state->loss. Since no row sees a later one and PAD
 * has no loss, the padding is only run as far as the next multiple of LOGIT_ROWS. */
void classic_net_load(const pass *on, const classic_net *net, classic_state *state,
                      const classic_example *example);
void classic_net_run(const pass *on, const classic_net *net, const classic_state *state,
                     bool learn);

/* Decoding, through the caches. Taking a token at some place forgets all that came after it, and
 * gives the next token's logits[CLASSIC_LOGITS] on the host, unless that is NULL. */
void classic_net_take_prompt(const pass *on, const classic_net *net, classic_state *state,
                             const bfloat *prompt);
void classic_net_take(const pass *on, const classic_net *net, classic_state *state, int place,
                      font_token taken, float *logits);
