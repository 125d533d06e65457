#include "compute/cpu/stream.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static void *aligned(void *memory) {
    return (char *)memory + -(uintptr_t)memory % CACHE_LINE;
}

compute_stream *cpu_stream_create(void) {
    compute_stream *stream = calloc(1, sizeof *stream);
    if (stream && dnnl_engine_create(&stream->engine, dnnl_cpu, 0) == dnnl_success &&
        dnnl_stream_create(&stream->queue, stream->engine, dnnl_stream_default_flags) ==
            dnnl_success)
        return stream;
    cpu_stream_destroy(stream);
    return NULL;
}

void cpu_stream_destroy(compute_stream *stream) {
    if (!stream)
        return;
    cpu_release_products(stream);
    for (size_t i = 0; i < stream->blocks.size / sizeof(void *); i++)
        free(((void **)stream->blocks.data)[i]);
    buffer_release(&stream->blocks);
    buffer_release(&stream->scratch);
    dnnl_stream_destroy(stream->queue);
    dnnl_engine_destroy(stream->engine);
    free(stream);
}

bool cpu_finish(compute_stream *stream) {
    return !stream->failed;
}

void *cpu_allocate(compute_stream *stream, size_t size) {
    /* calloc leaves pages untouched, so a cache costs only what is used of it. */
    void **kept = buffer_extend(&stream->blocks, sizeof *kept);
    if (kept && (*kept = calloc(size + CACHE_LINE, 1)))
        return aligned(*kept);
    stream->failed = true;
    return NULL;
}

void cpu_copy(compute_stream *stream, void *to, const void *from, size_t size) {
    if (!stream->failed)
        memcpy(to, from, size);
}

void cpu_clear(compute_stream *stream, void *memory, size_t size) {
    if (!stream->failed)
        memset(memory, 0, size);
}

float *cpu_scratch(compute_stream *stream, size_t count) {
    size_t size = count * sizeof(float) + CACHE_LINE;
    if (size > stream->scratch.size)
        buffer_extend(&stream->scratch, size - stream->scratch.size);
    stream->failed |= stream->scratch.failed;
    return stream->failed ? NULL : aligned(stream->scratch.data);
}
