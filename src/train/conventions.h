/* Conventions: the kinds of type that go with a use, a period or a mood. Captions say of each
 * family what it might be for, but few families name any one use. A convention lends its words to
 * every training face that fits its style. */
#pragma once

#include "train/training_set.h"

typedef struct {
    const json_t *phrases;
    buffer conditions;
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

/* There must be a convention. */
const convention *conventions_pick(const conventions *matched, random_stream *random);
/* Returns a face that fits or nearly does, and gives its style moved the rest of the way. */
int convention_pick_face(const convention *chosen, const training_set *set, random_stream *random,
                         style *look);
