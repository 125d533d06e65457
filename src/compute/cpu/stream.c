#include "compute/cpu/stream.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#endif

/* Between allocations: ASan watches it, and it keeps like-sized arrays off the same cache sets. */
enum { GUARD = 3 * CACHE_LINE };

typedef struct {
    void *memory;
    size_t size;
} block;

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
    const block *blocks = (const block *)stream->blocks.data;
    for (size_t i = 0; i < stream->blocks.size / sizeof *blocks; i++)
        release_large(blocks[i].memory, blocks[i].size);
    buffer_release(&stream->blocks);
    buffer_release(&stream->scratch);
    dnnl_stream_destroy(stream->queue);
    dnnl_engine_destroy(stream->engine);
    free(stream);
}

bool cpu_finish(compute_stream *stream) {
    return !stream->failed;
}

static bool add_block(compute_stream *stream, size_t size) {
    block *kept = buffer_extend(&stream->blocks, sizeof *kept);
    size += -size % HUGE_PAGE;
    if (kept)
        *kept = (block){allocate_large(size), size};
    stream->unused = kept ? kept->memory : NULL;
    stream->room = stream->unused ? size : 0;
    stream->failed |= !stream->unused;
    return stream->unused != NULL;
}

void *cpu_allocate(compute_stream *stream, size_t size) {
    size += -size % CACHE_LINE;
    if (size + GUARD > stream->room && !add_block(stream, size + GUARD))
        return NULL;
    char *memory = stream->unused;
    stream->unused += size + GUARD;
    stream->room -= size + GUARD;
    ASAN_POISON_MEMORY_REGION(memory + size, GUARD);
    return memset(memory, 0, size);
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
