/* Fused attention, with a warp for each head of each row. Lanes take a key each to score them, and
 * then a column each to mix them; the softmax is kept running, so no weights are ever stored. */
#include "compute/cuda/stream.cuh"

#include "compute/sparse.h"

enum { A_LANE = MAX_HEAD_SIZE / WARP };

/* The keys that a query sees: shared ones, then those of its own run. A value lies `width` after
 * its key. Under sparse attention the shared ones are the blocks outside the window. */
typedef struct {
    const element *first[2];
    int shared, count;
    size_t stride, width;
    bool sparse;
    key_span spans[MOST_SPANS];
} key_list;

/* The head and row that a warp works on. */
typedef struct {
    size_t row, head; /* `head` counts columns */
    int size;
    float scale;
} place;

/* What the backward pass keeps of a query. */
typedef struct {
    float log_sum, mean_slope;
} query_summary;

static __device__ place warp_place(const attention *shape) {
    size_t heads = shape->width / shape->head_size;
    place at = {warp_index() / heads, warp_index() % heads * shape->head_size, shape->head_size,
                1 / sqrtf((float)shape->head_size)};
    return at;
}

static size_t threads_for(const attention *shape) {
    return (size_t)shape->rows * (shape->width / shape->head_size) * WARP;
}

static __device__ const element *key_at(const key_list *keys, int j) {
    if (j >= keys->shared)
        return keys->first[1] + (j - keys->shared) * keys->stride;
    int row = keys->sparse ? keys->spans[j / SPARSE_BLOCK].first + j % SPARSE_BLOCK : j;
    return keys->first[0] + row * keys->stride;
}

/* `column` is the head's key in the sequence's first row. */
static __device__ key_list sparse_keys(const attention *shape, const element *column, size_t stride,
                                       place at) {
    key_list keys = {{column}, 0, 0, stride, (size_t)shape->width, true};
    int far = sparse_spans(&shape->sparse, column_at(shape->index, at.row), keys.spans) - 1;
    keys.first[1] = column + keys.spans[far].first * stride;
    keys.shared = far * SPARSE_BLOCK;
    keys.count = keys.shared + keys.spans[far].count;
    return keys;
}

static __device__ key_list sequence_keys(const attention *shape, const element *qkv, place at) {
    size_t first = at.row / shape->sequence_rows * shape->sequence_rows, width = shape->width;
    if (shape->sparse.window)
        return sparse_keys(shape, qkv + width + at.head, 3 * width, at);
    int index = column_at(shape->index, at.row), before = (int)(at.row - first) - index;
    int shared =
        column_at(shape->shared, first) < before ? column_at(shape->shared, first) : before;
    const element *column = qkv + width + at.head;
    key_list keys = {{column + 3 * width * first, column + 3 * width * (at.row - index)},
                     shared,
                     shared + index + 1,
                     3 * width,
                     width};
    return keys;
}

static __device__ float dot(const element *a, const element *b, int size) {
    typedef struct __align__(16) {
        element values[8];
    }
    chunk; /* one load */
    float sum = 0;
    for (int i = 0; i < size / 8; i++) {
        chunk x = ((const chunk *)a)[i], y = ((const chunk *)b)[i];
        for (int k = 0; k < 8; k++)
            sum += wide(x.values[k]) * wide(y.values[k]);
    }
    return sum;
}

/* sums += weight * row, each lane holding its own columns. */
static __device__ void add_row(float sums[A_LANE], float weight, const element *row, int size) {
    for (int k = 0; k < A_LANE; k++)
        if (k * WARP < size)
            sums[k] += weight * wide(row[k * WARP + lane_index()]);
}

static __device__ void store_row(element *row, const float sums[A_LANE], float scale, int size) {
    for (int k = 0; k < A_LANE; k++)
        if (k * WARP < size)
            row[k * WARP + lane_index()] = narrowed(sums[k] * scale);
}

/* Leaves the output in `sums`, and returns the logarithm of the softmax's denominator. */
static __device__ float attend_row(const element *query, const key_list *keys, place at,
                                   float sums[A_LANE]) {
    float most = -INFINITY, total = 0;
    for (int first = 0; first < keys->count; first += WARP) {
        int j = first + lane_index();
        float score = j < keys->count ? at.scale * dot(query, key_at(keys, j), at.size) : -INFINITY;
        float raised = fmaxf(most, warp_max(score)), fade = expf(most - raised),
              weight = expf(score - raised);
        most = raised;
        total = total * fade + warp_sum(weight);
        for (int k = 0; k < A_LANE; k++)
            sums[k] *= fade;
        for (int i = 0; i < WARP && first + i < keys->count; i++)
            add_row(sums, __shfl_sync(ALL_LANES, weight, i), key_at(keys, first + i) + keys->width,
                    at.size);
    }
    for (int k = 0; k < A_LANE; k++)
        sums[k] /= total;
    return most + logf(total);
}

/* A cache row is a key and then its value; the shared part holds numbers too, in half its room. */
static __device__ element *own_row(const attention *shape, const attention_cache *cache, int slot,
                                   int index) {
    return (element *)cache->own +
           2 * (size_t)shape->width * ((size_t)slot * cache->slot_capacity + index);
}

static __device__ key_list cached_keys(const attention *shape, const attention_cache *cache,
                                       place at) {
    const element *own = own_row(shape, cache, column_at(cache->slot, at.row), 0) + at.head;
    if (shape->sparse.window)
        return sparse_keys(shape, own, 2 * (size_t)shape->width, at);
    key_list keys = {{(const element *)cache->shared + at.head, own},
                     cache->shared_rows,
                     cache->shared_rows + column_at(shape->index, at.row) + 1,
                     2 * (size_t)shape->width,
                     (size_t)shape->width};
    return keys;
}

/* Through the cache if it has memory. */
static __global__ void attend_kernel(attention shape, attention_cache cache, element *y,
                                     const element *qkv) {
    place at = warp_place(&shape);
    if (at.row >= (size_t)shape.rows)
        return;
    key_list keys = cache.own ? cached_keys(&shape, &cache, at) : sequence_keys(&shape, qkv, at);
    float sums[A_LANE] = {0};
    attend_row(qkv + 3 * keys.width * at.row + at.head, &keys, at, sums);
    store_row(y + keys.width * at.row + at.head, sums, 1, at.size);
}

static void attend(compute_stream *stream, const attention *shape, number *y, const number *qkv) {
    attention_cache none = {};
    LAUNCH(stream, attend_kernel, threads_for(shape), *shape, none, (element *)y,
           (const element *)qkv);
}

/* A pair's weight, and the gradient of its score. */
static __device__ float weigh_pair(const element *query, const element *key, const element *dy,
                                   size_t width, place at, query_summary summary, float *slope) {
    float weight = expf(at.scale * dot(query, key, at.size) - summary.log_sum);
    *slope = weight * (dot(dy, key + width, at.size) - summary.mean_slope);
    return weight;
}

static __global__ void query_gradient_kernel(attention shape, element *dqkv, const element *dy,
                                             const element *qkv, query_summary *summaries) {
    place at = warp_place(&shape);
    if (at.row >= (size_t)shape.rows)
        return;
    key_list keys = sequence_keys(&shape, qkv, at);
    size_t offset = 3 * keys.width * at.row + at.head;
    float output[A_LANE] = {0}, own_dy[A_LANE] = {0}, sums[A_LANE] = {0};
    dy += keys.width * at.row + at.head;
    query_summary summary = {attend_row(qkv + offset, &keys, at, output), 0};
    add_row(own_dy, 1, dy, at.size);
    for (int k = 0; k < A_LANE; k++)
        summary.mean_slope += output[k] * own_dy[k];
    summary.mean_slope = warp_sum(summary.mean_slope);
    summaries[warp_index()] = summary;
    for (int first = 0; first < keys.count; first += WARP) {
        float slope = 0;
        if (first + lane_index() < keys.count)
            weigh_pair(qkv + offset, key_at(&keys, first + lane_index()), dy, keys.width, at,
                       summary, &slope);
        for (int i = 0; i < WARP && first + i < keys.count; i++)
            add_row(sums, __shfl_sync(ALL_LANES, slope, i), key_at(&keys, first + i), at.size);
    }
    store_row(dqkv + offset, sums, at.scale, at.size);
}

/* One key of one head, and the sums of its gradients. */
typedef struct {
    const element *qkv, *dy;
    const query_summary *summaries;
    size_t width;
    place at;
    float dkey[A_LANE], dvalue[A_LANE];
} key_account;

/* Lanes take the queries from `first` on, of which those that see the key come first. Returns how
 * many do. */
static __device__ size_t credit_key(key_account *key, size_t first, bool sees) {
    size_t q = first + lane_index(), width = key->width;
    place at = key->at;
    const element *queries = key->qkv + at.head, *dy = key->dy + at.head;
    float weight = 0, slope = 0;
    if (sees)
        weight =
            weigh_pair(queries + 3 * width * q, queries + (3 * at.row + 1) * width, dy + width * q,
                       width, at, key->summaries[(width * q + at.head) / at.size], &slope);
    size_t seeing = (size_t)warp_sum(sees ? 1 : 0);
    for (size_t i = 0; i < seeing; i++) {
        add_row(key->dkey, __shfl_sync(ALL_LANES, slope, (int)i), queries + 3 * width * (first + i),
                at.size);
        add_row(key->dvalue, __shfl_sync(ALL_LANES, weight, (int)i), dy + width * (first + i),
                at.size);
    }
    return seeing;
}

/* Whether a query is among those that see a key and follow it unbroken. */
static __device__ bool follows_key(const attention *shape, size_t key, size_t q) {
    size_t start = key / shape->sequence_rows * shape->sequence_rows;
    if (q >= start + shape->sequence_rows)
        return false;
    if (shape->sparse.window)
        return key < SPARSE_BLOCK ||
               window_start(&shape->sparse, (int)q / SPARSE_BLOCK) <= (int)key / SPARSE_BLOCK;
    return key < start + column_at(shape->shared, start) || q - column_at(shape->index, q) <= key;
}

/* The warp's row is a key here. */
static __global__ void key_gradient_kernel(attention shape, element *dqkv, const element *dy,
                                           const element *qkv, const query_summary *summaries) {
    place at = warp_place(&shape);
    if (at.row >= (size_t)shape.rows)
        return;
    key_account key = {qkv, dy, summaries, (size_t)shape.width, at, {0}, {0}};
    for (size_t first = at.row, seeing = WARP; seeing == WARP; first += WARP)
        seeing = credit_key(&key, first, follows_key(&shape, at.row, first + lane_index()));
    const block_links *links = shape.sparse.links;
    for (int pick = shape.sparse.window ? links[at.row / SPARSE_BLOCK].last_picker : -1; pick >= 0;
         pick = links[pick / RANDOM_BLOCKS].earlier_pickers[pick % RANDOM_BLOCKS]) {
        int first = pick / RANDOM_BLOCKS * SPARSE_BLOCK;
        credit_key(&key, first, first < shape.rows && lane_index() < SPARSE_BLOCK);
    }
    element *dkey = dqkv + (3 * at.row + 1) * key.width + at.head;
    store_row(dkey, key.dkey, at.scale, at.size);
    store_row(dkey + key.width, key.dvalue, 1, at.size);
}

static void attend_backward(compute_stream *stream, const attention *shape, number *dqkv,
                            const number *dy, const number *qkv) {
    query_summary *summaries =
        (query_summary *)stream_scratch(stream, 2 * threads_for(shape) / WARP);
    LAUNCH(stream, query_gradient_kernel, threads_for(shape), *shape, (element *)dqkv,
           (const element *)dy, (const element *)qkv, summaries);
    LAUNCH(stream, key_gradient_kernel, threads_for(shape), *shape, (element *)dqkv,
           (const element *)dy, (const element *)qkv, summaries);
}

/* Stores the rows of `qkv`; without it, shares those of slot 0. */
static __global__ void cache_kernel(attention shape, attention_cache cache, const element *qkv) {
    size_t width = shape.width, row = thread_index() / (2 * width),
           column = thread_index() % (2 * width);
    if (row >= (size_t)shape.rows)
        return;
    if (qkv)
        own_row(&shape, &cache, column_at(cache.slot, row), column_at(shape.index, row))[column] =
            qkv[(3 * row + 1) * width + column];
    else
        ((element *)cache.shared)[2 * width * (cache.shared_rows + row) + column] =
            own_row(&shape, &cache, 0, (int)row)[column];
}

static void attend_cached(compute_stream *stream, const attention *shape,
                          const attention_cache *cache, number *y, const number *qkv) {
    LAUNCH(stream, cache_kernel, 2 * (size_t)shape->rows * shape->width, *shape, *cache,
           (const element *)qkv);
    LAUNCH(stream, attend_kernel, threads_for(shape), *shape, *cache, (element *)y,
           (const element *)qkv);
}

static void share(compute_stream *stream, const attention *shape, const attention_cache *cache) {
    LAUNCH(stream, cache_kernel, 2 * (size_t)shape->rows * shape->width, *shape, *cache,
           (const element *)NULL);
}

/* A thread a pair: queries and keys together have `width` pairs a row. */
static __global__ void rotate_kernel(attention shape, element *qkv, const float *turns,
                                     float sign) {
    size_t half = shape.head_size / 2, row = thread_index() / shape.width,
           pair = thread_index() % shape.width;
    if (row >= (size_t)shape.rows)
        return;
    element *first = qkv + 3 * row * shape.width + pair / half * 2 * half + pair % half;
    const float *turn = turns + 2 * half * column_at(shape.index, row) + pair % half;
    float a = wide(first[0]), b = wide(first[half]), cosine = turn[0], sine = sign * turn[half];
    first[0] = narrowed(a * cosine - b * sine);
    first[half] = narrowed(a * sine + b * cosine);
}

static void rotate(compute_stream *stream, const attention *shape, number *qkv, const float *turns,
                   float sign) {
    LAUNCH(stream, rotate_kernel, (size_t)shape->rows * shape->width, *shape, (element *)qkv, turns,
           sign);
}

void add_attention(compute_ops *ops) {
    ops->rotate = rotate;
    ops->attend = attend;
    ops->attend_backward = attend_backward;
    ops->attend_cached = attend_cached;
    ops->share = share;
}
