/* Whole folders out. */
#pragma once

#include "base/file.h"

typedef struct {
    buffer name; /* relative to the folder, with / between its parts */
    buffer contents;
} named_file;

/* Adds an empty file to a buffer of named_file, and returns its contents, which stay where they are
 * until the next is added. Without memory it returns `files` itself, failed. */
buffer *add_named_file(buffer *files, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Whether any allocation failed while they were made. */
bool named_files_failed(const buffer *files);
void release_named_files(buffer *files);

/* Writes the files beside `path` and swaps them in: readers see the old folder or the whole new
 * one. Only an empty folder, or one that holds a file named `sign`, is ever replaced. */
bool folder_write(const char *path, const buffer *files, const char *sign, fontogen_error *error);
/* Whether folder_write would be allowed. */
bool folder_check_writable(const char *path, const char *sign, fontogen_error *error);

/* Whether `path` lies anywhere inside the folder. */
bool folder_holds(const char *folder, const char *path);
