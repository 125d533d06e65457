/* Safetensors, the container of models, checkpoints and datasets. Each file names its kind and
 * format version, and carries one JSON object of settings and a checksum of its tensors. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <jansson.h>

typedef enum { TENSOR_U8, TENSOR_I8, TENSOR_BF16, TENSOR_F32 } tensor_type;

typedef struct {
    json_t *header, *settings;
    buffer data;
} tensor_writer;

tensor_writer tensor_writer_start(void);
/* `values` is rows x columns. */
void tensor_writer_add(tensor_writer *writer, const char *name, tensor_type type, size_t rows,
                       size_t columns, const void *values);
/* Takes `value`, and remembers if it is NULL. */
void tensor_writer_set(tensor_writer *writer, const char *name, json_t *value);
/* Appends the whole file to `file` and releases the writer. */
void tensor_writer_finish(tensor_writer *writer, const char *kind, int version, buffer *file);

/* A view of bytes that the caller keeps alive. */
typedef struct {
    const char *name; /* for messages */
    json_t *header, *settings;
    const uint8_t *data;
    size_t size;
} tensor_file;

/* Reads every format version from 1 to `version`. */
bool tensor_file_open(tensor_file *file, const char *name, const void *bytes, size_t size,
                      const char *kind, int version, fontogen_error *error);
/* Any safetensors file, which then has no settings. `what` is what it should be, for messages. */
bool tensor_file_open_foreign(tensor_file *file, const char *name, const void *bytes, size_t size,
                              const char *what, fontogen_error *error);
void tensor_file_close(tensor_file *file);

/* The tensor's bytes, which may be unaligned; NULL unless it has exactly this type and shape.
 * A tensor of one dimension is one row. */
const void *tensor_file_find(const tensor_file *file, const char *name, tensor_type type,
                             size_t rows, size_t columns, fontogen_error *error);
bool tensor_file_copy(const tensor_file *file, const char *name, tensor_type type, size_t rows,
                      size_t columns, void *values, fontogen_error *error);
/* The same for F32 values, which must all be numbers of at most this size. */
bool tensor_file_copy_within(const tensor_file *file, const char *name, size_t rows, size_t columns,
                             float largest, float *values, fontogen_error *error);
bool tensor_file_has(const tensor_file *file, const char *name, tensor_type type);
/* The size that the file claims for a tensor; 0 if there is none. */
size_t tensor_file_rows(const tensor_file *file, const char *name);
size_t tensor_file_columns(const tensor_file *file, const char *name);

/* Reports that `what`, a part of the file, is damaged. */
bool tensor_file_fail(const tensor_file *file, const char *what, fontogen_error *error);
