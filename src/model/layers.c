#include "model/layers.h"

#include "base/random.h"

void linear_forward(const pass *on, const tensor *matrix, const number *x, void *y,
                    product_output output, int rows) {
    product shape = {rows, matrix->rows, matrix->columns, .transpose_b = true, .output = output};
    if (on->packed && on->packed[matrix->index])
        on->ops->multiply_packed(on->stream, &shape, x, on->packed[matrix->index], y);
    else
        on->ops->multiply(on->stream, &shape, x, pass_weights(on, matrix), y);
}

void linear_backward(const pass *on, const tensor *matrix, const number *x, const number *dy,
                     number *dx, int rows) {
    product to_matrix = {matrix->rows, matrix->columns, rows, .transpose_a = true,
                         .output = ADD_TO_FLOATS};
    product to_input = {rows, matrix->columns, matrix->rows, .output = TO_NUMBERS};
    on->ops->multiply(on->stream, &to_matrix, dy, x, on->gradients + matrix->offset);
    if (dx)
        on->ops->multiply(on->stream, &to_input, dy, pass_weights(on, matrix), dx);
}

residual residual_create(const pass *on, int rows, int width, int widest) {
    residual path = {.rows = rows, .width = width, .x = pass_floats(on, rows, width)};
    if (on->gradients) {
        path.dx = pass_floats(on, rows, width);
        path.narrow_dx = pass_numbers(on, rows, width);
        path.dnormal = pass_numbers(on, rows, width);
        path.dwide = pass_numbers(on, rows, widest);
    }
    return path;
}

normal normal_create(const pass *on, const residual *path) {
    return (normal){pass_numbers(on, path->rows, path->width), pass_floats(on, path->rows, 1)};
}

void residual_clear_gradient(const pass *on, const residual *path) {
    on->ops->clear(on->stream, path->dx, sizeof(float) * path->rows * path->width);
}

void read_forward(const pass *on, const tensor *matrix, const residual *path, const normal *kept,
                  void *y, product_output output) {
    on->ops->normalise(on->stream, kept->y, kept->scales, path->x, path->rows, path->width);
    linear_forward(on, matrix, kept->y, y, output, path->rows);
}

void read_backward(const pass *on, const tensor *matrix, const residual *path, const normal *kept,
                   const number *dy) {
    linear_backward(on, matrix, kept->y, dy, path->dnormal, path->rows);
    on->ops->normalise_backward(on->stream, path->dx, path->narrow_dx, path->dnormal, kept->y,
                                kept->scales, path->rows, path->width);
}

void rescale_forward(const pass *on, const residual *path, const normal *kept) {
    on->ops->normalise(on->stream, kept->y, kept->scales, path->x, path->rows, path->width);
    on->ops->widen(on->stream, path->x, kept->y, (size_t)path->rows * path->width);
}

void rescale_backward(const pass *on, const residual *path, const normal *kept) {
    on->ops->narrow(on->stream, path->dnormal, path->dx, (size_t)path->rows * path->width);
    residual_clear_gradient(on, path);
    on->ops->normalise_backward(on->stream, path->dx, path->narrow_dx, path->dnormal, kept->y,
                                kept->scales, path->rows, path->width);
}

tensor_habit reading_habit(int inputs) {
    return (tensor_habit){HIDDEN_MATRIX, 0.6f / sqrtf((float)inputs), 1};
}

tensor_habit writing_habit(void) {
    return (tensor_habit){HIDDEN_MATRIX, 0, 1};
}

mlp mlp_define(parameters *all, const char *name, int index, int width, int hidden,
               activation kind) {
    const tensor *up =
        parameters_add(all, hidden, width, reading_habit(width), "%s.%d.up", name, index);
    const tensor *down =
        parameters_add(all, width, hidden, writing_habit(), "%s.%d.down", name, index);
    return (mlp){up, down, kind};
}

mlp_state mlp_state_create(const pass *on, const mlp *layer, const residual *path) {
    number *raised = pass_numbers(on, path->rows, layer->up->rows);
    number *active = path->active    ? path->active
                     : on->gradients ? pass_numbers(on, path->rows, layer->up->rows)
                                     : raised;
    return (mlp_state){normal_create(on, path), raised, active};
}

static void drop_out(const pass *on, const mlp *layer, number *values, size_t count) {
    if (on->dropout > 0)
        on->ops->dropout(on->stream, values, on->dropout,
                         random_key(on->dropout_key, layer->up->offset), count);
}

static void activate(const pass *on, const mlp *layer, const mlp_state *state, size_t count) {
    on->ops->activate(on->stream, layer->kind, state->active, state->raised, count);
    drop_out(on, layer, state->active, count);
}

void mlp_forward(const pass *on, const mlp *layer, const mlp_state *state, const residual *path) {
    read_forward(on, layer->up, path, &state->input, state->raised, TO_NUMBERS);
    activate(on, layer, state, (size_t)path->rows * layer->up->rows);
    linear_forward(on, layer->down, state->active, path->x, ADD_TO_FLOATS, path->rows);
}

void mlp_backward(const pass *on, const mlp *layer, const mlp_state *state, const residual *path) {
    size_t count = (size_t)path->rows * layer->up->rows;
    if (path->active)
        activate(on, layer, state, count);
    linear_backward(on, layer->down, state->active, path->narrow_dx, path->dwide, path->rows);
    drop_out(on, layer, path->dwide, count);
    on->ops->activate_backward(on->stream, layer->kind, path->dwide, state->raised, count);
    read_backward(on, layer->up, path, &state->input, path->dwide);
}
