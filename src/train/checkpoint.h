/* A checkpoint: a model file that also holds the optimiser's state and how far the run has come. */
#pragma once

#include "model/model.h"
#include "train/crew.h"

typedef struct {
    int stage; /* the network being trained */
    int step;  /* steps done in it */
    json_int_t batches;
    double best_validation;
    int stale;        /* validations since the best */
    json_t *identity; /* what a resumed run must agree on */
    json_t *log;      /* see loss_log.h */
} run_progress;

typedef struct {
    buffer bytes;
    tensor_file file;
} checkpoint;

/* Copies the crew's master weights into the model. */
bool model_take_weights(fontogen_model *model, network which, const crew *team,
                        fontogen_error *error);

bool checkpoint_write(const char *path, const fontogen_model *model, const run_progress *progress,
                      const crew *team, fontogen_error *error);

/* `progress` arrives with this run's identity. Keep `saved` until the optimiser is restored. */
fontogen_model *checkpoint_open(checkpoint *saved, const char *path, run_progress *progress,
                                fontogen_error *error);
bool checkpoint_restore(const checkpoint *saved, const crew *team, fontogen_error *error);
void checkpoint_close(checkpoint *saved);
