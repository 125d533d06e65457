/* Running BERT. Texts are packed end to end into batches. The products, which are nearly all of the
 * work, run on the back end, and the rest on the host. */
#include "text/bert.h"

#include "base/threads.h"
#include "base/vectors.h"

#include <stdlib.h>

enum { ROW_BUCKET = 64 }; /* so that the back end meets few shapes */

/* Texts [first, first + count), whose tokens lie from starts[0] to starts[count]. */
typedef struct {
    int first, count;
    const int *starts;
} batch;

/* One thread's room. Each array is [BERT_MOST_TOKENS][the widest layer]. */
typedef struct {
    const bert *encoder;
    compute_stream *stream;
    float *device_floats;
    number *device_numbers;
    float *x, *queries, *keys, *values, *result;
    int rows;
} workspace;

static bool workspace_create(workspace *room, const bert *encoder) {
    const compute_ops *ops = encoder->ops;
    size_t count = (size_t)BERT_MOST_TOKENS * max_int(encoder->width, encoder->hidden);
    *room = (workspace){encoder, ops->stream_create(), .x = calloc(5 * count, sizeof(float))};
    if (!room->stream || !room->x)
        return false;
    room->queries = room->x + count;
    room->keys = room->queries + count;
    room->values = room->keys + count;
    room->result = room->values + count;
    room->device_floats = ops->allocate(room->stream, count * sizeof(float));
    room->device_numbers = ops->allocate(room->stream, count * ops->number_size);
    return ops->finish(room->stream);
}

/* y[rows][outputs] = x[rows][inputs] matrix^T + bias. The two may be the same. */
static void apply(const workspace *room, const bert_linear *layer, const float *x, float *y) {
    const compute_ops *ops = room->encoder->ops;
    product shape = {round_up(room->rows, ROW_BUCKET), layer->outputs, layer->inputs,
                     .transpose_b = true, .output = TO_FLOATS};
    size_t rows = room->rows;
    ops->upload(room->stream, room->device_floats, x, sizeof *x * rows * shape.k);
    ops->narrow(room->stream, room->device_numbers, room->device_floats, rows * shape.k);
    ops->multiply(room->stream, &shape, room->device_numbers, layer->matrix, room->device_floats);
    ops->download(room->stream, y, room->device_floats, sizeof *y * rows * shape.n);
    for (size_t r = 0; r < rows; r++)
        add_scaled(y + r * shape.n, layer->bias, 1, shape.n);
}

/* x = LayerNorm(x + result) */
VECTORISED static void add_and_normalise(const workspace *room, const bert_norm *norm) {
    int width = room->encoder->width;
    add_scaled(room->x, room->result, 1, room->rows * width);
    for (float *x = room->x; x < room->x + (size_t)room->rows * width; x += width) {
        float mean = 0, variance = 0;
#pragma omp simd reduction(+ : mean)
        for (int i = 0; i < width; i++)
            mean += x[i];
        mean /= (float)width;
#pragma omp simd reduction(+ : variance)
        for (int i = 0; i < width; i++)
            variance += (x[i] - mean) * (x[i] - mean);
        float scale = 1 / sqrtf(variance / (float)width + room->encoder->epsilon);
#pragma omp simd
        for (int i = 0; i < width; i++)
            x[i] = (x[i] - mean) * scale * norm->gain[i] + norm->bias[i];
    }
}

/* BERT's GELU is the one with erf, where the op table's has tanh. Formula 7.1.28 of Abramowitz and
 * Stegun gives erfc as the -16th power of a polynomial, to 3e-7. */
VECTORISED static void gelu(float *values, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        float size = fabsf(values[i]), z = size * 0.70710678f;
        float tail =
            1 /
            (1 + z * (0.0705230784f +
                      z * (0.0422820123f +
                           z * (0.0092705272f +
                                z * (0.0001520143f + z * (0.0002765672f + z * 0.0000430638f))))));
        tail *= tail;
        tail *= tail;
        tail *= tail;
        tail *= tail;
        values[i] = 0.5f * (values[i] + size - size * tail);
    }
}

/* One head of one row, over the rows [first, end) of its text. `head` is its first column. */
static void attend(const workspace *room, size_t row, size_t head, size_t first, size_t end) {
    size_t width = room->encoder->width;
    int size = room->encoder->width / room->encoder->heads;
    float scores[BERT_MOST_TOKENS], peak = -INFINITY, total = 0;
    for (size_t other = first; other < end; other++) {
        scores[other] = dot_product(room->queries + row * width + head,
                                    room->keys + other * width + head, size) /
                        sqrtf((float)size);
        peak = greater(peak, scores[other]);
    }
    for (size_t other = first; other < end; other++)
        total += scores[other] = expf(scores[other] - peak);
    float *mixed = room->result + row * width + head;
    memset(mixed, 0, size * sizeof *mixed);
    for (size_t other = first; other < end; other++)
        add_scaled(mixed, room->values + other * width + head, scores[other] / total, size);
}

static void run_layer(const workspace *room, const bert_layer *layer, const batch *texts) {
    const bert *encoder = room->encoder;
    apply(room, &layer->query, room->x, room->queries);
    apply(room, &layer->key, room->x, room->keys);
    apply(room, &layer->value, room->x, room->values);
    for (int t = 0; t < texts->count; t++) {
        int first = texts->starts[t] - texts->starts[0],
            end = texts->starts[t + 1] - texts->starts[0];
        for (int row = first; row < end; row++)
            for (int head = 0; head < encoder->width; head += encoder->width / encoder->heads)
                attend(room, row, head, first, end);
    }
    apply(room, &layer->attended, room->result, room->result);
    add_and_normalise(room, &layer->after_attention);
    apply(room, &layer->up, room->x, room->result);
    gelu(room->result, room->rows * encoder->hidden);
    apply(room, &layer->down, room->result, room->result);
    add_and_normalise(room, &layer->after_mlp);
}

static bool run_batch(workspace *room, const batch *texts, const int32_t *tokens) {
    const bert *encoder = room->encoder;
    size_t width = encoder->width, row = 0;
    for (int t = 0; t < texts->count; t++)
        for (int at = texts->starts[t]; at < texts->starts[t + 1]; at++, row++) {
            float *x = room->x + row * width;
            memcpy(x, encoder->token_table + tokens[at] * width, width * sizeof *x);
            add_scaled(x, encoder->segment_table, 1, encoder->width);
            memcpy(room->result + row * width,
                   encoder->position_table + (at - texts->starts[t]) * width, width * sizeof *x);
        }
    room->rows = (int)row;
    add_and_normalise(room, &encoder->entry);
    for (int l = 0; l < encoder->depth; l++)
        run_layer(room, &encoder->layers[l], texts);
    return encoder->ops->finish(room->stream);
}

/* Fills in starts[texts + 1], and appends the tokens and the batches. */
static void pack_texts(const bert *encoder, const json_t *texts, int *starts, buffer *tokens,
                       buffer *batches) {
    batch open = {0, 0, starts};
    for (int t = 0; t < (int)json_array_size(texts); t++, open.count++) {
        wordpiece_encode(&encoder->pieces, json_string_value(json_array_get(texts, t)),
                         encoder->most_tokens, tokens);
        starts[t + 1] = (int)(tokens->size / sizeof(int32_t));
        if (starts[t + 1] - open.starts[0] > BERT_MOST_TOKENS) {
            buffer_append(batches, &open, sizeof open);
            open = (batch){t, 0, starts + t};
        }
    }
    if (open.count)
        buffer_append(batches, &open, sizeof open);
}

bool bert_encode(const bert *encoder, const json_t *texts, int threads, bert_receiver receive,
                 void *user, fontogen_error *error) {
    buffer tokens = {0}, batches = {0};
    int *starts = calloc(json_array_size(texts) + 1, sizeof *starts);
    if (starts)
        pack_texts(encoder, texts, starts, &tokens, &batches);
    bool ok = starts && !tokens.failed && !batches.failed;
    int count = ok ? (int)(batches.size / sizeof(batch)) : 0;
#pragma omp parallel num_threads(threads_for(threads, count)) reduction(&& : ok)
    {
        workspace room;
        ok = workspace_create(&room, encoder) && ok;
#pragma omp for schedule(dynamic)
        for (int b = 0; b < count; b++) {
            const batch *these = (const batch *)batches.data + b;
            ok = ok && run_batch(&room, these, (const int32_t *)tokens.data);
            for (int t = 0; ok && t < these->count; t++)
                receive(these->first + t,
                        room.x + (size_t)(these->starts[t] - these->starts[0]) * encoder->width,
                        these->starts[t + 1] - these->starts[t], encoder->width, user);
        }
        encoder->ops->stream_destroy(room.stream);
        free(room.x);
    }
    free(starts);
    buffer_release(&tokens);
    buffer_release(&batches);
    return ok || fail_memory(error);
}

static void pool(int index, const float *states, int tokens, int width, void *vectors) {
    float *sum = (float *)vectors + (size_t)index * width;
    memset(sum, 0, width * sizeof *sum);
    for (size_t t = 0; t < (size_t)tokens; t++)
        add_scaled(sum, states + t * width, 1, width);
    scale_to_length(sum, 1, width);
}

bool bert_embed(const bert *encoder, const json_t *texts, int threads, float *vectors,
                fontogen_error *error) {
    return bert_encode(encoder, texts, threads, pool, vectors, error);
}
