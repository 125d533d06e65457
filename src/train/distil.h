/* Distilling what BERT said of a dataset's words into the small lexicon that a model carries. */
#pragma once

#include "train/dataset.h"

/* Keeps the directions along which the dataset's captions differ most, and drops words that say no
 * more than their stems, unless `vocabulary` has them. False if memory ran out. */
bool distil_lexicon(const dataset *data, const json_t *vocabulary, lexicon *distilled);
