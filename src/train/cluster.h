/* Finding a model's letterforms in a training set. */
#pragma once

#include "model/letterforms.h"
#include "train/training_set.h"

bool cluster_letterforms(letterforms *found, const training_set *set, fontogen_error *error);
