/* Small arithmetic that every layer uses. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PI 3.14159265358979f
#define DEGREE (PI / 180)

/* Compiles a hot loop once for each vector width; the loader picks one. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

/* Unlike fminf and fmaxf, these two compile to one instruction. */
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return lesser(greater(value, low), high);
}

static inline int nearest_int(float value) {
    return (int)lrintf(value);
}

static inline int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/* The upper half of a float: the precision in which weights are stored. */
typedef uint16_t bfloat;

static inline float from_bfloat(bfloat value) {
    uint32_t bits = (uint32_t)value << 16;
    float result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

static inline bfloat to_bfloat(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bfloat)((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

typedef struct {
    float value, weight;
} weighted;

/* The value that `share` of the weight lies below, or NaN for no samples. Sorts them. */
float weighted_quantile(weighted *samples, int count, float share);

float dot_product(const float *a, const float *b, int count);
/* sum += scale * values */
void add_scaled(float *sum, const float *values, float scale, int count);
