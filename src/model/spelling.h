/* From the words that people type to those that a model has: stems, typing slips, and words run
 * together. */
#pragma once

#include "model/model.h"
#include "model/words.h"

/* Writes one of the stems from which an ending could have made the word, as "bake" for "baking".
 * `attempt` starts at 0; false when there are no more. */
bool word_stem(const char *word, int *attempt, char stem[WORD_SIZE]);

/* Appends the split words of UTF-8 text. One that the model lacks is replaced, if it can be. */
void spelling_correct(const fontogen_model *model, const char *text, buffer *corrected);
