/* A pretrained BERT encoder, from a folder as Hugging Face publishes it: config.json, vocab.txt,
 * model.safetensors in F32 and, for a model that keeps letter case, tokenizer_config.json. */
#pragma once

#include "compute/ops.h"
#include "text/wordpiece.h"

enum { BERT_MOST_LAYERS = 48, BERT_MOST_TOKENS = 512 };

typedef struct {
    int inputs, outputs;
    const number *matrix; /* [outputs][inputs], on the back end */
    const float *bias;
} bert_linear;

typedef struct {
    const float *gain, *bias;
} bert_norm;

typedef struct {
    bert_linear query, key, value, attended, up, down;
    bert_norm after_attention, after_mlp;
} bert_layer;

/* Its floats lie in `file`. Once open it never changes, so threads may share it. */
typedef struct {
    int width, hidden, heads, depth;
    int most_tokens; /* a longer text is cut short */
    float epsilon;
    wordpiece pieces;
    const float *token_table, *position_table, *segment_table;
    bert_norm entry;
    bert_layer layers[BERT_MOST_LAYERS];
    buffer file;
    const compute_ops *ops;
    compute_stream *stream;
} bert;

/* Release it even after a failure. */
bool bert_open(bert *encoder, const char *folder, const compute_ops *ops, fontogen_error *error);
void bert_release(bert *encoder);

/* Takes the last layer's states, [tokens][width], for the text of this index. Several threads may
 * be in it at once. */
typedef void (*bert_receiver)(int index, const float *states, int tokens, int width, void *user);

/* `texts` is an array of strings. The results do not depend on the number of threads. */
bool bert_encode(const bert *encoder, const json_t *texts, int threads, bert_receiver receive,
                 void *user, fontogen_error *error);
/* For each text, the mean of its states at unit length: vectors[texts][width]. */
bool bert_embed(const bert *encoder, const json_t *texts, int threads, float *vectors,
                fontogen_error *error);
