/* Words that mean a measurement: weight, width, slant, fixed pitch, spacing and x-height. Training
 * takes them from the face itself, since names and captions often disagree with it, and generating
 * holds a style to them. */
#pragma once

#include "font/measure.h"

typedef struct {
    measure which;
    float low, high;
} measure_range;

typedef struct {
    measure_range range; /* where the words hold */
    float chance;        /* that a person who wants such a face says one of them */
    const char *words;   /* normalised; the likelier ones are repeated */
} measured_words;

enum { MEASURED_WORD_COUNT = 25 };
extern const measured_words MEASURED_WORDS[MEASURED_WORD_COUNT];

/* What a normalised word, or its denial, asks for; false if it means no measurement. One word can
 * span several ranges, as "heavy" does. */
bool measured_range(const char *word, measure_range *range);

static inline bool is_measured_word(const char *word) {
    return measured_range(word, &(measure_range){0});
}

static inline bool range_holds(measure_range range, const float measures[MEASURE_COUNT]) {
    return measures[range.which] >= range.low && measures[range.which] < range.high;
}

/* The range without its margins, so that what is drawn to it still measures inside. */
measure_range range_inside(measure_range range);

/* Moves a measurement into the range, and with it those that go with it. */
void range_impose(measure_range range, float measures[MEASURE_COUNT]);
