/* Finding a model's norms in a training set. */
#pragma once

#include "model/norms.h"
#include "train/training_set.h"

/* They stay unknown if the set has too few faces with every letter and figure. */
bool fit_norms(norms *found, const training_set *set, fontogen_error *error);
