/* The text encoder: from normalised words to the bags that steer the prior. A word of the
 * vocabulary has a row of its own. Any other word of the lexicon borrows the rows of the
 * vocabulary's words that are nearest to it in meaning. */
#pragma once

#include "model/prior.h"

enum { STAND_INS = 5 };

typedef struct {
    /* The prompt, each time with other stand-ins for its borrowing words; once if it has none. */
    int versions;
    word_bag bags[STAND_INS];
    word_bag denied; /* what it says that the font is not */
    float emphasis;  /* above 0 for "very", below for "slightly" */
    int understood;  /* words */
} reading;

/* Words that count for nothing are appended to `ignored`, which may be NULL. */
reading read_words(const fontogen_model *model, const char *words, buffer *ignored);
