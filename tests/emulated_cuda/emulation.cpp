// Warps run one after another. A warp's lanes are coroutines that take turns at each shuffle.
#include "cublasLt.h"
#include "cuda_bf16.h"

#include <cstdlib>
#include <ucontext.h>
#include <vector>

thread_local index_in_grid blockIdx, threadIdx;

namespace {

const int WARP = 32, STACK_SIZE = 1 << 16;

struct lane {
    ucontext_t context;
    std::vector<char> stack;
    bool running;
    int shuffles;
    float offered[2]; // by turns, so that a lane ahead does not overwrite what another has yet to
                      // read
};

thread_local lane lanes[WARP];
thread_local ucontext_t scheduler;
thread_local const std::function<void()> *current_kernel;

void lane_main() {
    lane &self = lanes[threadIdx.x % WARP];
    for (;;) {
        (*current_kernel)();
        self.running = false;
        swapcontext(&self.context, &scheduler);
    }
}

void start_lane(lane &started) {
    started.running = true;
    started.shuffles = 0;
    if (!started.stack.empty())
        return;
    started.stack.resize(STACK_SIZE);
    getcontext(&started.context);
    started.context.uc_stack = {started.stack.data(), 0, STACK_SIZE};
    makecontext(&started.context, lane_main, 0);
}

void run_warp(unsigned first_thread) {
    for (lane &each : lanes)
        start_lane(each);
    for (int running = WARP; running;) {
        running = 0;
        for (int i = 0; i < WARP; i++) {
            threadIdx.x = first_thread + i;
            swapcontext(&scheduler, &lanes[i].context);
            running += lanes[i].running;
        }
        if (running % WARP) // a shuffle that some lanes never reach would hang a GPU
            abort();
    }
}

float value_at(const void *matrix, const blas_object &layout, int row, int column, bool turned) {
    size_t index =
        turned ? (size_t)row * layout.leading + column : (size_t)column * layout.leading + row;
    return layout.type == CUDA_R_32F ? ((const float *)matrix)[index]
                                     : from_bfloat(((const bfloat *)matrix)[index]);
}

} // namespace

float __shfl_sync(unsigned, float value, int from) {
    lane &self = lanes[threadIdx.x % WARP];
    int turn = self.shuffles++ % 2;
    self.offered[turn] = value;
    swapcontext(&self.context, &scheduler);
    return lanes[from].offered[turn];
}

void run_grid(unsigned blocks, unsigned block_size, const std::function<void()> &kernel) {
    current_kernel = &kernel;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++)
        for (unsigned first = 0; first < block_size; first += WARP)
            run_warp(first);
}

struct work_list {
    bool capturing;
    std::vector<std::function<void()>> work;
};

void enqueue(cudaStream_t stream, const std::function<void()> &work) {
    if (stream->capturing)
        stream->work.push_back(work);
    else
        work();
}

cublasStatus_t cublasLtMatmul(blas_object *, blas_object *operation, const float *alpha,
                              const void *a, blas_object *a_layout, const void *b,
                              blas_object *b_layout, const float *beta, const void *c,
                              blas_object *c_layout, void *d, blas_object *, const int *, void *,
                              size_t, cudaStream_t stream) {
    bool a_turned = operation->operations[0] == CUBLAS_OP_T,
         b_turned = operation->operations[1] == CUBLAS_OP_T;
    int m = c_layout->rows, n = c_layout->columns,
        k = a_turned ? a_layout->rows : a_layout->columns;
    if (m != (a_turned ? a_layout->columns : a_layout->rows) ||
        n != (b_turned ? b_layout->rows : b_layout->columns) ||
        k != (b_turned ? b_layout->columns : b_layout->rows))
        return CUBLAS_STATUS_INVALID_VALUE;
    enqueue(stream, [=, scale = *alpha, keep = *beta] {
        for (int at = 0; at < m * n; at++) {
            int i = at % m, j = at / m;
            float sum = keep != 0 ? keep * value_at(c, *c_layout, i, j, false) : 0;
            for (int l = 0; l < k; l++)
                sum += scale * value_at(a, *a_layout, i, l, a_turned) *
                       value_at(b, *b_layout, l, j, b_turned);
            if (c_layout->type == CUDA_R_32F)
                ((float *)d)[j * c_layout->leading + i] = sum;
            else
                ((bfloat *)d)[j * c_layout->leading + i] = to_bfloat(sum);
        }
    });
    return CUBLAS_STATUS_SUCCESS;
}

const char *cudaGetErrorString(cudaError_t) {
    return "unsupported";
}

cudaError_t cudaGetLastError() {
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return device ? cudaErrorUnsupported : cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, int, int) {
    *value = 9;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **memory, size_t size) {
    return posix_memalign(memory, 256, size) ? cudaErrorUnsupported : cudaSuccess;
}

cudaError_t cudaFree(void *memory) {
    free(memory);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *memory, int value, size_t size, cudaStream_t stream) {
    enqueue(stream, [=] { memset(memory, value, size); });
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return stream->capturing ? cudaErrorUnsupported : cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, int, cudaStream_t stream) {
    memcpy(to, from, size);
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, int) {
    *stream = new work_list{};
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    delete stream;
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, int) {
    stream->capturing = true;
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    *graph = new work_list(*stream);
    *stream = work_list{};
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph, int) {
    *ready = new work_list(*graph);
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
    for (const auto &work : ready->work)
        enqueue(stream, work);
    return cudaSuccess;
}
