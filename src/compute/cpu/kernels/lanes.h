/* What attention is built from. It works on LANES queries at a time, each in its own lane, so that
 * scores are one vector a key and the softmax needs no sum across lanes. */
#pragma once

#include "compute/cpu/kernels/vector.h"

enum { TILE = 8 }; /* accumulators enough to hide the latency of a multiply-add */
static const float HIDDEN = -1e30f;

/* Products take the elements along their depth a packet at a time: two of bf16, or one of f32. */
typedef float packet __attribute__((may_alias));

#ifdef __AVX512BF16__
enum { PACKET = 2 };

static inline vector add_products(vector sum, vector a, vector b) {
    return _mm512_dpbf16_ps(sum, (__m512bh)a, (__m512bh)b);
}

/* Each lane of PACKET vectors becomes a packet. */
static inline vector interleave(const vector *rows) {
    typedef uint16_t halves __attribute__((vector_size(sizeof(vector))));
    const halves order = {0, 16, 1, 17, 2,  18, 3,  19, 4,  20, 5,  21, 6,  22, 7,  23,
                          8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31};
    return (vector)_mm512_permutexvar_epi16((__m512i)order,
                                            (__m512i)_mm512_cvtne2ps_pbh(rows[1], rows[0]));
}
#else
enum { PACKET = 1 };

static inline vector add_products(vector sum, vector a, vector b) {
    return sum + a * b;
}

static inline vector interleave(const vector *rows) {
    return rows[0];
}
#endif

/* Packets, read as value(i, j) = at[i * down + j * across]. */
typedef struct {
    const packet *at;
    size_t down, across;
} strided;

/* out[i * out_stride] (+)= the sum over j < depth of a(i, j) * b[j * b_stride], for i < count, a
 * multiple of TILE. Every product in attention is this one. */
static inline __attribute__((always_inline)) void combine(float *out, size_t out_stride, bool add,
                                                          strided a, const packet *b,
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
                sums[i] = add_products(sums[i], splat(a.at[i * a.down + j * a.across]), term);
        }
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
            AT(out + i * out_stride) = sums[i];
    }
}

/* One head of some rows, side by side: [rows][size]. */
static inline void gather(element *to, const element *from, size_t stride, int rows, int size) {
    for (int r = 0; r < rows; r++, from += stride, to += size)
        for (int i = 0; i < size; i += LANES * PACKET)
            AT(to + i) = AT(from + i);
}

/* The same for a product that sums over the rows: [rows / PACKET][size]. */
static inline void gather_packets(packet *to, const element *from, size_t stride, int rows,
                                  int size) {
    for (int r = 0; r < rows; r += PACKET, from += PACKET * stride, to += size)
        for (int i = 0; i < size; i += LANES) {
            vector parts[PACKET];
            for (size_t k = 0; k < PACKET; k++)
                parts[k] = load(from + k * stride + i);
            AT(to + i) = interleave(parts);
        }
}

/* `packed` may be `weights`. */
static inline void pack_weights(vector *packed, const vector *weights, int count) {
    for (size_t j = 0; j < (size_t)count / PACKET; j++)
        packed[j] = interleave(weights + j * PACKET);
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

/* From LANES rows of elements to [size / PACKET][LANES] packets. */
static inline void into_lanes(packet *lanes, const element *rows, size_t stride, int size) {
    for (size_t i = 0; i < (size_t)size / PACKET; i += LANES)
        transpose(lanes + i * LANES, LANES, (const packet *)rows + i, stride / PACKET);
}

/* From [size][LANES] to [LANES][size]. */
static inline void out_of_lanes(float *rows, const float *lanes, int size) {
    for (size_t i = 0; i < (size_t)size; i += LANES)
        transpose(rows + i, size, lanes + i * LANES, LANES);
}

static inline void softmax(vector *scores, int count, float scale) {
    vector most = splat(HIDDEN), sum = {0};
    for (int j = 0; j < count; j++)
        most = vector_max(most, scores[j]);
    for (int j = 0; j < count; j++)
        sum += scores[j] = vector_exp((scores[j] - most) * scale);
    sum = 1 / sum;
    for (int j = 0; j < count; j++)
        scores[j] *= sum;
}
