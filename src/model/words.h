/* Reducing people's phrasing to the words that models know. */
#pragma once

#include "base/buffer.h"

enum { WORD_SIZE = 48 };

/* Appends the words of UTF-8 text between spaces, without case, accents or plurals, and a "," for
 * each mark that ends a clause. Splitting the result again changes nothing. */
void words_split(const char *text, buffer *words);

/* Appends the words that matter, as in " semibold sans no-ornament ". The ways of spelling a
 * compound make no difference. "Very" and "slightly" merge with a measured word, and otherwise
 * stay. */
void words_normalise(const char *text, buffer *words);

/* What a normalised word denies, as "ornament" for "no-ornament"; NULL if it is no denial. */
const char *word_denied(const char *word);
/* Whether normalising gives a split word a part of its own: a filler, a negation or a degree. */
bool is_function_word(const char *word);

/* Takes the next word off split or normalised text; false at its end. */
bool words_next(const char **words, char word[WORD_SIZE]);

/* Whether normalised text holds any of `phrases`, which are normalised and separated by |. */
bool words_contain(const char *words, const char *phrases);
/* How much of the text the first such phrase takes up, if the text begins with one; else 0. */
size_t words_begin_with(const char *words, const char *phrases);
/* Whether one normalised word is itself one of the phrases. */
bool word_among(const char *word, const char *phrases);
