/* This folder is compiled once for each instruction set, with VARIANT naming the build. Here are
 * the vector type and the element type of that build. */
#pragma once

#include "base/numbers.h"
#include "compute/cpu/stream.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define JOINED(a, b) a##_##b
#define JOIN(a, b) JOINED(a, b)
#define VARIANT_NAME(name) JOIN(name, VARIANT)

/* Each file enters its kernels into the table. */
void VARIANT_NAME(add_elementwise)(compute_ops *ops);
void VARIANT_NAME(add_attention)(compute_ops *ops);
void VARIANT_NAME(add_cached)(compute_ops *ops);
void VARIANT_NAME(add_packed)(compute_ops *ops);
void VARIANT_NAME(add_losses)(compute_ops *ops);

#ifdef __clang__
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (int_vector){__VA_ARGS__})
#endif

#if defined(__AVX512F__)
enum { LANES = 16 };
#define INTERLEAVE_LOW(a, b) SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define INTERLEAVE_HIGH(a, b)                                                                      \
    SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#elif defined(__AVX2__)
enum { LANES = 8 };
#define INTERLEAVE_LOW(a, b) SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define INTERLEAVE_HIGH(a, b) SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#else
enum { LANES = 4 };
#define INTERLEAVE_LOW(a, b) SHUFFLE(a, b, 0, 4, 1, 5)
#define INTERLEAVE_HIGH(a, b) SHUFFLE(a, b, 2, 6, 3, 7)
#endif

typedef float vector __attribute__((vector_size(LANES * 4), aligned(4), may_alias));
typedef int32_t int_vector __attribute__((vector_size(LANES * 4), aligned(4), may_alias));
typedef uint32_t bit_vector __attribute__((vector_size(LANES * 4), aligned(4), may_alias));

/* The vector at an address of floats, to read or to assign. */
#define AT(floats) (*(vector *)(floats))

#ifdef __AVX512BF16__
typedef bfloat element;

static inline vector load(const element *from) {
    return (vector)_mm512_slli_epi32(_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from)),
                                     16);
}

static inline void store(element *to, vector value) {
    _mm256_storeu_si256((void *)to, (__m256i)_mm512_cvtneps_pbh(value));
}
#else
typedef float element;

static inline vector load(const element *from) {
    return AT(from);
}

static inline void store(element *to, vector value) {
    AT(to) = value;
}
#endif

static inline vector splat(float value) {
#ifdef __AVX512F__
    return _mm512_set1_ps(value); /* no arithmetic, for the value may be a packet of bf16 */
#else
    return value - (vector){0};
#endif
}

/* a where the mask is set, else b. */
static inline vector pick(int_vector mask, vector a, vector b) {
    return (vector)((mask & (int_vector)a) | (~mask & (int_vector)b));
}

static inline vector vector_max(vector a, vector b) {
#if defined(__AVX512F__)
    return _mm512_max_ps(a, b);
#elif defined(__AVX2__)
    return _mm256_max_ps(a, b);
#else
    return pick(a > b, a, b);
#endif
}

static inline float lane_sum(vector value) {
#ifdef __AVX512F__
    return _mm512_reduce_add_ps(value);
#else
    for (int half = LANES / 2; half; half /= 2)
        for (int i = 0; i < half; i++)
            value[i] += value[i + half];
    return value[0];
#endif
}

static inline float lane_max(vector value) {
    float most = value[0];
    for (int i = 1; i < LANES; i++)
        most = greater(most, value[i]);
    return most;
}

/* Good to 2e-7 for x up to 80. Below -40 it stays at e^-40, clear of slow denormal products. */
static inline vector vector_exp(vector x) {
    const float rounder = 12582912; /* 1.5 * 2^23: adding it leaves an integer in the low bits */
    x = vector_max(x, splat(-40));
    vector rounded = x * 1.44269504f + rounder, whole = rounded - rounder;
    vector r = x - whole * 0.693359375f + whole * 2.12194440e-4f;
    vector series =
        1 + r * (1 + r * (1.f / 2 +
                          r * (1.f / 6 + r * (1.f / 24 + r * (1.f / 120 + r * (1.f / 720))))));
    return (vector)((bit_vector)series + ((bit_vector)rounded << 23));
}

static inline int32_t column_at(int_column column, int row) {
    return column.first[(size_t)row * column.stride];
}
