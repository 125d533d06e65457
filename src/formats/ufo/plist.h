/* Writing XML property lists. A value is indented by `depth`, and has a key unless that is NULL. */
#pragma once

#include "base/buffer.h"

/* `container` is "dict" or "array". */
void plist_start(buffer *plist, const char *container);
void plist_end(buffer *plist, const char *container);

void plist_open(buffer *plist, int depth, const char *key, const char *container);
void plist_close(buffer *plist, int depth, const char *container);

void plist_string(buffer *plist, int depth, const char *key, const char *text);
void plist_number(buffer *plist, int depth, const char *key, double value);
void plist_boolean(buffer *plist, int depth, const char *key, bool value);
void plist_integers(buffer *plist, int depth, const char *key, const int *values, int count);
