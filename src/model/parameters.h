/* A network's tensors, laid end to end in one allocation. */
#pragma once

#include "base/numbers.h"
#include "base/tensor_file.h"
#include "compute/ops.h"

enum { MAX_TENSORS = 256, TENSOR_NAME_SIZE = 48 };

/* The kind tells the optimiser how a tensor learns. */
typedef enum {
    HIDDEN_MATRIX, /* between two hidden layers */
    PLAIN_TABLE,   /* rows that stand alone */
    ORDERED_TABLE, /* neighbouring rows mean nearly the same */
} tensor_kind;

typedef struct {
    tensor_kind kind;
    float spread; /* of the starting values */
    float pace;   /* a factor on the kind's learning rate */
} tensor_habit;

typedef struct {
    char name[TENSOR_NAME_SIZE];
    int rows, columns;
    int index; /* among the tensors */
    size_t offset;
    tensor_habit habit;
} tensor;

typedef struct {
    int count;
    size_t size;
    tensor tensors[MAX_TENSORS];
    bfloat *values; /* [size], on the host */
} parameters;

static inline size_t tensor_size(const tensor *of) {
    return (size_t)of->rows * of->columns;
}

/* The result lives as long as `all`, which must not move. */
const tensor *parameters_add(parameters *all, int rows, int columns, tensor_habit habit,
                             const char *name_format, ...) __attribute__((format(printf, 5, 6)));

/* How values are stored: as they are, or as bytes with a scale for each row, in half the space. */
typedef enum { EXACT, ROUNDED } precision;

bool parameters_read(parameters *all, const tensor_file *file, fontogen_error *error);
void parameters_write(const parameters *all, precision kept, tensor_writer *writer);
void parameters_release(parameters *all);

void upload_bfloats(const compute_ops *ops, compute_stream *stream, number *to,
                    const bfloat *values, size_t count);
/* The values as the back end's numbers, in memory that belongs to the stream. */
number *parameters_upload(const parameters *all, const compute_ops *ops, compute_stream *stream);
