#include "train/crew.h"

#include <omp.h>
#include <stdlib.h>

bool crew_start(crew *team, const compute_ops *ops, const parameters *layout,
                fontogen_error *error) {
    if (!(team->workers = calloc(team->worker_count, sizeof(worker))))
        return fail_memory(error);
    for (worker *w = team->workers; w < team->workers + team->worker_count; w++) {
        w->on = (pass){.ops = ops, .stream = ops->stream_create()};
        w->desk = calloc(1, team->taught->desk_size);
        if (!w->on.stream || !w->desk)
            return fail_memory(error);
        if (w == team->workers)
            optimiser_create(&team->learner, &w->on, layout);
        w->on.weights = team->learner.weights;
        w->on.gradients = pass_floats(&w->on, layout->size, 1);
        w->scratch = optimiser_scratch_create(&w->on, layout);
        team->taught->prepare(w->desk, &w->on, team->pattern.model);
    }
    return crew_finish(team, error);
}

void crew_release(crew *team) {
    for (int i = 0; team->workers && i < team->worker_count && team->workers[i].on.ops; i++) {
        team->workers[i].on.ops->stream_destroy(team->workers[i].on.stream);
        free(team->workers[i].desk);
    }
    free(team->workers);
    team->workers = NULL;
}

bool crew_finish(const crew *team, fontogen_error *error) {
    bool ok = true;
    for (const worker *w = team->workers; w < team->workers + team->worker_count; w++)
        ok &= w->on.ops->finish(w->on.stream);
    return ok || fail(error, FONTOGEN_OUT_OF_MEMORY, "the %s back end ran out of memory, or failed",
                      team->workers->on.ops->name);
}

float crew_sum(const crew *team, float value) {
    const worker *first = team->workers;
    if (team->group.size == 1)
        return value;
    first->on.ops->upload(first->on.stream, first->scratch.total, &value, sizeof value);
    first->on.ops->all_reduce(first->on.stream, first->scratch.total, 1);
    return pass_read(&first->on, first->scratch.total);
}

float crew_run(crew *team, split side, int64_t first, int count) {
    /* Validation batches are the same whatever the seed, so that runs can be compared. */
    uint64_t seed = side == SPLIT_TRAIN ? team->pattern.random.state : 0;
#pragma omp parallel for num_threads(team->worker_count)
    for (int i = 0; i < team->worker_count; i++) {
        worker *w = &team->workers[i];
        w->loss = 0;
        for (int b = team->group.rank * team->worker_count + i; b < count;
             b += team->group.size * team->worker_count) {
            lesson today = team->pattern;
            today.side = side;
            today.rows = team->taught->batch_rows;
            today.random = random_start(seed, first + b);
            w->on.dropout = side == SPLIT_TRAIN ? team->dropout : 0;
            w->on.dropout_key = random_bits(&today.random);
            w->loss += team->taught->run(w->desk, &w->on, &today);
            w->rows += side == SPLIT_TRAIN ? today.rows : 0;
        }
    }
    float loss = 0;
    for (int i = 0; i < team->worker_count; i++)
        loss += team->workers[i].loss;
    return crew_sum(team, loss) / (float)count;
}

double crew_rows(const crew *team) {
    double rows = 0;
    for (int i = 0; i < team->worker_count; i++)
        rows += (double)team->workers[i].rows;
    return rows * team->group.size;
}

/* Moves a tensor's gradients into the first worker's. */
static void gather_gradient(const crew *team, const worker *by, const tensor *of) {
    float *sum = team->workers[0].on.gradients + of->offset;
    for (int i = 1; i < team->worker_count; i++) {
        float *part = team->workers[i].on.gradients + of->offset;
        by->on.ops->blend(by->on.stream, sum, 1, part, 1, tensor_size(of));
        by->on.ops->clear(by->on.stream, part, tensor_size(of) * sizeof *part);
    }
}

/* Leaves the whole group's gradient with the first worker, and returns its length. */
static float total_gradient(const crew *team) {
    const parameters *layout = team->learner.layout;
#pragma omp parallel for schedule(dynamic) num_threads(team->worker_count)
    for (int t = 0; t < layout->count; t++)
        gather_gradient(team, &team->workers[omp_get_thread_num()], &layout->tensors[t]);
    crew_finish(team, NULL);
    const pass *on = &team->workers[0].on;
    float *squares = team->workers[0].scratch.total;
    if (team->group.size > 1)
        on->ops->all_reduce(on->stream, on->gradients, layout->size);
    on->ops->clear(on->stream, squares, sizeof *squares);
    on->ops->add_squares(on->stream, squares, on->gradients, layout->size);
    return sqrtf(pass_read(on, squares));
}

void crew_update(crew *team, int step, float rate, int batches, float clip) {
    optimiser_step plan = {step, rate, 1 / greater((float)batches, total_gradient(team) / clip),
                           team->taught->only_adam};
    /* Backwards, so that the costly matrices come before the cheap tables that fill the gaps. */
#pragma omp parallel for schedule(dynamic) num_threads(team->worker_count)
    for (int t = team->learner.layout->count - 1; t >= 0; t--) {
        const worker *w = &team->workers[omp_get_thread_num()];
        optimiser_update(&team->learner, &w->on, &w->scratch, t, team->workers[0].on.gradients,
                         &plan);
    }
    crew_finish(team, NULL);
}
