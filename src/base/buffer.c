#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *buffer_extend(buffer *bytes, size_t size) {
    bytes->failed |= size > SIZE_MAX / 4 - bytes->size;
    if (bytes->failed)
        return NULL;
    size_t needed = bytes->size + size + 1;
    if (!bytes->data || needed > bytes->capacity) {
        size_t capacity = needed + bytes->size / 2 + 64;
        uint8_t *grown = realloc(bytes->data, capacity);
        if (!grown) {
            bytes->failed = true;
            return NULL;
        }
        bytes->data = grown;
        bytes->capacity = capacity;
    }
    uint8_t *added = bytes->data + bytes->size;
    bytes->size += size;
    return memset(added, 0, size + 1);
}

void buffer_append(buffer *bytes, const void *data, size_t size) {
    void *added = buffer_extend(bytes, size);
    if (added && size)
        memcpy(added, data, size);
}

void buffer_print(buffer *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *added = buffer_extend(bytes, size);
    if (!added)
        return;
    va_start(arguments, format);
    vsnprintf(added, size + 1, format, arguments);
    va_end(arguments);
}

void buffer_release(buffer *bytes) {
    free(bytes->data);
    *bytes = (buffer){0};
}
