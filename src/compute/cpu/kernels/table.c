/* One build's table of ops. */
#include "compute/cpu/kernels/vector.h"

#include <pthread.h>

#define QUOTED(name) #name
#define QUOTE(name) QUOTED(name)

static void multiply(compute_stream *stream, const product *shape, const number *a, const number *b,
                     void *c) {
    cpu_multiply(stream, shape, sizeof(element), a, b, c);
}

static void repeat(compute_stream *stream, const void *name, void (*work)(void *), void *context) {
    (void)stream;
    (void)name;
    work(context);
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
    .repeat = repeat,
    .join = cpu_join,
    .leave = cpu_leave,
    .all_reduce = cpu_all_reduce,
    .multiply = multiply,

};

static void complete_table(void) {
    VARIANT_NAME(add_elementwise)(&table);
    VARIANT_NAME(add_attention)(&table);
    VARIANT_NAME(add_cached)(&table);
    VARIANT_NAME(add_packed)(&table);
    VARIANT_NAME(add_losses)(&table);
}

const compute_ops *VARIANT_NAME(ops)(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, complete_table);
    return &table;
}
