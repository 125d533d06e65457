/* Attention over whole sequences. Keys that no query of a block can see are skipped, and the
 * backward pass recomputes the weights rather than store them. */
#include "compute/cpu/kernels/lanes.h"

/* One head of one sequence, and the block of queries being worked on. */
typedef struct {
    int size, shared;
    int_column index;
    float *keys, *values, *dkeys, *dvalues; /* [sequence_rows][size] */
    vector *weights, *dweights;             /* one for each key in `spans` */
    struct {
        int first, count;
    } spans[2]; /* the shared keys, and those of the block's own runs */
} head_work;

static bool start_work(head_work *work, compute_stream *stream, const attention *shape) {
    size_t plane = (size_t)shape->sequence_rows * shape->head_size;
    size_t column = (size_t)shape->sequence_rows * LANES;
    float *space = cpu_scratch(stream, 4 * plane + 2 * column);
    if (space)
        *work = (head_work){.size = shape->head_size,
                            .keys = space,
                            .values = space + plane,
                            .dkeys = space + 2 * plane,
                            .dvalues = space + 3 * plane,
                            .weights = (vector *)(space + 4 * plane),
                            .dweights = (vector *)(space + 4 * plane + column)};
    return space != NULL;
}

/* `head` points at the head's query in the sequence's first row. */
static void start_head(head_work *work, const attention *shape, const element *head,
                       int first_row) {
    size_t width = shape->width;
    work->shared = column_at(shape->shared, first_row);
    work->index = (int_column){shape->index.first + (size_t)first_row * shape->index.stride,
                               shape->index.stride};
    gather(work->keys, head + width, 3 * width, shape->sequence_rows, work->size, 1);
    gather(work->values, head + 2 * width, 3 * width, shape->sequence_rows, work->size, 1);
}

/* scores[key] = matrix[key] . rows, for the block's keys. */
static void score_keys(const head_work *work, vector *scores, const float *matrix,
                       const float *rows) {
    float lanes[MAX_HEAD_SIZE * LANES];
    size_t size = work->size;
    into_lanes(lanes, rows, work->size);
    for (int s = 0; s < 2; scores += work->spans[s++].count)
        combine((float *)scores, LANES, false,
                (strided){matrix + work->spans[s].first * size, size, 1}, lanes, LANES,
                work->spans[s].count, work->size);
}

/* rows = the sum over the block's keys of weights[key] matrix[key]. */
static void mix_keys(const head_work *work, float *rows, const vector *weights,
                     const float *matrix) {
    float lanes[MAX_HEAD_SIZE * LANES];
    size_t size = work->size;
    for (int s = 0; s < 2; weights += work->spans[s++].count)
        combine(lanes, LANES, s > 0, (strided){matrix + work->spans[s].first * size, 1, size},
                (const float *)weights, LANES, work->size, work->spans[s].count);
    out_of_lanes(rows, lanes, work->size);
}

/* matrix[key] += the sum over the block's queries of weights[key] rows. */
static void credit_keys(const head_work *work, float *matrix, const vector *weights,
                        const float *rows) {
    size_t size = work->size;
    for (int s = 0; s < 2; weights += work->spans[s++].count)
        for (size_t i = 0; i < size; i += LANES)
            combine(matrix + work->spans[s].first * size + i, size, true,
                    (strided){(const float *)weights, LANES, 1}, rows + i, size,
                    work->spans[s].count, LANES);
}

static void weigh_block(head_work *work, const float *queries, int first) {
    int_vector own, run_start;
    for (int lane = 0; lane < LANES; lane++) {
        own[lane] = first + lane;
        run_start[lane] = own[lane] - column_at(work->index, own[lane]);
    }
    int near = run_start[0] / TILE * TILE, far = min_int(round_up(work->shared, TILE), near);
    work->spans[0].count = far;
    work->spans[1].first = near;
    work->spans[1].count = round_up(first + LANES, TILE) - near;
    score_keys(work, work->weights, work->keys, queries);
    int count = far + work->spans[1].count;
    for (int j = min_int(work->shared, far); j < count; j++) {
        int key = j < far ? j : j - far + near;
        int_vector seen = key < work->shared ? key <= own : (key <= own) & (key >= run_start);
        work->weights[j] = pick(seen, work->weights[j], splat(HIDDEN));
    }
    softmax(work->weights, count);
}

static void attend(compute_stream *stream, const attention *shape, number *y, const number *qkv) {
    head_work work;
    if (!start_work(&work, stream, shape))
        return;
    size_t width = shape->width;
    float rows[LANES * MAX_HEAD_SIZE], scale = 1 / sqrtf((float)work.size);
    for (int sequence = 0; sequence < shape->rows; sequence += shape->sequence_rows)
        for (size_t head = 0; head < width; head += work.size) {
            start_head(&work, shape, (const element *)qkv + 3 * width * sequence + head, sequence);
            for (int first = 0; first < shape->sequence_rows; first += LANES) {
                size_t at = width * (sequence + first);
                gather(rows, (const element *)qkv + 3 * at + head, 3 * width, LANES, work.size,
                       scale);
                weigh_block(&work, rows, first);
                mix_keys(&work, rows, work.weights, work.values);
                scatter((element *)y + at + head, width, rows, LANES, work.size, 1);
            }
        }
}

/* Leaves the gradient of the scaled queries in `drows`, which arrives as that of the output. */
static void block_backward(head_work *work, const float *queries, float *drows, int first) {
    weigh_block(work, queries, first);
    credit_keys(work, work->dvalues, work->weights, drows);
    score_keys(work, work->dweights, work->values, drows);
    int count = work->spans[0].count + work->spans[1].count;
    vector mean = {0};
    for (int j = 0; j < count; j++)
        mean += work->weights[j] * work->dweights[j];
    for (int j = 0; j < count; j++)
        work->dweights[j] = work->weights[j] * (work->dweights[j] - mean);
    credit_keys(work, work->dkeys, work->dweights, queries);
    mix_keys(work, drows, work->dweights, work->keys);
}

static void attend_backward(compute_stream *stream, const attention *shape, number *dqkv,
                            const number *dy, const number *qkv) {
    head_work work;
    if (!start_work(&work, stream, shape))
        return;
    size_t width = shape->width;
    int length = shape->sequence_rows, size = work.size;
    float queries[LANES * MAX_HEAD_SIZE], drows[LANES * MAX_HEAD_SIZE],
        scale = 1 / sqrtf((float)size);
    for (int sequence = 0; sequence < shape->rows; sequence += length)
        for (size_t head = 0; head < width; head += size) {
            const element *in = (const element *)qkv + 3 * width * sequence + head;
            element *out = (element *)dqkv + 3 * width * sequence + head;
            start_head(&work, shape, in, sequence);
            memset(work.dkeys, 0, 2 * sizeof(float) * length * size); /* and dvalues */
            for (int first = 0; first < length; first += LANES) {
                gather(queries, in + 3 * width * first, 3 * width, LANES, size, scale);
                gather(drows, (const element *)dy + width * (sequence + first) + head, width, LANES,
                       size, 1);
                block_backward(&work, queries, drows, first);
                scatter(out + 3 * width * first, 3 * width, drows, LANES, size, scale);
            }
            scatter(out + width, 3 * width, work.dkeys, length, size, 1);
            scatter(out + 2 * width, 3 * width, work.dvalues, length, size, 1);
        }
}

static void rotate(compute_stream *stream, const attention *shape, number *qkv, const float *turns,
                   float sign) {
    (void)stream;
    size_t half = shape->head_size / 2, width = shape->width;
    for (int r = 0; r < shape->rows; r++) {
        const float *turn = turns + 2 * half * column_at(shape->index, r);
        element *start = (element *)qkv + 3 * width * r;
        for (element *head = start; head < start + 2 * width; head += 2 * half)
            for (size_t i = 0; i < half; i += LANES) {
                vector a = load(head + i), b = load(head + half + i);
                vector cosine = AT(turn + i), sine = sign * AT(turn + half + i);
                store(head + i, a * cosine - b * sine);
                store(head + half + i, a * sine + b * cosine);
            }
    }
}

void VARIANT_NAME(add_attention)(compute_ops *ops) {
    ops->rotate = rotate;
    ops->attend = attend;
    ops->attend_backward = attend_backward;
}
