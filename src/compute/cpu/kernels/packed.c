/* Products with a packed matrix. With VNNI, which does 8-bit products twice as fast as bf16, each
 * row of both operands is rounded to 8 bits at a scale of its own. */
#include "compute/cpu/kernels/vector.h"

#ifdef __AVX512VNNI__
enum { LARGEST = 127, ZERO_POINT = 128 }; /* the left operand must be unsigned */

typedef struct {
    const packed_matrix *bytes;
    float *scales, *offsets; /* by output; an offset is what the zero point adds to its sum */
} quantised;

/* Returns the scale. */
static float quantise(uint8_t *bytes, const element *values, int count, int zero_point) {
    vector most = splat(1e-20f);
    for (int i = 0; i < count; i += LANES)
        most = vector_max(most, _mm512_abs_ps(load(values + i)));
    float scale = _mm512_reduce_max_ps(most) / LARGEST, inverse = 1 / scale;
    for (int i = 0; i < count; i += LANES)
        _mm_storeu_si128((void *)(bytes + i), _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(
                                                  load(values + i) * inverse + (float)zero_point)));
    return scale;
}

static const packed_matrix *pack(compute_stream *stream, const number *b, int n, int k) {
    quantised *matrix = cpu_allocate(stream, sizeof *matrix);
    float *factors = cpu_allocate(stream, 2 * sizeof(float) * n);
    uint8_t *bytes = (uint8_t *)cpu_scratch(stream, (size_t)n * k / sizeof(float));
    if (!matrix || !factors || !bytes)
        return NULL;
    for (size_t j = 0; j < (size_t)n; j++) {
        factors[j] = quantise(bytes + j * k, (const element *)b + j * k, k, 0);
        int sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int i = 0; i < k; i++)
            sum += (int8_t)bytes[j * k + i];
        factors[n + j] = (float)(ZERO_POINT * sum);
    }
    *matrix = (quantised){cpu_pack(stream, 1, bytes, n, k), factors, factors + n};
    return matrix;
}

static void multiply_packed(compute_stream *stream, const product *shape, const number *a,
                            const packed_matrix *b, void *c) {
    const quantised *matrix = b;
    size_t n = shape->n, k = shape->k, tile = min_int(shape->m, OPS_ALIGNMENT);
    float *sums = cpu_scratch(stream, OPS_ALIGNMENT * (n + k)), scales[OPS_ALIGNMENT];
    for (size_t first = 0; sums && first < (size_t)shape->m; first += OPS_ALIGNMENT) {
        uint8_t *bytes = (uint8_t *)(sums + OPS_ALIGNMENT * n);
        for (size_t r = 0; r < tile; r++)
            scales[r] =
                quantise(bytes + r * k, (const element *)a + (first + r) * k, shape->k, ZERO_POINT);
        cpu_multiply_packed(stream, &(product){(int)tile, shape->n, shape->k, .output = TO_FLOATS},
                            1, bytes, matrix->bytes, sums);
        for (size_t r = 0; r < tile; r++)
            for (size_t j = 0, at = (first + r) * n; j < n; j += LANES, at += LANES) {
                vector value = (AT(sums + r * n + j) - AT(matrix->offsets + j)) *
                               AT(matrix->scales + j) * scales[r];
                if (shape->output == ADD_TO_FLOATS)
                    value += AT((float *)c + at);
                if (shape->output == TO_NUMBERS)
                    store((element *)c + at, value);
                else
                    AT((float *)c + at) = value;
            }
    }
}
#else
static const packed_matrix *pack(compute_stream *stream, const number *b, int n, int k) {
    return cpu_pack(stream, sizeof(element), b, n, k);
}

static void multiply_packed(compute_stream *stream, const product *shape, const number *a,
                            const packed_matrix *b, void *c) {
    cpu_multiply_packed(stream, shape, sizeof(element), a, b, c);
}
#endif

void VARIANT_NAME(add_packed)(compute_ops *ops) {
    ops->pack = pack;
    ops->multiply_packed = multiply_packed;
}
