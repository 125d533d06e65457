/* An outline as an elastic body: wishes are made about how its edges move, and its nodes go where
 * they meet them best. Lines stay lines and handles keep their directions, so
 * the outline before and after can be interpolated. */
#pragma once

#include "base/least_squares.h"
#include "outline/survey.h"

typedef struct {
    outline *shape;
    bool supple;
    buffer wishes;
} elastic;

/* Starts with the wishes that keep an outline's character: that the nodes move about as `expected`,
 * that lines keep their directions and stay in line, that no segment collapses, and that
 * edges do not meet. The curves of a `supple` outline readily change their tension. */
elastic elastic_start(outline *shape, const point *expected, bool supple);

/* Weights are about 1 for each unit of edge that a wish concerns; FIRM is for what must be. */
#define FIRM 1e5f

/* That `first` moves further than `second` in a direction, by `amount` or at least by that.
 * `second` may be NOWHERE, which stands still. */
void elastic_wish(elastic *body, place first, place second, point direction, float amount,
                  float weight, bool at_least);

static inline place at_node(int index) {
    return (place){index, index, 0};
}

/* Moves the nodes and releases the body. False, with no change, without memory. */
bool elastic_settle(elastic *body);
