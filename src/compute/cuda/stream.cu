/* Streams, memory, graphs, and the plug-in's entry point. */
#include "compute/cuda/stream.cuh"

#include <stdlib.h>

enum { OLDEST_ARCHITECTURE = 8 }; /* Ampere, the first with bf16 */

int chosen_gpu = 0;

typedef struct {
    const void *name;
    cudaGraphExec_t graph; /* NULL after the first run, which settles plans and scratch space */
} recording;

static void check(compute_stream *stream, cudaError_t status) {
    stream->failed |= status != cudaSuccess;
}

bool stream_ready(compute_stream *stream) {
    check(stream, cudaSetDevice(chosen_gpu));
    return !stream->failed;
}

static bool finish(compute_stream *stream) {
    if (stream_ready(stream))
        check(stream, cudaStreamSynchronize(stream->queue));
    return !stream->failed;
}

static void stream_destroy(compute_stream *stream) {
    if (!stream)
        return;
    finish(stream);
    release_products(stream);
    for (size_t i = 0; i < stream->recordings.size / sizeof(recording); i++)
        if (((recording *)stream->recordings.data)[i].graph)
            cudaGraphExecDestroy(((recording *)stream->recordings.data)[i].graph);
    for (size_t i = 0; i < stream->blocks.size / sizeof(void *); i++)
        cudaFree(((void **)stream->blocks.data)[i]);
    if (stream->queue)
        cudaStreamDestroy(stream->queue);
    buffer_release(&stream->recordings);
    buffer_release(&stream->blocks);
    free(stream);
}

static compute_stream *stream_create(void) {
    compute_stream *stream = (compute_stream *)calloc(1, sizeof *stream);
    if (stream && stream_ready(stream) &&
        cudaStreamCreateWithFlags(&stream->queue, cudaStreamNonBlocking) == cudaSuccess)
        return stream;
    stream_destroy(stream);
    return NULL;
}

static void clear(compute_stream *stream, void *memory, size_t size) {
    if (stream_ready(stream))
        check(stream, cudaMemsetAsync(memory, 0, size, stream->queue));
}

void *stream_allocate(compute_stream *stream, size_t size) {
    void **kept = (void **)buffer_extend(&stream->blocks, sizeof *kept);
    stream->failed |= !kept;
    if (!kept || !stream_ready(stream))
        return NULL;
    check(stream, cudaMalloc(kept, size));
    clear(stream, *kept, size);
    return *kept;
}

float *stream_scratch(compute_stream *stream, size_t count) {
    if (count > stream->scratch_count) { /* the old block stays: a recording may use it */
        stream->scratch = (float *)stream_allocate(stream, count * sizeof(float));
        stream->scratch_count = count;
    }
    return stream->scratch;
}

/* From pageable memory this returns once the bytes are staged, so the caller may reuse them. */
static void upload(compute_stream *stream, void *to, const void *host, size_t size) {
    if (stream_ready(stream))
        check(stream, cudaMemcpyAsync(to, host, size, cudaMemcpyHostToDevice, stream->queue));
}

static void download(compute_stream *stream, void *host, const void *from, size_t size) {
    if (stream_ready(stream))
        check(stream, cudaMemcpyAsync(host, from, size, cudaMemcpyDeviceToHost, stream->queue));
    finish(stream);
}

static void record(compute_stream *stream, recording *entry, void (*work)(void *), void *context) {
    cudaGraph_t graph = NULL;
    check(stream, cudaStreamBeginCapture(stream->queue, cudaStreamCaptureModeThreadLocal));
    work(context);
    check(stream, cudaStreamEndCapture(stream->queue, &graph));
    if (!graph)
        return;
    check(stream, cudaGraphInstantiateWithFlags(&entry->graph, graph, 0));
    cudaGraphDestroy(graph);
}

static void repeat(compute_stream *stream, const void *name, void (*work)(void *), void *context) {
    for (size_t i = 0; i < stream->recordings.size / sizeof(recording); i++) {
        recording *entry = (recording *)stream->recordings.data + i;
        if (entry->name != name)
            continue;
        if (!entry->graph && stream_ready(stream))
            record(stream, entry, work, context);
        if (stream_ready(stream))
            check(stream, cudaGraphLaunch(entry->graph, stream->queue));
        return;
    }
    recording first = {name, NULL};
    buffer_append(&stream->recordings, &first, sizeof first);
    work(context);
}

static compute_ops make_table(void) {
    compute_ops ops = {"cuda",          sizeof(element), stream_create, stream_destroy, finish,
                       stream_allocate, upload,          download,      clear,          repeat};
    add_products(&ops);
    add_elementwise(&ops);
    add_attention(&ops);
    add_losses(&ops);
    add_group(&ops);
    return ops;
}

extern "C" __attribute__((visibility("default"))) const compute_ops *
fontogen_cuda_ops(fontogen_error *error) {
    static const compute_ops table = make_table();
    int architecture = 0;
    cudaError_t status =
        cudaDeviceGetAttribute(&architecture, cudaDevAttrComputeCapabilityMajor, chosen_gpu);
    if (status == cudaSuccess && architecture >= OLDEST_ARCHITECTURE)
        return &table;
    fail(error, FONTOGEN_NO_DEVICE, "no usable CUDA GPU: %s",
         status == cudaSuccess ? "it is older than Ampere" : cudaGetErrorString(status));
    return NULL;
}
