/* A model's settings and tensors, to and from a tensor file. */
#include "model/model.h"

#include "base/text.h"
#include "model/critic.h"
#include "model/prior.h"

#include <stdlib.h>

static const char *const ACTIVATIONS[ACTIVATION_COUNT] = {"squared_relu", "gelu"};
static const char *const POSITION_KINDS[POSITION_KIND_COUNT] = {"rotary", "learned", "sine"};

static json_t *glyph_list(void) {
    buffer text = {0};
    for (int g = 0; g < GLYPH_COUNT; g++)
        text_append(&text, CHARSET[g]);
    json_t *list = text.failed ? NULL : json_string(buffer_text(&text));
    buffer_release(&text);
    return list;
}

static json_t *pack_perceptron(const perceptron_shape *shape) {
    return json_pack("{si si si}", "width", shape->width, "hidden", shape->hidden, "depth",
                     shape->depth);
}

static json_t *pack_transformer(const transformer_shape *shape) {
    return json_pack("{si si si si ss ss sf}", "width", shape->width, "depth", shape->depth,
                     "head_size", shape->head_size, "hidden", shape->hidden, "activation",
                     ACTIVATIONS[shape->activation], "positions", POSITION_KINDS[shape->positions],
                     "dropout", shape->dropout);
}

static void write_segment(const fontogen_model *model, tensor_writer *writer) {
    tensor_writer_set(writer, "glyphs", glyph_list());
    tensor_writer_set(writer, "outlines", pack_transformer(&model->outlines.shape));
    tensor_writer_set(writer, "prior", pack_perceptron(&model->prior.shape));
    tensor_writer_set(writer, "critic", pack_perceptron(&model->critic.shape));
    tensor_writer_set(writer, "vocabulary", json_incref(model->vocabulary));
    style_basis_write(&model->basis, writer);
    letterforms_write(&model->letterforms, writer);
    norms_write(&model->norms, writer);
    lexicon_write(&model->lexicon, "lexicon", writer);
}

static void write_classic(const fontogen_model *model, tensor_writer *writer) {
    classic_settings_write(&model->classic.bert, writer);
    tensor_writer_set(writer, "outlines", pack_transformer(&model->classic.shape));
}

/* `count` for a name that is not listed. */
static int index_of(const char *name, const char *const *names, int count) {
    int index = 0;
    while (index < count && strcmp(name, names[index]) != 0)
        index++;
    return index;
}

static bool unpack_perceptron(json_t *settings, const char *name, perceptron_shape *shape) {
    return json_unpack(settings, "{s{si si si}}", name, "width", &shape->width, "hidden",
                       &shape->hidden, "depth", &shape->depth) == 0;
}

static bool unpack_transformer(json_t *settings, transformer_shape *outlines) {
    const char *activation_name, *positions_name;
    double dropout;
    if (json_unpack(settings, "{s{si si si si ss ss sF}}", "outlines", "width", &outlines->width,
                    "depth", &outlines->depth, "head_size", &outlines->head_size, "hidden",
                    &outlines->hidden, "activation", &activation_name, "positions", &positions_name,
                    "dropout", &dropout) != 0)
        return false;
    outlines->activation = index_of(activation_name, ACTIVATIONS, ACTIVATION_COUNT);
    outlines->positions = index_of(positions_name, POSITION_KINDS, POSITION_KIND_COUNT);
    outlines->dropout = (float)dropout;
    return transformer_shape_check(outlines, NULL);
}

static bool unpack_shape(json_t *settings, int words, model_shape *shape) {
    shape->prior = prior_shape(words);
    shape->critic = critic_shape();
    return unpack_transformer(settings, &shape->outlines) &&
           shape->outlines.positions != POSITIONS_SINE &&
           unpack_perceptron(settings, "prior", &shape->prior) &&
           unpack_perceptron(settings, "critic", &shape->critic) && model_shape_check(shape, NULL);
}

static bool vocabulary_valid(json_t *vocabulary) {
    for (void *at = json_object_iter(vocabulary); at; at = json_object_iter_next(vocabulary, at))
        if ((size_t)json_integer_value(json_object_iter_value(at)) >= json_object_size(vocabulary))
            return false;
    return json_object_size(vocabulary) > 0;
}

static bool read_segment(fontogen_model *model, const tensor_file *file, fontogen_error *error) {
    json_t *expected_glyphs = glyph_list();
    bool ok = json_equal(json_object_get(file->settings, "glyphs"), expected_glyphs);
    json_decref(expected_glyphs);
    if (!ok)
        return tensor_file_fail(file, "glyph list", error);
    model->vocabulary = json_incref(json_object_get(file->settings, "vocabulary"));
    model_shape shape;
    if (!vocabulary_valid(model->vocabulary) ||
        !unpack_shape(file->settings, (int)json_object_size(model->vocabulary), &shape))
        return tensor_file_fail(file, "settings", error);
    model_define(model, &shape);
    return style_basis_read(&model->basis, file, error) &&
           lexicon_read(&model->lexicon, "lexicon", file, error) &&
           letterforms_read(&model->letterforms, file, error) &&
           norms_read(&model->norms, file, error);
}

static bool read_classic(fontogen_model *model, const tensor_file *file, fontogen_error *error) {
    transformer_shape shape;
    if (!unpack_transformer(file->settings, &shape) || shape.positions != POSITIONS_SINE)
        return tensor_file_fail(file, "settings", error);
    if (!classic_settings_read(&model->classic.bert, file, error))
        return false;
    classic_net_define(&model->classic, &model->parameters[OUTLINES], &shape);
    return true;
}

/* A recipe's own part of the file. Reading it also lays out the networks. */
static const struct {
    void (*write)(const fontogen_model *, tensor_writer *);
    bool (*read)(fontogen_model *, const tensor_file *, fontogen_error *);
} PARTS[RECIPE_COUNT] = {
    [SEGMENT] = {write_segment, read_segment}, [CLASSIC] = {write_classic, read_classic}};

void model_write(const fontogen_model *model, precision kept, tensor_writer *writer) {
    tensor_writer_set(writer, "recipe", json_string(RECIPE_NAMES[model->recipe]));
    tensor_writer_set(writer, "licence", json_incref(model->licence));
    tensor_writer_set(writer, "families", json_incref(model->families));
    PARTS[model->recipe].write(model, writer);
    for (network n = 0; n < NETWORK_COUNT; n++)
        parameters_write(&model->parameters[n], kept, writer);
}

static bool read_settings(fontogen_model *model, const tensor_file *file, fontogen_error *error) {
    model->families = json_incref(json_object_get(file->settings, "families"));
    model->licence = json_incref(json_object_get(file->settings, "licence"));
    if (!json_is_array(model->families) || !json_is_string(model->licence))
        return tensor_file_fail(file, "settings", error);
    return recipe_read(file, &model->recipe, error) &&
           PARTS[model->recipe].read(model, file, error);
}

fontogen_model *model_read(const tensor_file *file, fontogen_error *error) {
    fontogen_model *model = calloc(1, sizeof *model);
    bool ok = model ? read_settings(model, file, error) : fail_memory(error);
    for (network n = 0; ok && n < NETWORK_COUNT; n++)
        ok = parameters_read(&model->parameters[n], file, error);
    if (ok)
        return model;
    fontogen_model_destroy(model);
    return NULL;
}
