/* Words that mean a measurement: weight, width, slant and fixed pitch. Training takes them from the
 * face itself, since names and captions often disagree with it, and generating holds a style to
 * them. */
#pragma once

#include "font/measure.h"

typedef struct {
    measure which;
    float low, high;   /* where the words hold */
    float chance;      /* that a person who wants such a face says one of them */
    const char *words; /* normalised; the likelier ones are repeated */
} measured_words;

enum { MEASURED_WORD_COUNT = 16 };
extern const measured_words MEASURED_WORDS[MEASURED_WORD_COUNT];

bool is_measured_word(const char *word);
