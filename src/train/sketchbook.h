/* The outline model's own failures, for the critic to learn from: glyphs drawn carelessly in the
 * styles of training faces, which came out unlike the designer's. */
#pragma once

#include "model/model.h"
#include "train/training_set.h"

/* Fills set->failures from about `attempts` drawings, with a model that is not yet placed, and
 * places it. The book is the same on any number of threads. */
bool sketchbook_fill(training_set *set, fontogen_model *model, const compute_ops *ops, int attempts,
                     int threads, fontogen_error *error);
