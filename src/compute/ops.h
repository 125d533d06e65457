/* The table of tensor ops that a back end implements. Models and trainers use nothing else.
 *
 * Every pointer is to memory from `allocate`, which the host reaches only by `upload` and
 * `download`. Ops are queued on a stream and report no errors: a failure sticks, and `finish`
 * tells. A stream belongs to one thread, and threads come from running several streams side by
 * side. Matrices are row-major, and all widths and element counts are multiples of OPS_ALIGNMENT.
 */
#pragma once

#include "fontogen.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A head is a multiple of 2 * OPS_ALIGNMENT. */
enum { OPS_ALIGNMENT = 16, MAX_HEAD_SIZE = 128, MAX_CLASSES = 512 };

typedef struct compute_stream compute_stream;
typedef void packed_matrix;

/* The back end's element for weights and activations: bf16 or f32, by its number_size. */
typedef void number;

/* int32 values, one for each row, that lie `stride` values apart. */
typedef struct {
    const int32_t *first;
    int stride;
} int_column;

typedef enum { TO_NUMBERS, TO_FLOATS, ADD_TO_FLOATS } product_output;

/* c[m][n] = a[m][k] b[k][n], where a transposed operand is stored the other way round. */
typedef struct {
    int m, n, k;
    bool transpose_a, transpose_b;
    product_output output;
} product;

static inline bool same_product(const product *a, const product *b) {
    return a->m == b->m && a->n == b->n && a->k == b->k && a->transpose_a == b->transpose_a &&
           a->transpose_b == b->transpose_b && a->output == b->output;
}

typedef enum { SQUARED_RELU, GELU, ACTIVATION_COUNT } activation;

/* Sums of table rows: row r takes keys.first[r * keys.stride + (0 .. count)], skipping negatives.
 */
typedef struct {
    int_column keys;
    int count, rows, width;
} lookup;

enum { SPARSE_BLOCK = 16, RANDOM_BLOCKS = 2 };

/* A block's random blocks, and the chain of the picks that fell on it. A pick's number is its
 * block times RANDOM_BLOCKS plus its place; -1 stands for no block and no pick. */
typedef struct {
    int32_t picks[RANDOM_BLOCKS];
    int32_t last_picker, earlier_pickers[RANDOM_BLOCKS];
} block_links;

/* Causal BigBird attention, in blocks of rows. A row sees the first block, its block's random
 * blocks, and the `window` blocks that end with its own, up to itself. See sparse.h. */
typedef struct {
    int window; /* 0 where attention is not sparse */
    const block_links *links;
} sparsity;

/* Rows in runs, each a glyph. A row sees its own run up to itself, and the earlier rows among the
 * first `shared` of its sequence. Sparse attention takes one sequence of one run, shares nothing,
 * and has links for all of its blocks. */
typedef struct {
    int rows, width, head_size;
    int_column index;  /* within the run */
    int sequence_rows; /* divides `rows` */
    int_column shared; /* read at each sequence's first row */
    sparsity sparse;
} attention;

/* One layer's keys and values, in an order of the back end's choosing. */
typedef struct {
    float *shared; /* [shared_capacity * 2 * width]: the rows that every row sees */
    number *own;   /* [slots * slot_capacity * 2 * width] */
    int shared_rows, shared_capacity, slot_capacity; /* capacities are multiples of OPS_ALIGNMENT */
    int_column slot;
} attention_cache;

/* A distribution over `classes` values. A value's logit is the sum of its own, of one from each
 * window that covers it, and of its bin's; a row of logits holds those parts in this order. Only
 * cross_entropy takes more than MAX_CLASSES values, and then without windows and bins. */
typedef struct {
    int classes, windows[2], bins;
} choice;

typedef struct {
    int32_t centres[2]; /* of the windows */
    uint8_t bins[MAX_CLASSES];
} choice_view;

static inline int choice_columns(const choice *shape) {
    return shape->classes + shape->windows[0] + shape->windows[1] + shape->bins;
}

typedef struct {
    float gradient_scale, beta1, beta2;
    int step; /* from 1 */
} adam_step;

/* One process among those that train together. */
typedef struct {
    int rank, size;
    int local_rank;         /* on this machine, which chooses its GPU */
    const char *rendezvous; /* a path that all can reach, for back ends that meet through a file */
} process_group;

typedef struct compute_ops {
    const char *name;
    size_t number_size;

    compute_stream *(*stream_create)(void);
    void (*stream_destroy)(compute_stream *); /* frees all that it allocated; NULL is safe */
    bool (*finish)(compute_stream *);
    void *(*allocate)(compute_stream *, size_t size); /* zeroed; call `finish` before using it */
    void (*upload)(compute_stream *, void *to, const void *host, size_t size);
    void (*download)(compute_stream *, void *host, const void *from, size_t size);
    void (*clear)(compute_stream *, void *memory, size_t size);

    /* Calls `work`, which must queue the same ops, and no upload or download, whenever it is given
     * the same `name` on this stream. A back end may record them once and replay them. */
    void (*repeat)(compute_stream *, const void *name, void (*work)(void *), void *context);

    /* For a group of more than one. Join before creating streams; leave only if all went well. */
    bool (*join)(const process_group *, fontogen_error *);
    void (*leave)(void);
    /* Replaces x with its sum over the group. */
    void (*all_reduce)(compute_stream *, float *x, size_t count);

    void (*multiply)(compute_stream *, const product *, const number *a, const number *b, void *c);
    /* For decoding: b[n][k], rearranged once, then c = a b^T for one row or any multiple of
     * OPS_ALIGNMENT. It may round to 8 bits, but a row's result does not depend on what the other
     * rows hold. Any stream may use what one has packed. */
    const packed_matrix *(*pack)(compute_stream *, const number *b, int n, int k);
    void (*multiply_packed)(compute_stream *, const product *, const number *a,
                            const packed_matrix *b, void *c);

    void (*narrow)(compute_stream *, number *y, const float *x, size_t count);
    void (*widen)(compute_stream *, float *y, const number *x, size_t count);
    /* y = keep y + scale x */
    void (*blend)(compute_stream *, float *y, float keep, const float *x, float scale,
                  size_t count);

    /* x += table rows; dtable rows += dx */
    void (*embed)(compute_stream *, const lookup *, float *x, const number *table);
    void (*embed_backward)(compute_stream *, const lookup *, float *dtable, const float *dx);

    /* y = x * scales[row], of unit root mean square. Backward adds to dx, and narrows the sum. */
    void (*normalise)(compute_stream *, number *y, float *scales, const float *x, int rows,
                      int width);
    void (*normalise_backward)(compute_stream *, float *dx, number *narrow_dx, const number *dy,
                               const number *y, const float *scales, int rows, int width);

    /* Backward turns dy into dx in place. */
    void (*activate)(compute_stream *, activation, number *y, const number *x, size_t count);
    void (*activate_backward)(compute_stream *, activation, number *dy, const number *x,
                              size_t count);
    /* In place, and its own backward under the same key. */
    void (*dropout)(compute_stream *, number *x, float rate, uint64_t key, size_t count);

    /* qkv: [rows][3 * width]. Turns the halves of each head of q and k against each other by
     * turns[index]: [head_size] cosines, then sines. A sign of -1 is the backward. */
    void (*rotate)(compute_stream *, const attention *, number *qkv, const float *turns,
                   float sign);
    void (*attend)(compute_stream *, const attention *, number *y, const number *qkv);
    void (*attend_backward)(compute_stream *, const attention *, number *dqkv, const number *dy,
                            const number *qkv);
    /* Stores each row's key and value at its slot and index, then attends through the cache. */
    void (*attend_cached)(compute_stream *, const attention *, const attention_cache *, number *y,
                          const number *qkv);

    /* Copies the pattern's number of rows from slot 0 to just after the cache's shared rows. */
    void (*share)(compute_stream *, const attention *, const attention_cache *);

    /* y: [rows][classes]. `views` has one entry a row, and is unread without windows and bins. */
    void (*log_probabilities)(compute_stream *, const choice *, float *y, const float *logits,
                              const choice_view *views, int rows);
    /* Both add scale * loss to *total and write its gradient. A negative target skips its row. */
    void (*cross_entropy)(compute_stream *, const choice *, float *total, number *dlogits,
                          const float *logits, const choice_view *views, int_column targets,
                          float scale, int rows);
    void (*squared_error)(compute_stream *, float *total, number *dy, const float *y,
                          const float *targets, const float *weights, float scale, size_t count);

    void (*add_squares)(compute_stream *, float *total, const float *x, size_t count);
    /* Scales x to a Euclidean length of 1. */
    void (*to_unit_length)(compute_stream *, float *x, size_t count);
    /* Updates both moments, and replaces the gradient with Adam's direction. */
    void (*adam)(compute_stream *, const adam_step *, float *gradient, float *mean, float *square,
                 size_t count);
} compute_ops;

static inline number *number_at(const compute_ops *ops, const number *base, size_t index) {
    return (char *)base + index * ops->number_size;
}
