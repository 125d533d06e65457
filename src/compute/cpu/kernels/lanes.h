/* What attention is built from. It works on LANES queries at a time, each in its own lane, so that
 * scores are one vector a key and the softmax needs no sum across lanes. */
#pragma once

#include "compute/cpu/kernels/vector.h"

enum { TILE = 8 }; /* accumulators enough to hide the latency of a multiply-add */
static const float HIDDEN = -1e30f;

/* Rows of floats, read as value(i, j) = at[i * down + j * across]. */
typedef struct {
    const float *at;
    size_t down, across;
} strided;

/* out[i * out_stride] (+)= the sum over j < depth of a(i, j) * b[j * b_stride], for i < count, a
 * multiple of TILE. Every product in attention is this one. */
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
static inline void gather(float *to, const element *from, size_t stride, int rows, int size,
                          float scale) {
    for (int r = 0; r < rows; r++, from += stride, to += size)
        for (int i = 0; i < size; i += LANES)
            AT(to + i) = load(from + i) * scale;
}

static inline void scatter(element *to, size_t stride, const float *from, int rows, int size,
                           float scale) {
    for (int r = 0; r < rows; r++, to += stride, from += size)
        for (int i = 0; i < size; i += LANES)
            store(to + i, AT(from + i) * scale);
}

/* Transposes a square of LANES vectors by interleaving its halves log2(LANES) times. */
static inline void transpose(float *to, size_t to_stride, const float *from, size_t from_stride) {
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
static inline void into_lanes(float *lanes, const float *rows, int size) {
    for (size_t i = 0; i < (size_t)size; i += LANES)
        transpose(lanes + i * LANES, LANES, rows + i, size);
}

static inline void out_of_lanes(float *rows, const float *lanes, int size) {
    for (size_t i = 0; i < (size_t)size; i += LANES)
        transpose(rows + i, size, lanes + i * LANES, LANES);
}

static inline void softmax(vector *scores, int count) {
    vector most = splat(HIDDEN), sum = {0};
    for (int j = 0; j < count; j++)
        most = vector_max(most, scores[j]);
    for (int j = 0; j < count; j++)
        sum += scores[j] = vector_exp(scores[j] - most);
    sum = 1 / sum;
    for (int j = 0; j < count; j++)
        scores[j] *= sum;
}
