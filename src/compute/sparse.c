#include "compute/sparse.h"

#include "base/random.h"

void sparse_links_choose(block_links *links, int count, int window) {
    for (int block = 0; block < count; block++) {
        block_links *own = &links[block];
        int choices = window_start(&(sparsity){window}, block) - 1;
        random_stream random = random_start(0, block);
        own->last_picker = -1;
        for (int i = 0; i < RANDOM_BLOCKS; i++) {
            own->picks[i] = own->earlier_pickers[i] = -1;
            for (bool taken = i < choices; taken;) {
                own->picks[i] = 1 + random_below(&random, choices);
                taken = false;
                for (int k = 0; k < i; k++)
                    taken |= own->picks[k] == own->picks[i];
            }
            if (own->picks[i] >= 0) {
                own->earlier_pickers[i] = links[own->picks[i]].last_picker;
                links[own->picks[i]].last_picker = block * RANDOM_BLOCKS + i;
            }
        }
    }
}
