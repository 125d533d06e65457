/* A course teaches one of a model's networks: it makes a batch from a key, and runs it. */
#pragma once

#include "model/model.h"
#include "train/conventions.h"
#include "train/optimiser.h"
#include "train/tuning.h"

typedef struct {
    const fontogen_model *model;
    const training_set *set;
    split side; /* a validation batch is never augmented, and leaves no gradient */
    random_stream random;
    /* For the prior; either may be empty. */
    const conventions *conventions;
    const repertory *repertory;
    int rows; /* the course's batch_rows, unless it finds fewer */
} lesson;

typedef struct {
    int batch_rows;
    size_t desk_size; /* of a worker's private, zeroed memory */
    void (*prepare)(void *desk, const pass *on, const fontogen_model *model);
    /* Returns the batch's loss, or NaN if memory ran out. */
    float (*run)(void *desk, const pass *on, lesson *today);
    const adam_rules *only_adam; /* see optimiser_step */
} course;

extern const course PRIOR_COURSE, CRITIC_COURSE, OUTLINE_COURSE, CLASSIC_COURSE;

/* The outline course's batch for a lesson. */
void outline_batch_make(outline_batch *batch, face *scratch, lesson *today);
