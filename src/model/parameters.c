#include "model/parameters.h"

#include "base/memory.h"
#include "base/vectors.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { SCALES_NAME_SIZE = TENSOR_NAME_SIZE + sizeof ".scales" };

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

static void name_scales(const tensor *of, char name[SCALES_NAME_SIZE]) {
    snprintf(name, SCALES_NAME_SIZE, "%.*s.scales", TENSOR_NAME_SIZE, of->name);
}

VECTORISED static void scale_row(bfloat *values, const int8_t *steps, float scale, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++)
        values[i] = to_bfloat(scale * (float)steps[i]);
}

static bool read_rounded(const tensor *of, bfloat *values, const tensor_file *file,
                         fontogen_error *error) {
    char name[SCALES_NAME_SIZE];
    name_scales(of, name);
    const int8_t *steps = tensor_file_find(file, of->name, TENSOR_I8, of->rows, of->columns, error);
    const char *scales =
        steps ? tensor_file_find(file, name, TENSOR_F32, of->rows, 1, error) : NULL;
    for (size_t r = 0; scales && r < (size_t)of->rows; r++) {
        float scale;
        memcpy(&scale, scales + r * sizeof scale, sizeof scale);
        scale_row(values + r * of->columns, steps + r * of->columns, scale, of->columns);
    }
    return scales != NULL;
}

bool parameters_read(parameters *all, const tensor_file *file, fontogen_error *error) {
    if (all->size > file->size)
        return tensor_file_fail(file, "weights", error);
    if (all->size && !(all->values = allocate_large(all->size * sizeof(bfloat))))
        return fail_memory(error);
    bool ok = true;
    for (const tensor *t = all->tensors; ok && t < all->tensors + all->count; t++)
        ok = tensor_file_has(file, t->name, TENSOR_I8)
                 ? read_rounded(t, all->values + t->offset, file, error)
                 : tensor_file_copy(file, t->name, TENSOR_BF16, t->rows, t->columns,
                                    all->values + t->offset, error);
    return ok;
}

/* Rounding a rounded row changes nothing, so a network that is saved again and again does not wear.
 */
static void write_rounded(const tensor *of, const bfloat *values, tensor_writer *writer) {
    int8_t *steps = malloc(tensor_size(of));
    float *scales = malloc((of->rows + of->columns) * sizeof *scales);
    if (steps && scales) {
        float *row = scales + of->rows;
        for (size_t r = 0; r < (size_t)of->rows; r++) {
            for (int i = 0; i < of->columns; i++)
                row[i] = from_bfloat(*values++);
            scales[r] = round_to_steps(steps + r * of->columns, row, INT8_MAX, of->columns);
        }
        char name[SCALES_NAME_SIZE];
        name_scales(of, name);
        tensor_writer_add(writer, of->name, TENSOR_I8, of->rows, of->columns, steps);
        tensor_writer_add(writer, name, TENSOR_F32, of->rows, 1, scales);
    }
    writer->data.failed |= !steps || !scales;
    free(steps);
    free(scales);
}

void parameters_write(const parameters *all, precision kept, tensor_writer *writer) {
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++)
        if (kept == ROUNDED)
            write_rounded(t, all->values + t->offset, writer);
        else
            tensor_writer_add(writer, t->name, TENSOR_BF16, t->rows, t->columns,
                              all->values + t->offset);
}

void parameters_release(parameters *all) {
    free(all->values);
    all->values = NULL;
}

void upload_bfloats(const compute_ops *ops, compute_stream *stream, number *to,
                    const bfloat *values, size_t count) {
    enum { CHUNK = 4096 };
    if (count && ops->number_size == sizeof(bfloat)) {
        ops->upload(stream, to, values, count * sizeof(bfloat));
        return;
    }
    for (size_t first = 0; to && first < count; first += CHUNK) {
        float wide[CHUNK];
        size_t some = count - first < CHUNK ? count - first : CHUNK;
        for (size_t i = 0; i < some; i++)
            wide[i] = from_bfloat(values[first + i]);
        ops->upload(stream, number_at(ops, to, first), wide, some * sizeof *wide);
    }
}

number *parameters_upload(const parameters *all, const compute_ops *ops, compute_stream *stream) {
    number *weights = all->size ? ops->allocate(stream, all->size * ops->number_size) : NULL;
    upload_bfloats(ops, stream, weights, all->values, all->size);
    return weights;
}
