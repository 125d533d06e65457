/* Enough of the CUDA runtime to run the kernels on a CPU, so that their logic is tested without a
 * GPU. It proves nothing about speed, races, or the real libraries. */
#pragma once

#include <cstring>
#include <functional>
#include <math.h>

#define __global__
#define __device__
#define __shared__ static thread_local
#define __align__(bytes) alignas(bytes)

struct index_in_grid {
    unsigned x;
};
extern thread_local index_in_grid blockIdx, threadIdx;

float __shfl_sync(unsigned lanes, float value, int from);

inline float __shfl_xor_sync(unsigned lanes, float value, int step) {
    return __shfl_sync(lanes, value, (int)(threadIdx.x % 32) ^ step);
}

inline void __syncwarp() {
    __shfl_sync(~0U, 0, 0);
}

inline void atomicAdd(float *sum, float value) {
    *sum += value;
}

typedef struct work_list *cudaStream_t, *cudaGraph_t, *cudaGraphExec_t;

/* Runs the work now, or keeps it if the stream is capturing. */
void enqueue(cudaStream_t stream, const std::function<void()> &work);
void run_grid(unsigned blocks, unsigned block_size, const std::function<void()> &kernel);

template <typename Kernel, typename... Arguments>
void start_kernel(Kernel kernel, unsigned blocks, unsigned block_size, cudaStream_t stream,
                  Arguments... arguments) {
    enqueue(stream, [=] { run_grid(blocks, block_size, [&] { kernel(arguments...); }); });
}
#define START_KERNEL(kernel, blocks, queue, ...)                                                   \
    start_kernel(kernel, blocks, BLOCK, queue, __VA_ARGS__)

enum cudaError_t { cudaSuccess, cudaErrorUnsupported };
enum { cudaStreamNonBlocking, cudaStreamCaptureModeThreadLocal, cudaDevAttrComputeCapabilityMajor };
enum { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };

const char *cudaGetErrorString(cudaError_t status);
cudaError_t cudaGetLastError();
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaDeviceGetAttribute(int *value, int attribute, int device);
cudaError_t cudaMalloc(void **memory, size_t size);
cudaError_t cudaFree(void *memory);
cudaError_t cudaMemsetAsync(void *memory, int value, size_t size, cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, int direction,
                            cudaStream_t stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, int flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, int mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph, int flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream);
#define cudaGraphDestroy cudaStreamDestroy
#define cudaGraphExecDestroy cudaStreamDestroy
