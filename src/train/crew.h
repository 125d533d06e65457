/* The workers that train one network. Each has a stream and a gradient of its own and takes whole
 * batches, so threads meet only three times a step. */
#pragma once

#include "train/course.h"
#include "train/optimiser.h"

typedef struct {
    pass on;
    void *desk;
    optimiser_scratch scratch;
    float loss;
    int64_t rows; /* that it has trained on */
} worker;

typedef struct {
    const course *taught;
    lesson pattern; /* its `random` keys the batches */
    float dropout;
    process_group group;
    int worker_count;
    optimiser learner;
    worker *workers;
} crew;

/* The caller sets the members before `learner`, and zeroes the rest. */
bool crew_start(crew *team, const compute_ops *ops, const parameters *layout,
                fontogen_error *error);
void crew_release(crew *team);
bool crew_finish(const crew *team, fontogen_error *error);

/* Runs batches [first, first + count) of a split and returns their mean loss. The group shares them
 * out. */
float crew_run(crew *team, split side, int64_t first, int count);

/* The rows that the group has trained on, judging by this process. */
double crew_rows(const crew *team);

/* The sum of a value over the group. */
float crew_sum(const crew *team, float value);

/* Applies the gradients of the last `batches` training batches. */
void crew_update(crew *team, int step, float rate, int batches, float clip);
