/* UTF-8 text. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <uchar.h>

/* The number of characters, or -1 if the bytes are not UTF-8 or hold a NUL. */
long text_length(const char *text, size_t size);

/* Takes one character off the front of valid text; 0 at its end. */
char32_t text_next(const char **text);
void text_append(buffer *text, char32_t character);

/* Fails, naming `what`, unless the text is UTF-8 of at most `limit` characters. */
bool text_check(const char *what, const char *text, long limit, fontogen_error *error);

/* Reads a UTF-8 file, without its byte order mark. */
bool text_read(const char *path, buffer *text, fontogen_error *error);
