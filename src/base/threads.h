/* How many threads a call uses. */
#pragma once

#include "base/error.h"

#include <omp.h>

static inline bool threads_check(int requested, fontogen_error *error) {
    return check_range("threads", requested, 0, FONTOGEN_MAX_THREADS, error);
}

/* 0 asks for every core. */
static inline int threads_for(int requested, int jobs) {
    int threads = requested ? requested : omp_get_max_threads();
    return threads < jobs ? threads : jobs > 0 ? jobs : 1;
}
