/* Choosing among the builds of kernels/ by what the processor can do. */
#include "compute/device.h"

#include <dnnl.h>

const compute_ops *ops_portable(void), *ops_avx2(void), *ops_avx512(void), *ops_avx512_bf16(void);

const compute_ops *cpu_ops(int rank) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    /* oneDNN has the last word on bf16, since ONEDNN_MAX_CPU_ISA can hold it back. */
    bool bf16 = avx512 && __builtin_cpu_supports("avx512bf16") &&
                (dnnl_get_effective_cpu_isa() & dnnl_cpu_isa_avx512_core_bf16) ==
                    dnnl_cpu_isa_avx512_core_bf16;
    if (bf16 && rank-- == 0)
        return ops_avx512_bf16();
    if (avx512 && rank-- == 0)
        return ops_avx512();
    if (avx2 && rank-- == 0)
        return ops_avx2();
#endif
    return rank == 0 ? ops_portable() : NULL;
}
