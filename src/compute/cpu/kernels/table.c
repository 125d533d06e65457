/* One build's table of ops. */
#include "compute/cpu/kernels/vector.h"

#include <pthread.h>

#define QUOTED(name) #name
#define QUOTE(name) QUOTED(name)

static void multiply(compute_stream *stream, const product *shape, const number *a, const number *b,
                     void *c) {
    cpu_multiply(stream, shape, sizeof(element), a, b, c);
}

static const packed_matrix *pack(compute_stream *stream, const number *b, int n, int k) {
    return cpu_pack(stream, sizeof(element), b, n, k);
}

static void multiply_packed(compute_stream *stream, const product *shape, const number *a,
                            const packed_matrix *b, void *c) {
    cpu_multiply_packed(stream, shape, sizeof(element), a, b, c);
}

static compute_ops table = {
    .name = QUOTE(VARIANT),
    .number_size = sizeof(element),
    .stream_create = cpu_stream_create,
    .stream_destroy = cpu_stream_destroy,
    .finish = cpu_finish,
    .allocate = cpu_allocate,
    .upload = cpu_copy,
    .download = cpu_copy,
    .clear = cpu_clear,
    .multiply = multiply,
    .pack = pack,
    .multiply_packed = multiply_packed,
};

static void complete_table(void) {
    VARIANT_NAME(add_elementwise)(&table);
    VARIANT_NAME(add_attention)(&table);
    VARIANT_NAME(add_losses)(&table);
}

const compute_ops *VARIANT_NAME(ops)(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, complete_table);
    return &table;
}
