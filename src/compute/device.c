#include "compute/device.h"

#include "base/file.h"
#include "base/numbers.h"

#include <dlfcn.h>
#include <stdlib.h>

void *plugin_symbol(const char *plugin, const char *symbol, fontogen_error *error) {
    char name[PATH_SIZE];
    if (!path_format(name, error, "libfontogen_%s.so", plugin))
        return NULL;
    void *library = dlopen(name, RTLD_NOW | RTLD_GLOBAL); /* never closed */
    void *found = library ? dlsym(library, symbol) : NULL;
    if (!found)
        fail(error, FONTOGEN_NO_DEVICE, "this Fontogen has no usable %s support: %s", plugin,
             dlerror());
    return found;
}

const compute_ops *device_ops(const char *device, fontogen_error *error) {
    if (!device || strcmp(device, "cpu") == 0)
        return cpu_ops(0);
    if (strcmp(device, "cuda") != 0) {
        fail(error, FONTOGEN_BAD_ARGUMENT, "the device must be cpu or cuda, not \"%s\"", device);
        return NULL;
    }
    const compute_ops *(*open_cuda)(fontogen_error *) =
        plugin_symbol("cuda", "fontogen_cuda_ops", error);
    return open_cuda ? open_cuda(error) : NULL;
}

static int variable(const char *name) {
    const char *text = getenv(name);
    char *end;
    long value = text ? strtol(text, &end, 10) : -1;
    return text && *text && !*end && value < INT16_MAX ? (int)value : -1;
}

bool process_group_find(process_group *group, fontogen_error *error) {
    /* Innermost first, since the other launchers are often run inside srun. */
    static const struct {
        const char *rank, *size, *local_rank;
    } LAUNCHERS[] = {{"RANK", "WORLD_SIZE", "LOCAL_RANK"},
                     {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
                     {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
                     {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"}};
    *group = (process_group){.size = 1};
    for (int i = 0; i < COUNT_OF(LAUNCHERS); i++) {
        int rank = variable(LAUNCHERS[i].rank), size = variable(LAUNCHERS[i].size);
        if (size < 1)
            continue;
        int local_rank = variable(LAUNCHERS[i].local_rank);
        *group = (process_group){rank, size, local_rank < 0 ? rank : local_rank};
        return (rank >= 0 && rank < size) ||
               fail(error, FONTOGEN_BAD_ARGUMENT, "%s is %d, so %s must be set to less than that",
                    LAUNCHERS[i].size, size, LAUNCHERS[i].rank);
    }
    return true;
}
