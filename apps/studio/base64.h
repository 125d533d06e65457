/* Files inside JSON. */
#pragma once

#include <jansson.h>

/* NULL without memory. */
json_t *base64_encode(const void *data, size_t size);
/* NULL for anything but a string of base64. The caller frees the bytes. */
void *base64_decode(const json_t *text, size_t *size);
