/* Training on several GPUs through NCCL, one process each. The first process leaves NCCL's address
 * in a file, which works the same under every launcher. */
#include "compute/cuda/stream.cuh"

extern "C" {
#include "base/file.h"
}

#include <nccl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120, POLL_MICROSECONDS = 50000 };

static ncclComm_t communicator; /* a process is in one group at most */

static bool publish_address(const char *path, ncclUniqueId *address, fontogen_error *error) {
    ncclResult_t status = ncclGetUniqueId(address);
    buffer bytes = {(uint8_t *)address, sizeof *address, 0, false};
    return status == ncclSuccess ? file_write(path, &bytes, error)
                                 : fail(error, FONTOGEN_NO_DEVICE, "NCCL cannot start: %s",
                                        ncclGetErrorString(status));
}

/* An old file is what a run left behind when it was killed while joining. */
static bool await_address(const char *path, ncclUniqueId *address, fontogen_error *error) {
    for (time_t began = time(NULL); time(NULL) < began + PATIENCE_SECONDS;
         usleep(POLL_MICROSECONDS)) {
        struct stat status;
        buffer bytes = {};
        bool found = stat(path, &status) == 0 && status.st_mtime > began - PATIENCE_SECONDS &&
                     file_read(path, sizeof *address, &bytes, NULL) &&
                     bytes.size == sizeof *address;
        if (found)
            memcpy(address, bytes.data, sizeof *address);
        buffer_release(&bytes);
        if (found)
            return true;
    }
    return fail(error, FONTOGEN_NO_DEVICE, "the first process never wrote its address: %s", path);
}

static bool join(const process_group *group, fontogen_error *error) {
    char path[PATH_SIZE];
    ncclUniqueId address;
    int visible = 0;
    cudaGetDeviceCount(&visible);
    chosen_gpu = visible > 1 ? group->local_rank : 0; /* srun can give each process just its own */
    cudaError_t chosen = cudaSetDevice(chosen_gpu);
    if (chosen != cudaSuccess)
        return fail(error, FONTOGEN_NO_DEVICE, "each process needs a GPU of its own: %s",
                    cudaGetErrorString(chosen));
    if (!path_format(path, error, "%s.nccl", group->rendezvous) ||
        !(group->rank ? await_address : publish_address)(path, &address, error))
        return false;
    ncclResult_t status = ncclCommInitRank(&communicator, group->size, address, group->rank);
    if (group->rank == 0)
        unlink(path);
    return status == ncclSuccess ||
           fail(error, FONTOGEN_NO_DEVICE, "NCCL cannot join the processes: %s",
                ncclGetErrorString(status));
}

static void leave(void) {
    ncclCommDestroy(communicator);
}

static void all_reduce(compute_stream *stream, float *x, size_t count) {
    if (stream_ready(stream))
        stream->failed |= ncclAllReduce(x, x, count, ncclFloat, ncclSum, communicator,
                                        stream->queue) != ncclSuccess;
}

void add_group(compute_ops *ops) {
    ops->join = join;
    ops->leave = leave;
    ops->all_reduce = all_reduce;
}
