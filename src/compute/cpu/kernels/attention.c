/* Attention, for LANES queries at a time. Each query keeps to its own lane, so scores are one
 * vector a key and the softmax needs no sum across lanes. Keys that no query of the block can see
 * are skipped, and the backward pass recomputes the weights rather than store them. */
#include "compute/cpu/kernels/vector.h"

enum { TILE = 8 }; /* accumulators enough to hide the latency of a multiply-add */
static const float HIDDEN = -1e30f;

/* Rows of floats, read as value(i, j) = at[i * down + j * across]. */
typedef struct {
    const float *at;
    size_t down, across;
} strided;

/* out[i * out_stride] (+)= the sum over j < depth of a(i, j) * b[j * b_stride], for i < count, a
 * multiple of TILE. Every product in this file is this one. */
static inline __attribute__((always_inline)) void combine(float *out, size_t out_stride, bool add,
                                                          strided a, const float *b,
                                                          size_t b_stride, int count, int depth) {
    for (int first = 0; first < count;
         first += TILE, a.at += TILE * a.down, out += TILE * out_stride) {
        vector sums[TILE];
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
            sums[i] = add ? AT(out + i * out_stride) : splat(0);
        for (int j = 0; j < depth; j++) {
            vector term = AT(b + j * b_stride);
#pragma GCC unroll 8
            for (int i = 0; i < TILE; i++)
                sums[i] += a.at[i * a.down + j * a.across] * term;
        }
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
            AT(out + i * out_stride) = sums[i];
    }
}

/* One head of some rows, as floats: [rows][size]. */
static void gather(float *to, const element *from, size_t stride, int rows, int size, float scale) {
    for (int r = 0; r < rows; r++, from += stride, to += size)
        for (int i = 0; i < size; i += LANES)
            AT(to + i) = load(from + i) * scale;
}

static void scatter(element *to, size_t stride, const float *from, int rows, int size,
                    float scale) {
    for (int r = 0; r < rows; r++, to += stride, from += size)
        for (int i = 0; i < size; i += LANES)
            store(to + i, AT(from + i) * scale);
}

/* Transposes a square of LANES vectors by interleaving its halves log2(LANES) times. */
static void transpose(float *to, size_t to_stride, const float *from, size_t from_stride) {
    vector rows[LANES], mixed[LANES];
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        rows[i] = AT(from + i * from_stride);
#pragma GCC unroll 4
    for (int round = 1; round < LANES; round *= 2) {
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES / 2; i++) {
            mixed[2 * i] = INTERLEAVE_LOW(rows[i], rows[i + LANES / 2]);
            mixed[2 * i + 1] = INTERLEAVE_HIGH(rows[i], rows[i + LANES / 2]);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++)
            rows[i] = mixed[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        AT(to + i * to_stride) = rows[i];
}

/* Between [LANES][size] and [size][LANES]. */
static void into_lanes(float *lanes, const float *rows, int size) {
    for (size_t i = 0; i < (size_t)size; i += LANES)
        transpose(lanes + i * LANES, LANES, rows + i, size);
}

static void out_of_lanes(float *rows, const float *lanes, int size) {
    for (size_t i = 0; i < (size_t)size; i += LANES)
        transpose(rows + i, size, lanes + i * LANES, LANES);
}

static void softmax(vector *scores, int count) {
    vector most = splat(HIDDEN), sum = {0};
    for (int j = 0; j < count; j++)
        most = vector_max(most, scores[j]);
    for (int j = 0; j < count; j++)
        sum += scores[j] = vector_exp(scores[j] - most);
    sum = 1 / sum;
    for (int j = 0; j < count; j++)
        scores[j] *= sum;
}

/* ---- Whole sequences ---- */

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

/* ---- Through a cache ---- */

/* One head of a block of queries that each have a slot of their own. */
typedef struct {
    int size, count, longest;
    int lengths[LANES];
    const element *keys[LANES]; /* the head's key in each slot's first row */
    size_t step, width;         /* to a slot's next row, and from a key to its value */
} slot_block;

static void score_own(const slot_block *block, vector *scores, const float *queries) {
    for (int j = 0; j < block->longest; j++)
        scores[j] = splat(HIDDEN);
    for (int lane = 0; lane < block->count; lane++, queries += block->size)
        for (int j = 0; j < block->lengths[lane]; j++) {
            vector sum = {0};
            for (int i = 0; i < block->size; i += LANES)
                sum += AT(queries + i) * load(block->keys[lane] + j * block->step + i);
            ((float *)&scores[j])[lane] = lane_sum(sum);
        }
}

static void mix_own(const slot_block *block, float *rows, const vector *weights) {
    for (int lane = 0; lane < block->count; lane++, rows += block->size)
        for (int i = 0; i < block->size; i += LANES) {
            vector sum = AT(rows + i);
            for (int j = 0; j < block->lengths[lane]; j++)
                sum += ((const float *)&weights[j])[lane] *
                       load(block->keys[lane] + j * block->step + block->width + i);
            AT(rows + i) = sum;
        }
}

static slot_block start_block(const attention *shape, const attention_cache *cache, int first) {
    size_t width = shape->width;
    slot_block block = {.size = shape->head_size,
                        .count = min_int(LANES, shape->rows - first),
                        .step = 2 * width * cache->slots,
                        .width = width};
    for (int lane = 0; lane < block.count; lane++) {
        block.lengths[lane] = column_at(shape->index, first + lane) + 1;
        block.longest = max_int(block.longest, block.lengths[lane]);
        block.keys[lane] =
            (const element *)cache->own + 2 * width * column_at(cache->slot, first + lane);
    }
    return block;
}

static void attend_cached(compute_stream *stream, const attention *shape,
                          const attention_cache *cache, number *y, const number *qkv) {
    size_t width = shape->width;
    int size = shape->head_size, shared = cache->shared_rows;
    for (int r = 0; r < shape->rows; r++) {
        size_t place =
            (size_t)column_at(shape->index, r) * cache->slots + column_at(cache->slot, r);
        memcpy((element *)cache->own + 2 * width * place,
               (const element *)qkv + width * (3 * r + 1), 2 * width * sizeof(element));
    }
    for (int first = 0; first < shape->rows; first += LANES) {
        slot_block block = start_block(shape, cache, first);
        vector *weights =
            (vector *)cpu_scratch(stream, (size_t)(shared + TILE + block.longest) * LANES);
        float rows[LANES * MAX_HEAD_SIZE] = {0}, lanes[MAX_HEAD_SIZE * LANES];
        for (size_t head = 0; weights && head < width; head += size) {
            gather(rows, (const element *)qkv + 3 * width * first + head, 3 * width, block.count,
                   size, 1 / sqrtf((float)size));
            into_lanes(lanes, rows, size);
            combine((float *)weights, LANES, false, (strided){cache->shared + head, 2 * width, 1},
                    lanes, LANES, shared, size);
            score_own(&block, weights + shared, rows);
            softmax(weights, shared + block.longest);
            combine(lanes, LANES, false, (strided){cache->shared + width + head, 1, 2 * width},
                    (float *)weights, LANES, size, shared);
            out_of_lanes(rows, lanes, size);
            mix_own(&block, rows, weights + shared);
            scatter((element *)y + width * first + head, width, rows, block.count, size, 1);
            for (int lane = 0; lane < block.count; lane++)
                block.keys[lane] += size;
        }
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
    ops->attend_cached = attend_cached;
}
