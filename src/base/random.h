/* Keyed random numbers. A stream depends on its keys alone, never on what was drawn elsewhere,
 * which is what makes results independent of threads and of interruptions. */
#pragma once

#include "base/numbers.h"

typedef struct {
    uint64_t state;
} random_stream;

/* SplitMix64. */
static inline uint64_t random_bits(random_stream *stream) {
    uint64_t z = stream->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* Mixes two keys into one; nest calls for more. */
static inline uint64_t random_key(uint64_t key, uint64_t other) {
    random_stream stream = {key};
    stream.state = random_bits(&stream) ^ other;
    return random_bits(&stream);
}

static inline uint64_t random_key_of_bytes(uint64_t key, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        key = (key ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3; /* FNV-1a's step */
    return random_key(key, size);
}

static inline random_stream random_start(uint64_t key, uint64_t other) {
    return (random_stream){random_key(key, other)};
}

/* In [0, 1). */
static inline float random_uniform(random_stream *stream) {
    return (float)(random_bits(stream) >> 40) * 0x1p-24f;
}

static inline float random_between(random_stream *stream, float low, float high) {
    return low + (high - low) * random_uniform(stream);
}

static inline int random_below(random_stream *stream, int limit) {
    return (int)((random_bits(stream) >> 32) * (uint64_t)limit >> 32);
}

static inline float random_normal(random_stream *stream) {
    float radius = sqrtf(-2 * logf(1 - random_uniform(stream)));
    return radius * cosf(2 * PI * random_uniform(stream));
}

/* An index drawn in proportion to its weight, or -1 if no weight is positive. */
static inline int random_choice(random_stream *stream, const float *weights, int count) {
    float remaining = 0;
    for (int i = 0; i < count; i++)
        remaining += weights[i];
    remaining *= random_uniform(stream);
    int chosen = -1;
    for (int i = 0; i < count && (chosen < 0 || remaining >= 0); i++)
        if (weights[i] > 0) {
            chosen = i;
            remaining -= weights[i];
        }
    return chosen;
}
