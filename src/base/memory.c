#include "base/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

void *allocate_large(size_t size) {
    size += -size % HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, size);
#ifdef MADV_HUGEPAGE
    if (block)
        madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void release_large(void *block, size_t size) {
    if (block)
        madvise(block, size, MADV_DONTNEED);
    free(block);
}
