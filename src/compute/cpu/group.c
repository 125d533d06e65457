/* Training in several CPU processes, through the MPI plug-in. */
#include "compute/cpu/stream.h"

#include "compute/device.h"
#include "compute/mpi/collective.h"

static const collective *mpi; /* a process is in one group at most */

bool cpu_join(const process_group *group, fontogen_error *error) {
    int rank = -1;
    return (mpi = plugin_symbol("mpi", "fontogen_mpi", error)) &&
           ((mpi->start(&rank) == group->size && rank == group->rank) ||
            fail(error, FONTOGEN_NO_DEVICE,
                 "MPI does not find %d processes; on the CPU, start them with mpirun or srun",
                 group->size));
}

void cpu_leave(void) {
    mpi->stop();
}

void cpu_all_reduce(compute_stream *stream, float *x, size_t count) {
    stream->failed |= !mpi->sum(x, count);
}
