/* Growing bytes. A failed allocation sticks, so a writer checks once, at its end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *data; /* always followed by a NUL, once anything was added */
    size_t size, capacity;
    bool failed;
} buffer;

/* Appends `size` zeros and returns them, or NULL. */
void *buffer_extend(buffer *bytes, size_t size);
void buffer_append(buffer *bytes, const void *data, size_t size);
void buffer_print(buffer *bytes, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_release(buffer *bytes);

static inline const char *buffer_text(const buffer *bytes) {
    return bytes->data ? (const char *)bytes->data : "";
}
