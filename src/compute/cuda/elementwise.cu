/* The ops that work along rows, with a warp a row, or element by element, with a thread each. */
#include "compute/cuda/stream.cuh"
#include "compute/formulas.h"

enum { SUMMING_WARPS = 256 };

static __global__ void narrow_kernel(element *y, const float *x, size_t count) {
    size_t i = thread_index();
    if (i < count)
        y[i] = narrowed(x[i]);
}

static void narrow(compute_stream *stream, number *y, const float *x, size_t count) {
    LAUNCH(stream, narrow_kernel, count, (element *)y, x, count);
}

static __global__ void widen_kernel(float *y, const element *x, size_t count) {
    size_t i = thread_index();
    if (i < count)
        y[i] = wide(x[i]);
}

static void widen(compute_stream *stream, float *y, const number *x, size_t count) {
    LAUNCH(stream, widen_kernel, count, y, (const element *)x, count);
}

static __global__ void blend_kernel(float *y, float keep, const float *x, float scale,
                                    size_t count) {
    size_t i = thread_index();
    if (i < count)
        y[i] = keep * y[i] + scale * x[i];
}

static void blend(compute_stream *stream, float *y, float keep, const float *x, float scale,
                  size_t count) {
    LAUNCH(stream, blend_kernel, count, y, keep, x, scale, count);
}

/* Forward with `table`, and backward with `dtable`, whose sums are in no fixed order. */
static __global__ void embed_kernel(lookup shape, float *x, const element *table, float *dtable) {
    size_t i = thread_index(), row = i / shape.width, column = i % shape.width;
    if (row >= (size_t)shape.rows)
        return;
    float value = x[i];
    for (int k = 0; k < shape.count; k++) {
        int32_t key = shape.keys.first[row * shape.keys.stride + k];
        if (key >= 0 && table)
            value += wide(table[(size_t)key * shape.width + column]);
        else if (key >= 0)
            atomicAdd(&dtable[(size_t)key * shape.width + column], value);
    }
    if (table)
        x[i] = value;
}

static void embed(compute_stream *stream, const lookup *shape, float *x, const number *table) {
    LAUNCH(stream, embed_kernel, (size_t)shape->rows * shape->width, *shape, x,
           (const element *)table, (float *)NULL);
}

static void embed_backward(compute_stream *stream, const lookup *shape, float *dtable,
                           const float *dx) {
    LAUNCH(stream, embed_kernel, (size_t)shape->rows * shape->width, *shape, (float *)dx,
           (const element *)NULL, dtable);
}

static __global__ void normalise_kernel(element *y, float *scales, const float *x, size_t rows,
                                        size_t width) {
    size_t row = warp_index(), first = row * width + lane_index(), end = (row + 1) * width;
    if (row >= rows)
        return;
    float squares = 0;
    for (size_t i = first; i < end; i += WARP)
        squares += x[i] * x[i];
    float scale = 1 / sqrtf(warp_sum(squares) / (float)width + NORM_EPSILON);
    scales[row] = scale;
    for (size_t i = first; i < end; i += WARP)
        y[i] = narrowed(x[i] * scale);
}

static void normalise(compute_stream *stream, number *y, float *scales, const float *x, int rows,
                      int width) {
    LAUNCH(stream, normalise_kernel, (size_t)rows * WARP, (element *)y, scales, x, rows, width);
}

static __global__ void normalise_backward_kernel(float *dx, element *narrow_dx, const element *dy,
                                                 const element *y, const float *scales, size_t rows,
                                                 size_t width) {
    size_t row = warp_index(), first = row * width + lane_index(), end = (row + 1) * width;
    if (row >= rows)
        return;
    float along = 0;
    for (size_t i = first; i < end; i += WARP)
        along += wide(dy[i]) * wide(y[i]);
    along = warp_sum(along) / (float)width;
    for (size_t i = first; i < end; i += WARP)
        narrow_dx[i] = narrowed(dx[i] += scales[row] * (wide(dy[i]) - along * wide(y[i])));
}

static void normalise_backward(compute_stream *stream, float *dx, number *narrow_dx,
                               const number *dy, const number *y, const float *scales, int rows,
                               int width) {
    LAUNCH(stream, normalise_backward_kernel, (size_t)rows * WARP, dx, (element *)narrow_dx,
           (const element *)dy, (const element *)y, scales, rows, width);
}

static __global__ void activate_kernel(activation kind, bool backward, element *y, const element *x,
                                       size_t count) {
    size_t i = thread_index();
    if (i >= count)
        return;
    float value = wide(x[i]),
          gate = kind == GELU ? 1 / (1 + expf(-GELU_ARGUMENT(value))) : fmaxf(value, 0);
    y[i] = narrowed(!backward ? value * gate
                              : wide(y[i]) * (kind == GELU ? GELU_SLOPE(value, gate) : 2 * gate));
}

static void activate(compute_stream *stream, activation kind, number *y, const number *x,
                     size_t count) {
    LAUNCH(stream, activate_kernel, count, kind, false, (element *)y, (const element *)x, count);
}

static void activate_backward(compute_stream *stream, activation kind, number *dy, const number *x,
                              size_t count) {
    LAUNCH(stream, activate_kernel, count, kind, true, (element *)dy, (const element *)x, count);
}

static __global__ void dropout_kernel(element *x, float rate, uint32_t threshold, uint32_t first,
                                      size_t count) {
    size_t i = thread_index();
    uint32_t counter = first + (uint32_t)i;
    if (i < count)
        x[i] = narrowed(DROPOUT_HASH(counter) >= threshold ? wide(x[i]) * (1 / (1 - rate)) : 0);
}

static void dropout(compute_stream *stream, number *x, float rate, uint64_t key, size_t count) {
    LAUNCH(stream, dropout_kernel, count, (element *)x, rate, dropout_threshold(rate),
           (uint32_t)key, count);
}

/* Sums of squares go in two stages and a fixed order, so that every process of a group takes
 * exactly the same step. */
static __global__ void partial_squares_kernel(float *partials, const float *x, size_t count) {
    float sum = 0;
    for (size_t i = thread_index(); i < count; i += (size_t)SUMMING_WARPS * WARP)
        sum += x[i] * x[i];
    partials[warp_index()] = warp_sum(sum);
}

static __device__ float sum_partials(const float *partials) {
    float sum = 0;
    for (int i = lane_index(); i < SUMMING_WARPS; i += WARP)
        sum += partials[i];
    return warp_sum(sum);
}

static const float *partial_squares(compute_stream *stream, const float *x, size_t count) {
    float *partials = stream_scratch(stream, SUMMING_WARPS);
    LAUNCH(stream, partial_squares_kernel, SUMMING_WARPS * WARP, partials, x, count);
    return partials;
}

static __global__ void add_partials_kernel(float *total, const float *partials) {
    float sum = sum_partials(partials);
    if (thread_index() == 0)
        *total += sum;
}

static void add_squares(compute_stream *stream, float *total, const float *x, size_t count) {
    const float *partials = partial_squares(stream, x, count);
    LAUNCH(stream, add_partials_kernel, WARP, total, partials);
}

static __global__ void unit_length_kernel(float *x, const float *partials, size_t count) {
    float scale = 1 / (sqrtf(sum_partials(partials)) + LENGTH_EPSILON);
    for (size_t i = thread_index(); i < count; i += (size_t)SUMMING_WARPS * WARP)
        x[i] *= scale;
}

static void to_unit_length(compute_stream *stream, float *x, size_t count) {
    const float *partials = partial_squares(stream, x, count);
    LAUNCH(stream, unit_length_kernel, SUMMING_WARPS * WARP, x, partials, count);
}

static __global__ void adam_kernel(adam_factors factors, float *gradient, float *mean,
                                   float *square, size_t count) {
    size_t i = thread_index();
    if (i < count)
        gradient[i] = adam_direction(&factors, gradient[i], &mean[i], &square[i]);
}

static void adam(compute_stream *stream, const adam_step *step, float *gradient, float *mean,
                 float *square, size_t count) {
    LAUNCH(stream, adam_kernel, count, adam_factors_of(step), gradient, mean, square, count);
}

void add_elementwise(compute_ops *ops) {
    ops->narrow = narrow;
    ops->widen = widen;
    ops->blend = blend;
    ops->embed = embed;
    ops->embed_backward = embed_backward;
    ops->normalise = normalise;
    ops->normalise_backward = normalise_backward;
    ops->activate = activate;
    ops->activate_backward = activate_backward;
    ops->dropout = dropout;
    ops->add_squares = add_squares;
    ops->to_unit_length = to_unit_length;
    ops->adam = adam;
}
