/* Reducing people's phrasing to the words that models know. */
#pragma once

#include "base/buffer.h"

enum { WORD_SIZE = 48 };

/* Appends each word of UTF-8 text between spaces, as in " semibold sans no-ornament ". Letter case,
 * accents, plurals and the ways of spelling a compound make no difference. */
void words_normalise(const char *text, buffer *words);

/* Takes the next word off normalised text; false at its end. */
bool words_next(const char **words, char word[WORD_SIZE]);

/* Whether normalised text holds any of `phrases`, which are normalised and separated by |. */
bool words_contain(const char *words, const char *phrases);
/* Whether one normalised word is itself one of the phrases. */
bool word_among(const char *word, const char *phrases);
