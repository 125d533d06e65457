/* A model: three networks, and all that is needed to use them. See docs/formats.md. A classic model
 * has only one, in the place of the outline model, and no style or words. */
#pragma once

#include "model/classic_net.h"
#include "model/letterforms.h"
#include "model/norms.h"
#include "model/outline_net.h"
#include "model/recipe.h"
#include "text/lexicon.h"

typedef enum { PRIOR, CRITIC, OUTLINES, NETWORK_COUNT } network;

extern const char *const NETWORK_NAMES[NETWORK_COUNT];

/* The sizes of the networks. */
typedef struct {
    transformer_shape outlines;
    perceptron_shape prior, critic;
} model_shape;

struct fontogen_model {
    recipe_kind recipe;
    parameters parameters[NETWORK_COUNT];
    perceptron prior, critic;
    outline_net outlines;
    classic_net classic;
    style_basis basis;
    letterforms letterforms;
    norms norms;
    json_t *vocabulary; /* each word's row in the prior's table */
    lexicon lexicon;    /* the words that it can relate to those; may be empty */
    json_t *families;   /* the training families' names, which no generated font may take */
    json_t *licence;    /* of the output: "OFL-1.1", "CC0-1.0" or "unknown" */
    /* Once the model is open for generating: the weights, on a back end. */
    const compute_ops *ops;
    compute_stream *stream;
    const number *weights[NETWORK_COUNT];
    const packed_matrix *packed[NETWORK_COUNT][MAX_TENSORS];
};

/* Fails for a classic model, which cannot do `task`. */
bool model_check_segment(const fontogen_model *model, const char *task, fontogen_error *error);

bool transformer_shape_check(const transformer_shape *outlines, fontogen_error *error);
bool model_shape_check(const model_shape *shape, fontogen_error *error);
/* Lays out the networks, without values. */
void model_define(fontogen_model *model, const model_shape *shape);
model_shape model_shape_of(const fontogen_model *model);

/* The halves of saving and loading, for checkpoints, which hold a model and more. */
void model_write(const fontogen_model *model, precision kept, tensor_writer *writer);
bool model_finish_file(tensor_writer *writer, const char *path, fontogen_error *error);
bool model_open_file(tensor_file *file, const char *name, const void *bytes, size_t size,
                     fontogen_error *error);
fontogen_model *model_read(const tensor_file *file, fontogen_error *error);

/* Rounds the weights to 8 bits. */
bool model_save(const fontogen_model *model, const char *path, fontogen_error *error);
/* NULL loads the built-in model. */
fontogen_model *model_load(const char *path, fontogen_error *error);
/* Puts the weights on a back end. */
bool model_place(fontogen_model *model, const compute_ops *ops, fontogen_error *error);

/* For running a placed network on a stream. Its rows must be a multiple of OPS_ALIGNMENT. */
static inline pass model_pass(const fontogen_model *model, network which, compute_stream *stream) {
    return (pass){model->ops, stream, model->weights[which], model->packed[which]};
}
