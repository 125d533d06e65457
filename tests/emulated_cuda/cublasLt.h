/* See cuda_runtime.h. Matrices are column-major, as in the real library. */
#pragma once

#include "cuda_runtime.h"

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_INVALID_VALUE };
enum cudaDataType { CUDA_R_16BF, CUDA_R_32F };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
enum cublasLtMatmulDescAttributes_t { CUBLASLT_MATMUL_DESC_TRANSA, CUBLASLT_MATMUL_DESC_TRANSB };
enum cublasLtMatmulPreferenceAttributes_t {
    CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES,
};
enum { CUBLAS_COMPUTE_32F };

/* One struct stands for every kind of handle. */
struct blas_object {
    cudaDataType type;
    int rows, columns, leading;
    cublasOperation_t operations[2];
};
typedef blas_object *cublasLtHandle_t, *cublasLtMatmulDesc_t, *cublasLtMatrixLayout_t,
    *cublasLtMatmulPreference_t;

struct cublasLtMatmulHeuristicResult_t {
    int algo;
};

inline cublasStatus_t cublasLtMatrixLayoutCreate(blas_object **made, cudaDataType type = CUDA_R_32F,
                                                 int rows = 0, int columns = 0, int leading = 0) {
    *made = new blas_object{type, rows, columns, leading, {}};
    return CUBLAS_STATUS_SUCCESS;
}
#define cublasLtCreate cublasLtMatrixLayoutCreate
#define cublasLtMatmulPreferenceCreate cublasLtMatrixLayoutCreate
#define cublasLtMatmulDescCreate(made, compute, scale) cublasLtMatrixLayoutCreate(made)

inline void cublasLtDestroy(blas_object *object) {
    delete object;
}
#define cublasLtMatmulDescDestroy cublasLtDestroy
#define cublasLtMatrixLayoutDestroy cublasLtDestroy
#define cublasLtMatmulPreferenceDestroy cublasLtDestroy

inline cublasStatus_t cublasLtMatmulDescSetAttribute(blas_object *operation, int which,
                                                     const void *value, size_t size) {
    memcpy(&operation->operations[which], value, size);
    return CUBLAS_STATUS_SUCCESS;
}

template <typename... Ignored> void cublasLtMatmulPreferenceSetAttribute(Ignored...) {
}

inline void cublasLtMatmulAlgoGetHeuristic(void *, void *, void *, void *, void *, void *, void *,
                                           int, void *, int *found) {
    *found = 1;
}

cublasStatus_t cublasLtMatmul(blas_object *handle, blas_object *operation, const float *alpha,
                              const void *a, blas_object *a_layout, const void *b,
                              blas_object *b_layout, const float *beta, const void *c,
                              blas_object *c_layout, void *d, blas_object *d_layout,
                              const int *algorithm, void *workspace, size_t workspace_size,
                              cudaStream_t stream);
