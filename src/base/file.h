/* Whole files in and out. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { PATH_SIZE = 4096 };
#define MEGABYTES(count) ((size_t)(count) << 20)

/* Refuses a file of more than `limit` bytes before reading any of it. */
bool file_read(const char *path, size_t limit, buffer *contents, fontogen_error *error);

/* Writes beside `path`, syncs and renames: readers see the old file or the whole new one. */
bool file_write(const char *path, const buffer *contents, fontogen_error *error);

/* Whether file_write would be allowed; long jobs ask before they start. */
bool file_check_writable(const char *path, fontogen_error *error);

/* Fails if `output` is `input` under any name. */
bool file_check_distinct(const char *input, const char *output, fontogen_error *error);

bool file_exists(const char *path);
bool has_suffix(const char *path, const char *suffix); /* in any letter case */

bool path_format(char path[PATH_SIZE], fontogen_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
