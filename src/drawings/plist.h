/* Property lists, as JSON values. Dates and data are read as strings. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <jansson.h>

/* The file's dictionary, or NULL. `name` is for messages. */
json_t *plist_read(const buffer *contents, const char *name, fontogen_error *error);
void plist_write(json_t *dictionary, buffer *contents);
