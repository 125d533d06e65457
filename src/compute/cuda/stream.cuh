/* A CUDA stream with its memory, and what the kernels share. Numbers are bf16. */
#pragma once

extern "C" {
#include "base/buffer.h"
#include "base/error.h"
#include "compute/ops.h"
}

#include <cublasLt.h>
#include <cuda_bf16.h>
#include <cuda_runtime.h>

typedef __nv_bfloat16 element;

struct compute_stream {
    bool failed;
    cudaStream_t queue;
    cublasLtHandle_t blas;
    void *workspace;
    float *scratch;
    size_t scratch_count;
    buffer blocks, products, recordings;
};

/* Each file enters its ops into the table. */
void add_products(compute_ops *ops);
void add_elementwise(compute_ops *ops);
void add_attention(compute_ops *ops);
void add_losses(compute_ops *ops);
void add_group(compute_ops *ops);
void release_products(compute_stream *stream);

/* The GPU of this process. Whether a stream is sound; the calling thread then points at that GPU.
 */
extern int chosen_gpu;
bool stream_ready(compute_stream *stream);

void *stream_allocate(compute_stream *stream, size_t size);
/* Working space that lasts until the next call. */
float *stream_scratch(compute_stream *stream, size_t count);

enum { WARP = 32, WARPS = 4, BLOCK = WARP * WARPS };
#define ALL_LANES 0xffffffffU

#ifndef START_KERNEL /* the tests' emulation has its own */
#define START_KERNEL(kernel, blocks, queue, ...) kernel<<<blocks, BLOCK, 0, queue>>>(__VA_ARGS__)
#endif

/* Runs a kernel on at least `threads` threads, in whole blocks. */
#define LAUNCH(stream, kernel, threads, ...)                                                       \
    do {                                                                                           \
        if (stream_ready(stream) && (threads) > 0) {                                               \
            START_KERNEL(kernel, (unsigned)(((threads) + BLOCK - 1) / BLOCK), (stream)->queue,     \
                         __VA_ARGS__);                                                             \
            (stream)->failed |= cudaGetLastError() != cudaSuccess;                                 \
        }                                                                                          \
    } while (0)

static inline __device__ size_t thread_index(void) {
    return (size_t)blockIdx.x * BLOCK + threadIdx.x;
}

static inline __device__ size_t warp_index(void) {
    return thread_index() / WARP;
}

static inline __device__ int lane_index(void) {
    return (int)threadIdx.x % WARP;
}

static inline __device__ float wide(element value) {
    return __bfloat162float(value);
}

static inline __device__ element narrowed(float value) {
    return __float2bfloat16(value);
}

static inline __device__ float warp_sum(float value) {
    for (int step = WARP / 2; step; step /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, step);
    return value;
}

static inline __device__ float warp_max(float value) {
    for (int step = WARP / 2; step; step /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, step));
    return value;
}

static inline __device__ int32_t column_at(int_column column, size_t row) {
    return column.first[row * column.stride];
}
