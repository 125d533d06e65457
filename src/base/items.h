/* A buffer as an array of some type. */
#pragma once

#include "base/buffer.h"

#include <stdlib.h>

#define ITEM_COUNT(type, items) ((int)((items)->size / sizeof(type)))

/* The buffer must not grow inside the loop. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declarator cannot be in parentheses
#define FOR_EACH(type, item, items)                                                                \
    for (type *item = (type *)(items)->data;                                                       \
         item && (const uint8_t *)item < (items)->data + (items)->size; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define APPEND_ITEM(type, items, ...) buffer_append(items, &(type){__VA_ARGS__}, sizeof(type))

static inline void sort_items(buffer *items, size_t item_size,
                              int (*compare)(const void *, const void *)) {
    if (items->size)
        qsort(items->data, items->size / item_size, item_size, compare);
}
