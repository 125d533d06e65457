/* See cuda_runtime.h. This only lets the code compile: joining always fails. */
#pragma once

enum ncclResult_t { ncclSuccess, ncclInvalidUsage };
enum { ncclFloat, ncclSum };
typedef void *ncclComm_t;
struct ncclUniqueId {
    char bytes[128];
};

template <typename... Ignored> ncclResult_t nccl_unavailable(Ignored...) {
    return ncclInvalidUsage;
}
#define ncclGetUniqueId nccl_unavailable
#define ncclCommInitRank nccl_unavailable
#define ncclCommDestroy nccl_unavailable
#define ncclAllReduce nccl_unavailable
#define ncclGetErrorString(status) "it is not emulated"
