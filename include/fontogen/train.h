/* Building datasets, and training models on them. */
#pragma once

#include "base.h"

typedef struct {
    int threads;
    void (*skipped)(const char *path, const char *reason, void *user);
    fontogen_progress progress;
    void *user;
    /* A folder that holds a BERT model, to embed words and captions with; may be NULL. A model
     * trained on such a dataset understands words that no caption has. */
    const char *bert;
    const char *words; /* with `bert`: a text file of more lowercase words to embed; may be NULL */
    /* "segment" (or NULL), or "classic" for the article's model, which needs `bert`. */
    const char *recipe;
} fontogen_dataset_options;

typedef struct {
    size_t families, faces, validation_faces, test_faces, glyphs, skipped;
} fontogen_dataset_summary;

/* Builds a dataset file from a folder of fonts. `options` and `summary` may be NULL. */
bool fontogen_build_dataset(const char *folder, const char *output,
                            const fontogen_dataset_options *options,
                            fontogen_dataset_summary *summary, fontogen_error *error);

typedef struct {
    const char *stage; /* "prior", "critic" or "outlines" */
    int step, steps;
    double loss;
    double validation_loss; /* NaN at a step without validation */
    double rows_per_second; /* positions, for the outlines */
    double seconds_left;    /* in this stage */
} fontogen_train_status;

typedef struct {
    const char *from; /* a model file or "builtin" to train on from; NULL starts afresh */
    int width, depth; /* of a fresh outline model */
    int steps, prior_steps, critic_steps; /* 0 leaves that network as it is */
    int accumulation;                     /* batches of 1,024 positions a step, in each process */
    int warmup;                           /* steps */
    double learning_rate;                 /* a factor on the tuned rates */
    double clip;                          /* the largest gradient norm */
    double dropout;
    int checkpoint_every; /* steps between validations and checkpoints */
    int patience;         /* stop after this many validations without a new best; 0 never stops */
    uint64_t seed;
    const char *device; /* "cpu" (or NULL) or "cuda" */
    bool restart;       /* ignore the checkpoint of an earlier run */
    int threads;
    /* Called after each step. Return false to write a checkpoint and stop. */
    bool (*report)(const fontogen_train_status *status, void *user);
    void *user;
    /* With `from`: stages, separated by commas, whose networks start afresh on its style basis. */
    const char *afresh;
    const char *recipe; /* "segment" (or NULL) or "classic", as the dataset was built */
} fontogen_train_options;

fontogen_train_options fontogen_default_train_options(void);
/* For a few minutes on from the built-in model, with a few fonts of your own. */
fontogen_train_options fontogen_default_tuning_options(void);
/* The article's model and its author's settings. A batch is one font, and there is no prior or
 * critic. */
fontogen_train_options fontogen_default_classic_options(void);

/* Writes the model to `output`, and beside it OUTPUT.loss.csv, OUTPUT.loss.svg and, until it has
 * finished, OUTPUT.checkpoint, from which the same call resumes. Processes started together by
 * mpirun, srun or torchrun train one model; the first writes the files and calls `report`. */
bool fontogen_train(const char *dataset_path, const char *output,
                    const fontogen_train_options *options, fontogen_error *error);
