/* Fine-tuning: training a model on from a few fonts. Those alone would wipe out what the prior
 * knows, so it also rehearses its own former answers. */
#pragma once

#include "model/prior.h"
#include "train/training_set.h"

enum { MOST_TUNING_FACES = 300 }; /* more than this stand as a corpus of their own */

/* A prompt and the style that it is to go on giving. */
typedef struct {
    word_bag bag;
    style look;
    bool adopted; /* the former answer was of a kind with a new face, which has taken its place */
} rehearsal;

typedef struct {
    int count;
    rehearsal *all;
} repertory;

bool is_tuning(const training_set *set, const fontogen_train_options *options);

/* Moves the validation faces to the training split: of a few fonts, none can be spared. */
void stop_validating(training_set *set);

/* See HOUSE_WORD. False if memory ran out. */
bool add_house_words(json_t *vocabulary, const training_set *set);

/* Asks the stored model for its answers. It also gives each face whose words name no kind the
 * traits of the answers that it is most like. `vocabulary` is that of the model in training. */
bool repertory_recall(repertory *recalled, training_set *set, const json_t *vocabulary,
                      const fontogen_train_options *options, const compute_ops *ops,
                      fontogen_error *error);
