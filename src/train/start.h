/* The model that a run starts from: a fresh one, or a stored one that takes on the new data. */
#pragma once

#include "model/model.h"
#include "train/training_set.h"

model_shape fresh_shape(const fontogen_train_options *options, int words);
transformer_shape classic_shape(const fontogen_train_options *options);
/* Which networks the options start from random weights. */
bool fresh_networks(const fontogen_train_options *options, bool fresh[NETWORK_COUNT],
                    fontogen_error *error);
/* A model file, or "builtin". */
fontogen_model *stored_model(const char *from, fontogen_error *error);
/* Of the dataset's recipe. */
fontogen_model *starting_model(const training_set *set, const fontogen_train_options *options,
                               fontogen_error *error);
