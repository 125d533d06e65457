/* Asking a BERT model what a dataset's captions, and the common words of the language, mean. */
#pragma once

#include "text/bert.h"
#include "train/dataset.h"

/* Fills in the dataset's two lexicons. The words are the model's own whole words, those of the
 * training captions, and those of `word_list`. */
bool embed_dataset(dataset *data, const bert *encoder, const char *word_list, int threads,
                   fontogen_error *error);
