/* Finding a back end, and the other processes of a training run. */
#pragma once

#include "base/error.h"
#include "compute/ops.h"

/* The CPU back ends that this processor can run, fastest first; NULL past the last. The last is
 * portable and works in f32. */
const compute_ops *cpu_ops(int rank);

/* The fastest back end for "cpu" (or NULL) or "cuda". */
const compute_ops *device_ops(const char *device, fontogen_error *error);

/* A symbol of an optional part of Fontogen, which is a shared library beside the program or on the
 * loader's path. Keeping CUDA and MPI there spares other users their libraries and loading time. */
void *plugin_symbol(const char *plugin, const char *symbol, fontogen_error *error);

/* Reads the variables that mpirun, srun or torchrun set; without them the group is this process. */
bool process_group_find(process_group *group, fontogen_error *error);
