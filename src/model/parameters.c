#include "model/parameters.h"

#include "base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const tensor *parameters_add(parameters *all, int rows, int columns, tensor_habit habit,
                             const char *name_format, ...) {
    assert(all->count < MAX_TENSORS && columns % OPS_ALIGNMENT == 0);
    tensor *added = &all->tensors[all->count];
    *added = (tensor){.rows = rows,
                      .columns = columns,
                      .index = all->count++,
                      .offset = all->size,
                      .habit = habit};
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(added->name, sizeof added->name, name_format, arguments);
    va_end(arguments);
    all->size += tensor_size(added);
    return added;
}

bool parameters_read(parameters *all, const tensor_file *file, fontogen_error *error) {
    if (all->size > file->size / sizeof(bfloat))
        return tensor_file_fail(file, "weights", error);
    if (!(all->values = allocate_large(all->size * sizeof(bfloat))))
        return fail_memory(error);
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++)
        if (!tensor_file_copy(file, t->name, TENSOR_BF16, t->rows, t->columns,
                              all->values + t->offset, error))
            return false;
    return true;
}

void parameters_write(const parameters *all, tensor_writer *writer) {
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++)
        tensor_writer_add(writer, t->name, TENSOR_BF16, t->rows, t->columns,
                          all->values + t->offset);
}

void parameters_release(parameters *all) {
    free(all->values);
    all->values = NULL;
}

number *parameters_upload(const parameters *all, const compute_ops *ops, compute_stream *stream) {
    enum { CHUNK = 4096 };
    number *weights = ops->allocate(stream, all->size * ops->number_size);
    if (ops->number_size == sizeof(bfloat)) {
        ops->upload(stream, weights, all->values, all->size * sizeof(bfloat));
        return weights;
    }
    for (size_t first = 0; weights && first < all->size; first += CHUNK) {
        float wide[CHUNK];
        size_t count = all->size - first < CHUNK ? all->size - first : CHUNK;
        for (size_t i = 0; i < count; i++)
            wide[i] = from_bfloat(all->values[first + i]);
        ops->upload(stream, number_at(ops, weights, first), wide, count * sizeof *wide);
    }
    return weights;
}
