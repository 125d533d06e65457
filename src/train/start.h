/* The model that a run starts from: a fresh one, or a stored one that takes on the new data. */
#pragma once

#include "model/model.h"
#include "train/training_set.h"

model_shape fresh_shape(const fontogen_train_options *options, int words);
fontogen_model *starting_model(const training_set *set, const fontogen_train_options *options,
                               fontogen_error *error);
