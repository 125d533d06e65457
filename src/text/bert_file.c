/* Reading a BERT folder. */
#include "text/bert.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/tensor_file.h"
#include "base/text.h"

#include <stdio.h>

enum { WEIGHTS_LIMIT_MB = 2048, WIDEST = 8192, NAME_SIZE = 128 };

typedef struct {
    bert *encoder;
    tensor_file file;
    const char *prefix; /* "bert." where the encoder was saved with a head */
    float *staging;     /* room on the back end for the largest matrix */
    int layer;          /* -1 for the embeddings */
    bool failed;
    fontogen_error *error;
} weight_reader;

static json_t *read_json(const char *path, fontogen_error *error) {
    buffer text = {0};
    json_t *read = NULL;
    json_error_t problem;
    if (text_read(path, &text, error) && !(read = json_loads(buffer_text(&text), 0, &problem)))
        fail(error, FONTOGEN_BAD_FILE, "%s, line %d: %s", path, problem.line, problem.text);
    buffer_release(&text);
    return read;
}

static bool is_usable_width(int width) {
    return width > 0 && width <= WIDEST && width % OPS_ALIGNMENT == 0;
}

static bool read_config(bert *encoder, const char *folder, fontogen_error *error) {
    char path[PATH_SIZE];
    json_t *config =
        path_format(path, error, "%s/config.json", folder) ? read_json(path, error) : NULL;
    if (!config)
        return false;
    const char *kind = "bert", *activation_name = "gelu", *positions = "absolute";
    double epsilon = 1e-12;
    bool ok =
        json_unpack(config, "{si si si si si s?F s?s s?s s?s}", "hidden_size", &encoder->width,
                    "intermediate_size", &encoder->hidden, "num_attention_heads", &encoder->heads,
                    "num_hidden_layers", &encoder->depth, "max_position_embeddings",
                    &encoder->most_tokens, "layer_norm_eps", &epsilon, "model_type", &kind,
                    "hidden_act", &activation_name, "position_embedding_type", &positions) == 0 &&
        strcmp(kind, "bert") == 0 && strcmp(activation_name, "gelu") == 0 &&
        strcmp(positions, "absolute") == 0;
    json_decref(config);
    encoder->epsilon = (float)epsilon;
    if (!ok)
        return fail(error, FONTOGEN_BAD_FILE,
                    "%s does not describe a BERT model with GELU and absolute positions", path);
    return (is_usable_width(encoder->width) && is_usable_width(encoder->hidden) &&
            encoder->heads > 0 && encoder->width % encoder->heads == 0 && encoder->depth > 0 &&
            encoder->depth <= BERT_MOST_LAYERS && encoder->most_tokens > 2) ||
           fail(
               error, FONTOGEN_BAD_FILE,
               "%s: widths must be multiples of %d up to %d that the heads divide, with at most %d layers",
               path, OPS_ALIGNMENT, WIDEST, BERT_MOST_LAYERS);
}

static bool read_pieces(bert *encoder, const char *folder, fontogen_error *error) {
    char path[PATH_SIZE];
    json_t *config = NULL;
    if (!path_format(path, error, "%s/tokenizer_config.json", folder) ||
        (file_exists(path) && !(config = read_json(path, error))))
        return false;
    bool folds_case = !json_is_false(json_object_get(config, "do_lower_case"));
    json_decref(config);
    return path_format(path, error, "%s/vocab.txt", folder) &&
           wordpiece_read(&encoder->pieces, path, folds_case, error);
}

static void name_tensor(const weight_reader *reader, const char *module, const char *part,
                        char name[NAME_SIZE]) {
    if (reader->layer < 0)
        snprintf(name, NAME_SIZE, "%sembeddings.%s.%s", reader->prefix, module, part);
    else
        snprintf(name, NAME_SIZE, "%sencoder.layer.%d.%s.%s", reader->prefix, reader->layer, module,
                 part);
}

static const float *find(weight_reader *reader, const char *name, size_t rows, size_t columns) {
    const float *found =
        reader->failed ? NULL
                       : tensor_file_find(&reader->file, name, TENSOR_F32, rows, columns, NULL);
    if (!reader->failed && (!found || (uintptr_t)found % sizeof *found))
        reader->failed =
            !fail(reader->error, FONTOGEN_BAD_FILE, "%s has no aligned F32 tensor %s of %zu by %zu",
                  reader->file.name, name, rows, columns);
    return found;
}

static const float *read_part(weight_reader *reader, const char *module, const char *part, int rows,
                              int columns) {
    char name[NAME_SIZE];
    name_tensor(reader, module, part, name);
    return find(reader, name, rows, columns);
}

static const float *read_table(weight_reader *reader, const char *module, size_t fewest_rows) {
    char name[NAME_SIZE];
    name_tensor(reader, module, "weight", name);
    size_t rows = tensor_file_rows(&reader->file, name);
    return find(reader, name, rows > fewest_rows ? rows : fewest_rows, reader->encoder->width);
}

/* Google's own checkpoints call the two parts gamma and beta. */
static bert_norm read_norm(weight_reader *reader, const char *module) {
    char name[NAME_SIZE];
    name_tensor(reader, module, "gamma", name);
    bool greek = tensor_file_has(&reader->file, name, TENSOR_F32);
    const float *gain =
        read_part(reader, module, greek ? "gamma" : "weight", 1, reader->encoder->width);
    return (bert_norm){
        gain, read_part(reader, module, greek ? "beta" : "bias", 1, reader->encoder->width)};
}

static bert_linear read_linear(weight_reader *reader, const char *module, int inputs, int outputs) {
    const compute_ops *ops = reader->encoder->ops;
    compute_stream *stream = reader->encoder->stream;
    const float *values = read_part(reader, module, "weight", outputs, inputs);
    size_t count = (size_t)inputs * outputs;
    number *matrix = values ? ops->allocate(stream, count * ops->number_size) : NULL;
    if (values && ops->finish(stream)) {
        ops->upload(stream, reader->staging, values, count * sizeof *values);
        ops->narrow(stream, matrix, reader->staging, count);
    }
    return (bert_linear){inputs, outputs, matrix, read_part(reader, module, "bias", 1, outputs)};
}

static void read_tensors(weight_reader *reader) {
    bert *encoder = reader->encoder;
    int width = encoder->width;
    encoder->token_table = read_table(reader, "word_embeddings", encoder->pieces.count);
    encoder->position_table = read_table(reader, "position_embeddings", encoder->most_tokens);
    encoder->segment_table = read_table(reader, "token_type_embeddings", 1);
    encoder->entry = read_norm(reader, "LayerNorm");
    while (++reader->layer < encoder->depth) {
        bert_layer *layer = &encoder->layers[reader->layer];
        layer->query = read_linear(reader, "attention.self.query", width, width);
        layer->key = read_linear(reader, "attention.self.key", width, width);
        layer->value = read_linear(reader, "attention.self.value", width, width);
        layer->attended = read_linear(reader, "attention.output.dense", width, width);
        layer->after_attention = read_norm(reader, "attention.output.LayerNorm");
        layer->up = read_linear(reader, "intermediate.dense", width, encoder->hidden);
        layer->down = read_linear(reader, "output.dense", encoder->hidden, width);
        layer->after_mlp = read_norm(reader, "output.LayerNorm");
    }
}

static bool read_weights(bert *encoder, const char *folder, fontogen_error *error) {
    char path[PATH_SIZE];
    weight_reader reader = {encoder, .layer = -1, .error = error};
    if (!path_format(path, error, "%s/model.safetensors", folder) ||
        !file_read(path, MEGABYTES(WEIGHTS_LIMIT_MB), &encoder->file, error) ||
        !tensor_file_open_foreign(&reader.file, path, encoder->file.data, encoder->file.size,
                                  "safetensors file", error))
        return false;
    reader.prefix =
        tensor_file_rows(&reader.file, "bert.embeddings.word_embeddings.weight") ? "bert." : "";
    reader.staging = encoder->ops->allocate(
        encoder->stream, sizeof(float) * encoder->width * max_int(encoder->width, encoder->hidden));
    read_tensors(&reader);
    tensor_file_close(&reader.file);
    return !reader.failed && (encoder->ops->finish(encoder->stream) || fail_memory(error));
}

bool bert_open(bert *encoder, const char *folder, const compute_ops *ops, fontogen_error *error) {
    *encoder = (bert){.ops = ops, .stream = ops->stream_create()};
    bool ok = (encoder->stream || fail_memory(error)) && read_config(encoder, folder, error) &&
              read_pieces(encoder, folder, error) && read_weights(encoder, folder, error);
    encoder->most_tokens = min_int(encoder->most_tokens, BERT_MOST_TOKENS);
    return ok;
}

void bert_release(bert *encoder) {
    if (encoder->ops)
        encoder->ops->stream_destroy(encoder->stream);
    wordpiece_release(&encoder->pieces);
    buffer_release(&encoder->file);
    *encoder = (bert){0};
}
