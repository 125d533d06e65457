/* Conventions: the kinds of type that go with a use, a period or a mood. Captions say of each
 * family what it might be for, but few families name any one use. A convention lends its words to
 * every training face that fits its style. */
#pragma once

#include "train/training_set.h"

typedef struct {
    const json_t *phrases;
    buffer faces, weights; /* int and float, of those that fit */
} convention;

typedef struct {
    int count;
    convention *all;
    float *weights;
} conventions;

/* Leaves out a convention that no face fits. False if memory ran out. */
bool conventions_match(conventions *matched, const training_set *set);
void conventions_release(conventions *matched);

/* Returns a face, and the phrases for it. There must be a convention. */
int conventions_pick(const conventions *matched, random_stream *random, const json_t **phrases);
