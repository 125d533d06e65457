#include "compute/mpi/collective.h"

#include <limits.h>
#include <mpi.h>

static int start(int *rank) {
    int started, finished, level, size = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&finished);
    if (finished ||
        (!started && MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level) != MPI_SUCCESS))
        return 0;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    return size;
}

static void stop(void) {
    MPI_Finalize();
}

static bool sum(float *values, size_t count) {
    return count <= INT_MAX && MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_FLOAT, MPI_SUM,
                                             MPI_COMM_WORLD) == MPI_SUCCESS;
}

const collective fontogen_mpi = {start, stop, sum};
