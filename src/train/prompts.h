/* The many ways in which a person might ask for a training face. */
#pragma once

#include "train/training_set.h"

/* Appends normalised words: its category, some keywords, a description or nothing, and mostly also
 * words for its measured weight, width and slant. A `lone` face has few relatives, so its family's
 * description implies those. */
void prompt_invent(const json_t *family, const style *described, bool lone, random_stream *random,
                   buffer *words);

/* Likewise, with some of a convention's phrases. */
void prompt_by_convention(const json_t *phrases, const json_t *family, const style *described,
                          random_stream *random, buffer *words);

bool vocabulary_add(json_t *vocabulary, const char *word);
/* Adds the training faces' commoner words to a model's vocabulary. False if memory ran out. */
bool vocabulary_extend(json_t *vocabulary, const training_set *set);
