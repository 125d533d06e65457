/* Attention over whole sequences. Keys that no query of a block can see are skipped, and the
 * backward pass recomputes the weights rather than store them. */
#include "compute/cpu/kernels/lanes.h"

#include "compute/sparse.h"

/* One head of one sequence, and the block of queries being worked on. */
typedef struct {
    int size, shared;
    float scale;
    int_column index;
    element *keys, *values;     /* [sequence_rows][size] */
    packet *mixed;              /* the values, or going backwards the keys, by gather_packets */
    float *dkeys, *dvalues;     /* [sequence_rows][size] */
    vector *weights, *dweights; /* one for each key in `spans` */
    vector *narrowed;           /* either of those, as elements */
    sparsity sparse;
    int span_count, key_count;
    key_span spans[MOST_SPANS]; /* the keys that any of the block's queries sees */
} head_work;

static bool start_work(head_work *work, compute_stream *stream, const attention *shape) {
    size_t plane = (size_t)shape->sequence_rows * shape->head_size;
    size_t column = (size_t)shape->sequence_rows * LANES;
    float *space = cpu_scratch(stream, 5 * plane + 3 * column);
    if (space)
        *work = (head_work){.size = shape->head_size,
                            .scale = 1 / sqrtf((float)shape->head_size),
                            .sparse = shape->sparse,
                            .keys = (element *)space,
                            .values = (element *)(space + plane),
                            .mixed = space + 2 * plane,
                            .dkeys = space + 3 * plane,
                            .dvalues = space + 4 * plane,
                            .weights = (vector *)(space + 5 * plane),
                            .dweights = (vector *)(space + 5 * plane + column),
                            .narrowed = (vector *)(space + 5 * plane + 2 * column)};
    return space != NULL;
}

/* `head` points at the head's query in the sequence's first row. */
static void start_head(head_work *work, const attention *shape, const element *head, int first_row,
                       bool backwards) {
    size_t width = shape->width;
    work->shared = shape->sparse.window ? 0 : column_at(shape->shared, first_row);
    work->index = (int_column){shape->index.first + (size_t)first_row * shape->index.stride,
                               shape->index.stride};
    gather(work->keys, head + width, 3 * width, shape->sequence_rows, work->size);
    if (backwards)
        gather(work->values, head + 2 * width, 3 * width, shape->sequence_rows, work->size);
    gather_packets(work->mixed, head + (backwards ? 1 : 2) * width, 3 * width, shape->sequence_rows,
                   work->size);
}

/* A block's LANES rows of one head. */
typedef struct {
    const element *first;
    size_t stride;
} block_rows;

/* scores[key] = matrix[key] . rows, for the block's keys. */
static void score_keys(const head_work *work, vector *scores, const element *matrix,
                       block_rows rows) {
    packet lanes[MAX_HEAD_SIZE * LANES];
    size_t depth = work->size / PACKET;
    into_lanes(lanes, rows.first, rows.stride, work->size);
    for (int s = 0; s < work->span_count; scores += work->spans[s++].count)
        combine((float *)scores, LANES, false,
                (strided){(const packet *)matrix + work->spans[s].first * depth, depth, 1}, lanes,
                LANES, work->spans[s].count, (int)depth);
}

/* rows = scale times the sum over the block's keys of weights[key] mixed[key]. */
static void mix_keys(const head_work *work, element *rows, size_t stride, const vector *weights,
                     float scale) {
    float lanes[MAX_HEAD_SIZE * LANES], sums[MAX_HEAD_SIZE * LANES];
    size_t size = work->size;
    const vector *packed = work->narrowed;
    pack_weights(work->narrowed, weights, work->key_count);
    for (int s = 0; s < work->span_count; packed += work->spans[s++].count / PACKET)
        combine(lanes, LANES, s > 0,
                (strided){work->mixed + work->spans[s].first / PACKET * size, 1, size},
                (const packet *)packed, LANES, work->size, work->spans[s].count / PACKET);
    out_of_lanes(sums, lanes, work->size);
    scatter(rows, stride, sums, LANES, work->size, scale);
}

/* matrix[key] += the sum over the block's queries of weights[key] rows. */
static void credit_keys(const head_work *work, float *matrix, const vector *weights,
                        block_rows rows) {
    packet packed[MAX_HEAD_SIZE * LANES];
    size_t size = work->size;
    element *narrowed = (element *)work->narrowed;
    gather_packets(packed, rows.first, rows.stride, LANES, work->size);
    scatter(narrowed, LANES, (const float *)weights, work->key_count, LANES, 1);
    for (int s = 0; s < work->span_count; narrowed += (size_t)LANES * work->spans[s++].count)
        for (size_t i = 0; i < size; i += LANES)
            combine(matrix + work->spans[s].first * size + i, size, true,
                    (strided){(const packet *)narrowed, LANES / PACKET, 1}, packed + i, size,
                    work->spans[s].count, LANES / PACKET);
}

/* The shared keys, and those of the block's own runs. */
static void score_runs(head_work *work, block_rows queries, int first) {
    int_vector own, run_start;
    for (int lane = 0; lane < LANES; lane++) {
        own[lane] = first + lane;
        run_start[lane] = own[lane] - column_at(work->index, own[lane]);
    }
    int near = run_start[0] / TILE * TILE, far = min_int(round_up(work->shared, TILE), near);
    work->spans[0].count = far;
    work->spans[1].first = near;
    work->spans[1].count = round_up(first + LANES, TILE) - near;
    work->spans[0].first = 0;
    work->span_count = 2;
    work->key_count = far + work->spans[1].count;
    score_keys(work, work->weights, work->keys, queries);
    for (int j = min_int(work->shared, far); j < work->key_count; j++) {
        int key = j < far ? j : j - far + near;
        int_vector seen = key < work->shared ? key <= own : (key <= own) & (key >= run_start);
        work->weights[j] = pick(seen, work->weights[j], splat(HIDDEN));
    }
}

static void score_sparsely(head_work *work, block_rows queries, int first) {
    int end = round_up(first + LANES, TILE);
    work->span_count = sparse_spans(&work->sparse, end - 1, work->spans);
    work->key_count = 0;
    for (int s = 0; s < work->span_count; s++)
        work->key_count += work->spans[s].count;
    score_keys(work, work->weights, work->keys, queries);
    int_vector own;
    for (int lane = 0; lane < LANES; lane++)
        own[lane] = first + lane;
    vector *weight = work->weights + work->key_count - (end - first);
    for (int key = first; key < end; key++, weight++)
        *weight = pick(key <= own, *weight, splat(HIDDEN));
}

static void weigh_block(head_work *work, block_rows queries, int first) {
    if (work->sparse.window)
        score_sparsely(work, queries, first);
    else
        score_runs(work, queries, first);
    softmax(work->weights, work->key_count, work->scale);
}

static void attend(compute_stream *stream, const attention *shape, number *y, const number *qkv) {
    head_work work;
    if (!start_work(&work, stream, shape))
        return;
    size_t width = shape->width;
    for (int sequence = 0; sequence < shape->rows; sequence += shape->sequence_rows)
        for (size_t head = 0; head < width; head += work.size) {
            start_head(&work, shape, (const element *)qkv + 3 * width * sequence + head, sequence,
                       false);
            for (int first = 0; first < shape->sequence_rows; first += LANES) {
                size_t at = width * (sequence + first);
                weigh_block(&work, (block_rows){(const element *)qkv + 3 * at + head, 3 * width},
                            first);
                mix_keys(&work, (element *)y + at + head, width, work.weights, 1);
            }
        }
}

/* `dqueries` has the stride of `queries`. */
static void block_backward(head_work *work, block_rows queries, block_rows doutput,
                           element *dqueries, int first) {
    weigh_block(work, queries, first);
    credit_keys(work, work->dvalues, work->weights, doutput);
    score_keys(work, work->dweights, work->values, doutput);
    int count = work->key_count;
    vector mean = {0};
    for (int j = 0; j < count; j++)
        mean += work->weights[j] * work->dweights[j];
    for (int j = 0; j < count; j++)
        work->dweights[j] = work->weights[j] * (work->dweights[j] - mean);
    credit_keys(work, work->dkeys, work->dweights, queries);
    mix_keys(work, dqueries, queries.stride, work->dweights, work->scale);
}

static void attend_backward(compute_stream *stream, const attention *shape, number *dqkv,
                            const number *dy, const number *qkv) {
    head_work work;
    if (!start_work(&work, stream, shape))
        return;
    size_t width = shape->width;
    int length = shape->sequence_rows, size = work.size;
    for (int sequence = 0; sequence < shape->rows; sequence += length)
        for (size_t head = 0; head < width; head += size) {
            const element *in = (const element *)qkv + 3 * width * sequence + head;
            const element *doutput = (const element *)dy + width * sequence + head;
            element *out = (element *)dqkv + 3 * width * sequence + head;
            start_head(&work, shape, in, sequence, true);
            memset(work.dkeys, 0, 2 * sizeof(float) * length * size); /* and dvalues */
            for (int first = 0; first < length; first += LANES)
                block_backward(&work, (block_rows){in + 3 * width * first, 3 * width},
                               (block_rows){doutput + width * first, width},
                               out + 3 * width * first, first);
            scatter(out + width, 3 * width, work.dkeys, length, size, work.scale);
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
