/* A CPU stream: its memory, and its oneDNN products. Ops run at once, on the calling thread. */
#pragma once

#include "base/buffer.h"
#include "compute/ops.h"

#include <dnnl.h>

enum { CACHE_LINE = 64 };

struct compute_stream {
    bool failed;
    buffer blocks; /* that allocations are cut from */
    char *unused;  /* the rest of the newest block */
    size_t room;
    buffer products; /* prepared by product.c */
    buffer scratch;
    dnnl_engine_t engine;
    dnnl_stream_t queue;
};

compute_stream *cpu_stream_create(void);
void cpu_stream_destroy(compute_stream *stream);
bool cpu_finish(compute_stream *stream);
void *cpu_allocate(compute_stream *stream, size_t size);
void cpu_copy(compute_stream *stream, void *to, const void *from, size_t size);
void cpu_clear(compute_stream *stream, void *memory, size_t size);

/* Aligned working space that lasts until the next call; NULL marks the stream as failed. */
float *cpu_scratch(compute_stream *stream, size_t count);

void cpu_multiply(compute_stream *stream, const product *shape, size_t number_size, const number *a,
                  const number *b, void *c);
const packed_matrix *cpu_pack(compute_stream *stream, size_t number_size, const number *b, int n,
                              int k);
void cpu_multiply_packed(compute_stream *stream, const product *shape, size_t number_size,
                         const number *a, const packed_matrix *b, void *c);
void cpu_release_products(compute_stream *stream);

bool cpu_join(const process_group *group, fontogen_error *error);
void cpu_leave(void);
void cpu_all_reduce(compute_stream *stream, float *x, size_t count);
