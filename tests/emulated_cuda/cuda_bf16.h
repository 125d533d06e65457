/* See cuda_runtime.h. */
#pragma once

#include "base/numbers.h"

struct __nv_bfloat16 {
    bfloat bits;
};

inline float __bfloat162float(__nv_bfloat16 value) {
    return from_bfloat(value.bits);
}

inline __nv_bfloat16 __float2bfloat16(float value) {
    return {to_bfloat(value)};
}
