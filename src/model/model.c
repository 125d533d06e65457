#include "model/model.h"

#include "base/file.h"
#include "compute/device.h"

#include <stdlib.h>

enum { MODEL_VERSION = 2, MODEL_LIMIT_MB = 2048, MOST_WORDS = 1 << 16 };

const char *const NETWORK_NAMES[NETWORK_COUNT] = {"prior", "critic", "outlines"};

/* From builtin.S. */
extern const char builtin_model[], builtin_model_end[];

static bool check_size(const char *name, int value, int multiple, int most, fontogen_error *error) {
    return check_range(name, value, multiple, most, error) &&
           (value % multiple == 0 ||
            fail(error, FONTOGEN_BAD_ARGUMENT, "%s must be a multiple of %d, not %d", name,
                 multiple, value));
}

static bool check_perceptron(const perceptron_shape *shape, fontogen_error *error) {
    return check_size("width", shape->width, OPS_ALIGNMENT, WIDEST, error) &&
           check_size("hidden width", shape->hidden, OPS_ALIGNMENT, 4 * WIDEST, error) &&
           check_range("depth", shape->depth, 1, MAX_PERCEPTRON_DEPTH, error) &&
           check_range("vocabulary size", shape->words, 0, MOST_WORDS, error);
}

bool model_check_segment(const fontogen_model *model, const char *task, fontogen_error *error) {
    return model->recipe == SEGMENT ||
           fail(error, FONTOGEN_BAD_ARGUMENT,
                "a classic model only generates single fonts from prompts, and cannot %s", task);
}

bool transformer_shape_check(const transformer_shape *outlines, fontogen_error *error) {
    return check_size("head size", outlines->head_size, 2 * OPS_ALIGNMENT, MAX_HEAD_SIZE, error) &&
           check_size("width", outlines->width, outlines->head_size, WIDEST, error) &&
           check_size("hidden width", outlines->hidden, OPS_ALIGNMENT, 4 * WIDEST, error) &&
           check_range("depth", outlines->depth, 1, MAX_DEPTH, error) &&
           check_range("activation", outlines->activation, 0, ACTIVATION_COUNT - 1, error) &&
           check_range("kind of position", outlines->positions, 0, POSITION_KIND_COUNT - 1, error);
}

bool model_shape_check(const model_shape *shape, fontogen_error *error) {
    return transformer_shape_check(&shape->outlines, error) &&
           check_perceptron(&shape->prior, error) && check_perceptron(&shape->critic, error);
}

void model_define(fontogen_model *model, const model_shape *shape) {
    for (network n = 0; n < NETWORK_COUNT; n++) {
        model->parameters[n].count = 0;
        model->parameters[n].size = 0;
    }
    outline_net_define(&model->outlines, &model->parameters[OUTLINES], &shape->outlines);
    perceptron_define(&model->prior, &model->parameters[PRIOR], NETWORK_NAMES[PRIOR], shape->prior);
    perceptron_define(&model->critic, &model->parameters[CRITIC], NETWORK_NAMES[CRITIC],
                      shape->critic);
}

model_shape model_shape_of(const fontogen_model *model) {
    return (model_shape){model->outlines.shape, model->prior.shape, model->critic.shape};
}

bool model_finish_file(tensor_writer *writer, const char *path, fontogen_error *error) {
    buffer bytes = {0};
    tensor_writer_finish(writer, "model", MODEL_VERSION, &bytes);
    bool ok = file_write(path, &bytes, error);
    buffer_release(&bytes);
    return ok;
}

bool model_save(const fontogen_model *model, const char *path, fontogen_error *error) {
    tensor_writer writer = tensor_writer_start();
    model_write(model, ROUNDED, &writer);
    return model_finish_file(&writer, path, error);
}

bool model_open_file(tensor_file *file, const char *name, const void *bytes, size_t size,
                     fontogen_error *error) {
    return tensor_file_open(file, name, bytes, size, "model", MODEL_VERSION, error);
}

static fontogen_model *load_bytes(const char *name, const void *bytes, size_t size,
                                  fontogen_error *error) {
    tensor_file file;
    if (!model_open_file(&file, name, bytes, size, error))
        return NULL;
    fontogen_model *model = model_read(&file, error);
    tensor_file_close(&file);
    return model;
}

fontogen_model *model_load(const char *path, fontogen_error *error) {
    if (!path)
        return load_bytes("the built-in model", builtin_model,
                          (uintptr_t)builtin_model_end - (uintptr_t)builtin_model, error);
    buffer bytes = {0};
    fontogen_model *model = file_read(path, MEGABYTES(MODEL_LIMIT_MB), &bytes, error)
                                ? load_bytes(path, bytes.data, bytes.size, error)
                                : NULL;
    buffer_release(&bytes);
    return model;
}

static void pack(fontogen_model *model, network which, const tensor *matrix) {
    const number *values = number_at(model->ops, model->weights[which], matrix->offset);
    model->packed[which][matrix->index] =
        model->ops->pack(model->stream, values, matrix->rows, matrix->columns);
}

static void pack_matrices(fontogen_model *model) {
    for (network n = 0; n < NETWORK_COUNT; n++)
        for (int t = 0; t < model->parameters[n].count; t++)
            if (model->parameters[n].tensors[t].habit.kind == HIDDEN_MATRIX)
                pack(model, n, &model->parameters[n].tensors[t]);
    if (model->recipe == CLASSIC) {
        pack(model, OUTLINES, model->classic.logits);
        return;
    }
    for (field f = 0; f < FIELD_COUNT; f++)
        pack(model, OUTLINES, &model->outlines.heads[f].logits);
    pack(model, CRITIC, model->critic.enter);
    pack(model, CRITIC, model->critic.leave);
}

bool model_place(fontogen_model *model, const compute_ops *ops, fontogen_error *error) {
    model->ops = ops;
    if (!(model->stream = ops->stream_create()))
        return fail_memory(error);
    for (network n = 0; n < NETWORK_COUNT; n++)
        model->weights[n] = parameters_upload(&model->parameters[n], ops, model->stream);
    if (ops->finish(model->stream))
        pack_matrices(model);
    return ops->finish(model->stream) || fail_memory(error);
}

fontogen_model *fontogen_model_open(const char *path, fontogen_error *error) {
    return fontogen_model_open_on(path, NULL, error);
}

fontogen_model *fontogen_model_open_on(const char *path, const char *device,
                                       fontogen_error *error) {
    const compute_ops *ops = device_ops(device, error);
    fontogen_model *model = ops ? model_load(path, error) : NULL;
    if (!model || !model_place(model, ops, error)) {
        fontogen_model_destroy(model);
        return NULL;
    }
    for (network n = 0; n < NETWORK_COUNT; n++)
        parameters_release(&model->parameters[n]);
    return model;
}

void fontogen_model_destroy(fontogen_model *model) {
    if (!model)
        return;
    for (network n = 0; n < NETWORK_COUNT; n++)
        parameters_release(&model->parameters[n]);
    if (model->ops)
        model->ops->stream_destroy(model->stream);
    lexicon_release(&model->lexicon);
    json_decref(model->vocabulary);
    json_decref(model->families);
    json_decref(model->licence);
    free(model);
}
