/* Large blocks of memory. */
#pragma once

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* Like malloc, but on huge pages where the system has them, which spares most page faults and
 * address translations. The size is rounded up to whole pages. */
void *allocate_large(size_t size);

/* Like free, which also works, but hands the pages back even where the heap would keep them. */
void release_large(void *block, size_t size);
