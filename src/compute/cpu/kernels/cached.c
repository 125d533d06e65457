/* Attention through a cache. Both parts keep each head's rows together, as [head][row][key, value],
 * so that a head's pass reads memory in order. */
#include "compute/cpu/kernels/lanes.h"

/* One head of a block of queries that each have a slot of their own. */
typedef struct {
    size_t size;
    int count, longest;
    int lengths[LANES];
    const element *keys[LANES];
} slot_block;

/* `head` counts columns. */
static element *own_rows(const attention *shape, const attention_cache *cache, int slot,
                         size_t head) {
    return (element *)cache->own + 2 * ((size_t)slot * shape->width + head) * cache->slot_capacity;
}

static float *shared_rows(const attention_cache *cache, size_t head) {
    return cache->shared + 2 * head * cache->shared_capacity;
}

static slot_block start_block(const attention *shape, const attention_cache *cache, int first,
                              size_t head) {
    slot_block block = {.size = shape->head_size, .count = min_int(LANES, shape->rows - first)};
    for (int lane = 0; lane < block.count; lane++) {
        block.lengths[lane] = column_at(shape->index, first + lane) + 1;
        block.longest = max_int(block.longest, block.lengths[lane]);
        block.keys[lane] = own_rows(shape, cache, column_at(cache->slot, first + lane), head);
    }
    return block;
}

static void fetch_ahead(const slot_block *block) {
    for (int lane = 0; lane < block->count; lane++)
        for (size_t i = 0; i < 2 * block->size * block->lengths[lane];
             i += CACHE_LINE / sizeof(element))
            __builtin_prefetch(block->keys[lane] + i, 0, 2);
}

/* A head is a whole number of pairs of vectors. */
static void score_own(const slot_block *block, vector *scores, const float *queries) {
    size_t size = block->size;
    for (int j = 0; j < block->longest; j++)
        scores[j] = splat(HIDDEN);
    for (int lane = 0; lane < block->count; lane++, queries += size) {
        const element *key = block->keys[lane];
        for (int j = 0, length = block->lengths[lane]; j < length; j++, key += 2 * size) {
            vector sum = {0};
            for (size_t i = 0; i < size / 2; i += LANES)
                sum += AT(queries + i) * load(key + i) +
                       AT(queries + size / 2 + i) * load(key + size / 2 + i);
            ((float *)&scores[j])[lane] = lane_sum(sum);
        }
    }
}

static void mix_own(const slot_block *block, float *rows, const vector *weights) {
    size_t size = block->size, half = size / 2;
    for (int lane = 0; lane < block->count; lane++, rows += size)
        for (size_t i = 0; i < half; i += LANES) {
            const element *value = block->keys[lane] + size + i;
            vector low = AT(rows + i), high = AT(rows + half + i);
            for (int j = 0, length = block->lengths[lane]; j < length; j++, value += 2 * size) {
                float weight = ((const float *)&weights[j])[lane];
                low += weight * load(value);
                high += weight * load(value + half);
            }
            AT(rows + i) = low;
            AT(rows + half + i) = high;
        }
}

/* Turns the block's scaled queries into its outputs. */
static void attend_block(const slot_block *block, const float *shared, int count, vector *weights,
                         float *rows) {
    float lanes[MAX_HEAD_SIZE * LANES];
    int size = (int)block->size;

    into_lanes(lanes, rows, size);
    fetch_ahead(block);
    combine((float *)weights, LANES, false, (strided){shared, 2 * block->size, 1}, lanes, LANES,
            count, size);
    score_own(block, weights + count, rows);
    softmax(weights, count + block->longest);
    combine(lanes, LANES, false, (strided){shared + size, 1, 2 * block->size}, (float *)weights,
            LANES, size, count);
    out_of_lanes(rows, lanes, size);
    mix_own(block, rows, weights + count);
}

static void attend_cached(compute_stream *stream, const attention *shape,
                          const attention_cache *cache, number *y, const number *qkv) {
    size_t width = shape->width, size = shape->head_size;
    vector *weights = (vector *)cpu_scratch(
        stream, (size_t)(cache->shared_capacity + cache->slot_capacity) * LANES);
    float rows[LANES * MAX_HEAD_SIZE] = {0};
    for (size_t head = 0; weights && head < width; head += size) {
        const element *queries = (const element *)qkv + head;
        for (int r = 0; r < shape->rows; r++) {
            element *place = own_rows(shape, cache, column_at(cache->slot, r), head) +
                             2 * size * column_at(shape->index, r);
            for (size_t i = 0; i < size; i += LANES) {
                store(place + i, load(queries + width * (3 * r + 1) + i));
                store(place + size + i, load(queries + width * (3 * r + 2) + i));
            }
        }
        for (int first = 0; first < shape->rows; first += LANES) {
            slot_block block = start_block(shape, cache, first, head);
            gather(rows, queries + 3 * width * first, 3 * width, block.count, (int)size,
                   1 / sqrtf((float)size));
            attend_block(&block, shared_rows(cache, head), cache->shared_rows, weights, rows);
            scatter((element *)y + width * first + head, width, rows, block.count, (int)size, 1);
        }
    }
}

static void share(compute_stream *stream, const attention *shape, const attention_cache *cache) {
    (void)stream;
    size_t row_size = 2 * (size_t)shape->head_size;
    for (int head = 0; head < shape->width; head += shape->head_size)
        gather(shared_rows(cache, head) + row_size * cache->shared_rows,
               own_rows(shape, cache, 0, head), row_size, shape->rows, (int)row_size, 1);
}

void VARIANT_NAME(add_cached)(compute_ops *ops) {
    ops->attend_cached = attend_cached;
    ops->share = share;
}
