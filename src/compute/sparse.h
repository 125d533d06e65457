/* Which keys a query sees under block-sparse attention, for every back end. */
#pragma once

#include "compute/formulas.h"

enum { MOST_SPANS = 2 + RANDOM_BLOCKS };

typedef struct {
    int first, count;
} key_span;

/* The first block of a block's window. */
static inline ON_DEVICE int window_start(const sparsity *pattern, int own) {
    return own < pattern->window ? 0 : own + 1 - pattern->window;
}

/* Fills in the spans of keys for the row at `index`, and returns their number. None overlap, and
 * all are whole blocks but the last, which ends with the row itself. A pattern without a window
 * gives the one span of all rows so far. */
static inline ON_DEVICE int sparse_spans(const sparsity *pattern, int index,
                                         key_span spans[MOST_SPANS]) {
    int own = index / SPARSE_BLOCK, count = 0;
    int near = pattern->window ? window_start(pattern, own) * SPARSE_BLOCK : 0;
    for (int i = -1; near && i < RANDOM_BLOCKS; i++) {
        int far = i < 0 ? 0 : pattern->links[own].picks[i];
        spans[count].first = far * SPARSE_BLOCK;
        spans[count].count = SPARSE_BLOCK;
        count += far >= 0;
    }
    spans[count].first = near;
    spans[count].count = index + 1 - near;
    return count + 1;
}

/* Picks each block's random blocks from those between the first and its window, and chains the
 * picks. A block's picks do not depend on `count`. On the host. */
void sparse_links_choose(block_links *links, int count, int window);
