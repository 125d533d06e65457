/* The ops that work along rows or element by element. */
#include "compute/cpu/kernels/vector.h"

#include "compute/formulas.h"

static void narrow(compute_stream *stream, number *y, const float *x, size_t count) {
    (void)stream;
    for (size_t i = 0; i < count; i += LANES)
        store((element *)y + i, AT(x + i));
}

static void widen(compute_stream *stream, float *y, const number *x, size_t count) {
    (void)stream;
    for (size_t i = 0; i < count; i += LANES)
        AT(y + i) = load((const element *)x + i);
}

static void blend(compute_stream *stream, float *y, float keep, const float *x, float scale,
                  size_t count) {
    (void)stream;
    for (size_t i = 0; i < count; i += LANES)
        AT(y + i) = keep * AT(y + i) + scale * AT(x + i);
}

static void embed(compute_stream *stream, const lookup *shape, float *x, const number *table) {
    (void)stream;
    size_t width = shape->width;
    for (int r = 0; r < shape->rows; r++, x += width) {
        const int32_t *keys = shape->keys.first + (size_t)r * shape->keys.stride;
        for (const int32_t *key = keys; key < keys + shape->count; key++)
            for (size_t i = 0, at = *key * width, end = *key < 0 ? 0 : width; i < end; i += LANES)
                AT(x + i) += load((const element *)table + at + i);
    }
}

static void embed_backward(compute_stream *stream, const lookup *shape, float *dtable,
                           const float *dx) {
    (void)stream;
    size_t width = shape->width;
    for (int r = 0; r < shape->rows; r++, dx += width) {
        const int32_t *keys = shape->keys.first + (size_t)r * shape->keys.stride;
        for (const int32_t *key = keys; key < keys + shape->count; key++)
            for (size_t i = 0, at = *key * width, end = *key < 0 ? 0 : width; i < end; i += LANES)
                AT(dtable + at + i) += AT(dx + i);
    }
}

static float sum_of_squares(const float *x, size_t count) {
    vector sum = {0};
    for (size_t i = 0; i < count; i += LANES)
        sum += AT(x + i) * AT(x + i);
    return lane_sum(sum);
}

static void normalise(compute_stream *stream, number *y, float *scales, const float *x, int rows,
                      int width) {
    (void)stream;
    element *out = y;
    for (int r = 0; r < rows; r++, x += width, out += width) {
        float scale = scales[r] = 1 / sqrtf(sum_of_squares(x, width) / (float)width + NORM_EPSILON);
        for (int i = 0; i < width; i += LANES)
            store(out + i, AT(x + i) * scale);
    }
}

static void normalise_backward(compute_stream *stream, float *dx, number *narrow_dx,
                               const number *dy, const number *y, const float *scales, int rows,
                               int width) {
    (void)stream;
    const element *gradient = dy, *normal = y;
    for (size_t r = 0, first = 0; r < (size_t)rows; r++, first += width) {
        vector sum = {0};
        for (size_t i = first; i < first + width; i += LANES)
            sum += load(gradient + i) * load(normal + i);
        float along = lane_sum(sum) / (float)width, scale = scales[r];
        for (size_t i = first; i < first + width; i += LANES) {
            AT(dx + i) += scale * (load(gradient + i) - along * load(normal + i));
            store((element *)narrow_dx + i, AT(dx + i));
        }
    }
}

static vector gelu_gate(vector x) {
    return 1 / (1 + vector_exp(-vector_max(GELU_ARGUMENT(x), splat(-40))));
}

static void activate(compute_stream *stream, activation kind, number *y, const number *x,
                     size_t count) {
    (void)stream;
    for (size_t i = 0; i < count; i += LANES) {
        vector value = load((const element *)x + i);
        store((element *)y + i,
              value * (kind == GELU ? gelu_gate(value) : vector_max(value, splat(0))));
    }
}

static void activate_backward(compute_stream *stream, activation kind, number *dy, const number *x,
                              size_t count) {
    (void)stream;
    for (size_t i = 0; i < count; i += LANES) {
        vector value = load((const element *)x + i), slope = 2 * vector_max(value, splat(0));
        if (kind == GELU) {
            vector gate = gelu_gate(value);
            slope = GELU_SLOPE(value, gate);
        }
        store((element *)dy + i, load((element *)dy + i) * slope);
    }
}

static void dropout(compute_stream *stream, number *x, float rate, uint64_t key, size_t count) {
    (void)stream;
    bit_vector counter;
    for (int lane = 0; lane < LANES; lane++)
        counter[lane] = (uint32_t)key + lane;
    uint32_t threshold = dropout_threshold(rate);
    for (size_t i = 0; i < count; i += LANES, counter += LANES) {
        element *values = (element *)x + i;
        store(values,
              pick(DROPOUT_HASH(counter) >= threshold, load(values) * (1 / (1 - rate)), splat(0)));
    }
}

static void add_squares(compute_stream *stream, float *total, const float *x, size_t count) {
    (void)stream;
    *total += sum_of_squares(x, count);
}

static void to_unit_length(compute_stream *stream, float *x, size_t count) {
    blend(stream, x, 1 / (sqrtf(sum_of_squares(x, count)) + LENGTH_EPSILON), x, 0, count);
}

static void adam(compute_stream *stream, const adam_step *step, float *gradient, float *mean,
                 float *square, size_t count) {
    (void)stream;
    adam_factors factors = adam_factors_of(step);
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        gradient[i] = adam_direction(&factors, gradient[i], &mean[i], &square[i]);
}

void VARIANT_NAME(add_elementwise)(compute_ops *ops) {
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
