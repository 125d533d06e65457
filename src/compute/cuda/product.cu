/* Matrix products through cuBLASLt. It is column-major, so c = a b is asked for as c' = b' a'. */
#include "compute/cuda/stream.cuh"

enum { WORKSPACE_SIZE = 32 << 20, OPERANDS = 3, ALIGNMENT = OPS_ALIGNMENT * sizeof(element) };

typedef struct {
    product shape;
    cublasLtMatmulDesc_t operation;
    cublasLtMatrixLayout_t layouts[OPERANDS]; /* b, a, c */
    cublasLtMatmulHeuristicResult_t plan;
} prepared;

/* For a matrix that is rows x columns in row-major order once `transposed` is undone. */
static bool describe(cublasLtMatrixLayout_t *layout, cudaDataType type, int rows, int columns,
                     bool transposed) {
    int across = transposed ? rows : columns, down = transposed ? columns : rows;
    return cublasLtMatrixLayoutCreate(layout, type, across, down, across) == CUBLAS_STATUS_SUCCESS;
}

static bool set_transposed(cublasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t which,
                           bool transposed) {
    cublasOperation_t value = transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
    return cublasLtMatmulDescSetAttribute(operation, which, &value, sizeof value) ==
           CUBLAS_STATUS_SUCCESS;
}

static bool choose_plan(compute_stream *stream, prepared *entry) {
    const cublasLtMatmulPreferenceAttributes_t aligned[] = {
        CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
        CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES};
    const uint64_t workspace = WORKSPACE_SIZE;
    const uint32_t alignment = ALIGNMENT;
    cublasLtMatmulPreference_t preference;
    if (cublasLtMatmulPreferenceCreate(&preference) != CUBLAS_STATUS_SUCCESS)
        return false;
    cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                         &workspace, sizeof workspace);
    for (size_t i = 0; i < sizeof aligned / sizeof *aligned; i++)
        cublasLtMatmulPreferenceSetAttribute(preference, aligned[i], &alignment, sizeof alignment);
    int found = 0;
    cublasLtMatmulAlgoGetHeuristic(stream->blas, entry->operation, entry->layouts[0],
                                   entry->layouts[1], entry->layouts[2], entry->layouts[2],
                                   preference, 1, &entry->plan, &found);
    cublasLtMatmulPreferenceDestroy(preference);
    return found > 0;
}

static bool prepare(compute_stream *stream, prepared *entry) {
    const product *p = &entry->shape;
    if (!stream->blas && (cublasLtCreate(&stream->blas) != CUBLAS_STATUS_SUCCESS ||
                          !(stream->workspace = stream_allocate(stream, WORKSPACE_SIZE))))
        return false;
    return cublasLtMatmulDescCreate(&entry->operation, CUBLAS_COMPUTE_32F, CUDA_R_32F) ==
               CUBLAS_STATUS_SUCCESS &&
           set_transposed(entry->operation, CUBLASLT_MATMUL_DESC_TRANSA, p->transpose_b) &&
           set_transposed(entry->operation, CUBLASLT_MATMUL_DESC_TRANSB, p->transpose_a) &&
           describe(&entry->layouts[0], CUDA_R_16BF, p->k, p->n, p->transpose_b) &&
           describe(&entry->layouts[1], CUDA_R_16BF, p->m, p->k, p->transpose_a) &&
           describe(&entry->layouts[2], p->output == TO_NUMBERS ? CUDA_R_16BF : CUDA_R_32F, p->m,
                    p->n, false) &&
           choose_plan(stream, entry);
}

static const prepared *find(compute_stream *stream, const product *shape) {
    const prepared *entries = (const prepared *)stream->products.data;
    for (size_t i = 0; i < stream->products.size / sizeof *entries; i++)
        if (same_product(&entries[i].shape, shape))
            return &entries[i];
    prepared *added = (prepared *)buffer_extend(&stream->products, sizeof *added);
    if (!added)
        return NULL;
    added->shape = *shape;
    return prepare(stream, added) ? added : NULL;
}

static void multiply(compute_stream *stream, const product *shape, const number *a, const number *b,
                     void *c) {
    const float one = 1, keep = shape->output == ADD_TO_FLOATS ? 1 : 0;
    const prepared *entry = stream_ready(stream) ? find(stream, shape) : NULL;
    stream->failed |=
        !entry || cublasLtMatmul(stream->blas, entry->operation, &one, b, entry->layouts[0], a,
                                 entry->layouts[1], &keep, c, entry->layouts[2], c,
                                 entry->layouts[2], &entry->plan.algo, stream->workspace,
                                 WORKSPACE_SIZE, stream->queue) != CUBLAS_STATUS_SUCCESS;
}

/* Tensor cores read a matrix well as it lies. */
static const packed_matrix *pack(compute_stream *, const number *b, int, int) {
    return b;
}

/* In tiles of one shape, so that one algorithm serves every row. */
static void multiply_packed(compute_stream *stream, const product *shape, const number *a,
                            const packed_matrix *b, void *c) {
    int rows = shape->m < OPS_ALIGNMENT ? shape->m : OPS_ALIGNMENT;
    product tile = {rows, shape->n, shape->k, false, true, shape->output};
    size_t c_row = (shape->output == TO_NUMBERS ? sizeof(element) : sizeof(float)) * shape->n;
    for (size_t row = 0; row < (size_t)shape->m; row += OPS_ALIGNMENT)
        multiply(stream, &tile, (const element *)a + row * shape->k, b, (char *)c + row * c_row);
}

void release_products(compute_stream *stream) {
    const prepared *entries = (const prepared *)stream->products.data;
    for (size_t i = 0; i < stream->products.size / sizeof *entries; i++) {
        if (entries[i].operation)
            cublasLtMatmulDescDestroy(entries[i].operation);
        for (int k = 0; k < OPERANDS && entries[i].layouts[k]; k++)
            cublasLtMatrixLayoutDestroy(entries[i].layouts[k]);
    }
    if (stream->blas)
        cublasLtDestroy(stream->blas);
    buffer_release(&stream->products);
}

void add_products(compute_ops *ops) {
    ops->multiply = multiply;
    ops->pack = pack;
    ops->multiply_packed = multiply_packed;
}
