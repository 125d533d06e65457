/* What the MPI plug-in offers the CPU back ends, under the name fontogen_mpi. */
#pragma once

#include "compute/ops.h"

typedef struct {
    /* The number of processes that MPI found, and this one's rank. */
    int (*start)(int *rank);
    void (*stop)(void);
    bool (*sum)(float *values, size_t count);
} collective;
