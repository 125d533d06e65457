/* The four measurements of a face that geometry can set, and setting them. */
#pragma once

#include "font/reshape.h"

/* In the face's units. */
typedef struct {
    float stem;     /* of H */
    float contrast; /* the share by which the level strokes of O and C are thinner than that */
    float width;    /* the mean of O's, and of H's without its serifs */
    float x_height;
} proportions;

#define ANY_PROPORTIONS ((proportions){NAN, NAN, NAN, NAN})

proportions proportions_of(const float measures[MEASURE_COUNT]);
/* Also changes the measures that go with them. */
void measures_set_proportions(float measures[MEASURE_COUNT], proportions wanted);

reshaping factors_between(proportions from, proportions to);

/* The width of a face that is neither condensed nor extended. */
float normal_width(float stem);

/* Fills in what is NaN in `asked` as a designer would on the way from `own`, and gives up what
 * would close a counter or break a stroke. */
proportions proportions_settle(proportions own, proportions asked);

/* Reshapes a face that has H, O and C until it measures as asked; its plan follows. False without
 * memory. */
bool face_set_proportions(face *changed, finish_plan *plan, proportions asked, int threads);
/* The same by given factors, with no measuring. */
bool face_reshape(face *changed, finish_plan *plan, reshaping by, int threads);
