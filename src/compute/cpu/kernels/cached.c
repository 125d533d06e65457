/* Attention through a cache. Both parts keep each head's rows together, so that a head's pass reads
 * memory in order: a slot as [head][row][key, value], and the shared rows as a head's keys followed
 * by its values, which are laid out as by gather_packets. */
#include "compute/cpu/kernels/lanes.h"

#include "compute/sparse.h"

/* One head of a block of queries that each have a slot of their own. */
typedef struct {
    size_t size;
    int count, longest;
    int span_counts[LANES];
    key_span spans[LANES][MOST_SPANS]; /* of the slot's rows that a query sees */
    const element *keys[LANES];
} slot_block;

/* `head` counts columns. */
static element *own_rows(const attention *shape, const attention_cache *cache, int slot,
                         size_t head) {
    return (element *)cache->own + 2 * ((size_t)slot * shape->width + head) * cache->slot_capacity;
}

static element *shared_keys(const attention_cache *cache, size_t head) {
    return (element *)cache->shared + 2 * head * cache->shared_capacity;
}

static element *shared_values(const attention_cache *cache, size_t head, size_t size) {
    return shared_keys(cache, head) + size * cache->shared_capacity;
}

static slot_block start_block(const attention *shape, const attention_cache *cache, int first,
                              size_t head) {
    slot_block block = {.size = shape->head_size, .count = min_int(LANES, shape->rows - first)};
    for (int lane = 0; lane < block.count; lane++) {
        int length = 0;
        block.span_counts[lane] =
            sparse_spans(&shape->sparse, column_at(shape->index, first + lane), block.spans[lane]);
        for (int s = 0; s < block.span_counts[lane]; s++)
            length += block.spans[lane][s].count;
        block.longest = max_int(block.longest, length);
        block.keys[lane] = own_rows(shape, cache, column_at(cache->slot, first + lane), head);
    }
    return block;
}

static const element *span_keys(const slot_block *block, int lane, int s) {
    return block->keys[lane] + 2 * block->size * block->spans[lane][s].first;
}

static void fetch_ahead(const slot_block *block) {
    for (int lane = 0; lane < block->count; lane++)
        for (int s = 0; s < block->span_counts[lane]; s++)
            for (size_t i = 0; i < 2 * block->size * block->spans[lane][s].count;
                 i += CACHE_LINE / sizeof(element))
                __builtin_prefetch(span_keys(block, lane, s) + i, 0, 2);
}

static void score_own(const slot_block *block, vector *scores, const element *queries) {
    size_t size = block->size;
    for (int j = 0; j < block->longest; j++)
        scores[j] = splat(HIDDEN);
    for (int lane = 0; lane < block->count; lane++, queries += size)
        for (int s = 0, j = 0; s < block->span_counts[lane]; s++) {
            const element *key = span_keys(block, lane, s);
            for (int end = j + block->spans[lane][s].count; j < end; j++, key += 2 * size) {
                vector sum = {0};
                for (size_t i = 0; i < size; i += (size_t)LANES * PACKET)
                    sum = add_products(sum, AT(queries + i), AT(key + i));
                ((float *)&scores[j])[lane] = lane_sum(sum);
            }
        }
}

/* A head is a whole number of pairs of vectors. */
static void mix_own(const slot_block *block, float *rows, const vector *weights) {
    size_t size = block->size, half = size / 2;
    for (int lane = 0; lane < block->count; lane++, rows += size)
        for (size_t i = 0; i < half; i += LANES) {
            vector low = AT(rows + i), high = AT(rows + half + i);
            for (int s = 0, j = 0; s < block->span_counts[lane]; s++) {
                const element *value = span_keys(block, lane, s) + size + i;
                for (int end = j + block->spans[lane][s].count; j < end; j++, value += 2 * size) {
                    float weight = ((const float *)&weights[j])[lane];
                    low += weight * load(value);
                    high += weight * load(value + half);
                }
            }
            AT(rows + i) = low;
            AT(rows + half + i) = high;
        }
}

static void attend_block(const slot_block *block, const attention_cache *cache, size_t head,
                         vector *weights, const element *queries, float *rows) {
    packet lanes[MAX_HEAD_SIZE * LANES];
    int size = (int)block->size, count = round_up(cache->shared_rows, PACKET);
    into_lanes(lanes, queries, size, size);
    fetch_ahead(block);
    combine((float *)weights, LANES, false,
            (strided){(const packet *)shared_keys(cache, head), size / PACKET, 1}, lanes, LANES,
            count, size / PACKET);
    for (int j = cache->shared_rows; j < count; j++)
        weights[j] = splat(HIDDEN);
    score_own(block, weights + count, queries);
    softmax(weights, count + block->longest, 1 / sqrtf((float)size));
    pack_weights(weights, weights, count);
    combine(lanes, LANES, false,
            (strided){(const packet *)shared_values(cache, head, size), 1, size}, (packet *)weights,
            LANES, size, count / PACKET);
    out_of_lanes(rows, lanes, size);
    mix_own(block, rows, weights + count);
}

static void attend_cached(compute_stream *stream, const attention *shape,
                          const attention_cache *cache, number *y, const number *qkv) {
    size_t width = shape->width, size = shape->head_size;
    vector *weights = (vector *)cpu_scratch(
        stream, (size_t)(cache->shared_capacity + cache->slot_capacity) * LANES);
    element gathered[LANES * MAX_HEAD_SIZE] = {0};
    float rows[LANES * MAX_HEAD_SIZE];
    for (size_t head = 0; weights && head < width; head += size) {
        const element *queries = (const element *)qkv + head;
        for (int r = 0; r < shape->rows; r++) {
            element *place = own_rows(shape, cache, column_at(cache->slot, r), head) +
                             2 * size * column_at(shape->index, r);
            gather(place, queries + width * (3 * r + 1), width, 2, (int)size);
        }
        for (int first = 0; first < shape->rows; first += LANES) {
            slot_block block = start_block(shape, cache, first, head);
            gather(gathered, queries + 3 * width * first, 3 * width, block.count, (int)size);
            attend_block(&block, cache, head, weights, gathered, rows);
            scatter((element *)y + width * first + head, width, rows, block.count, (int)size, 1);
        }
    }
}

static void share(compute_stream *stream, const attention *shape, const attention_cache *cache) {
    (void)stream;
    size_t size = shape->head_size;
    for (size_t head = 0; head < (size_t)shape->width; head += size) {
        const element *own = own_rows(shape, cache, 0, head);
        element *values = shared_values(cache, head, size);
        gather(shared_keys(cache, head) + size * cache->shared_rows, own, 2 * size, shape->rows,
               (int)size);
        for (size_t r = 0, at = cache->shared_rows; r < (size_t)shape->rows; r++, at++)
            for (size_t i = 0; i < size; i++)
                values[(at / PACKET * size + i) * PACKET + at % PACKET] =
                    own[(2 * r + 1) * size + i];
    }
}

void VARIANT_NAME(add_cached)(compute_ops *ops) {
    ops->attend_cached = attend_cached;
    ops->share = share;
}
