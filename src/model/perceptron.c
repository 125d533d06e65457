#include "model/perceptron.h"

void perceptron_define(perceptron *net, parameters *all, const char *name, perceptron_shape shape) {
    const float dense_pace = 0.2f; /* every row of a dense matrix moves at every step */
    *net = (perceptron){.shape = shape};
    net->enter = parameters_add(
        all, shape.width, shape.inputs,
        (tensor_habit){PLAIN_TABLE, 1 / sqrtf((float)shape.inputs), dense_pace}, "%s.enter", name);
    for (int i = 0; i < shape.depth; i++)
        net->layers[i] = mlp_define(all, name, i, shape.width, shape.hidden, SQUARED_RELU);
    net->leave =
        parameters_add(all, shape.outputs, shape.width,
                       (tensor_habit){PLAIN_TABLE, 0.3f / sqrtf((float)shape.width), dense_pace},
                       "%s.leave", name);
    if (shape.words) /* last, so that a vocabulary can grow without moving the rest */
        net->words = parameters_add(all, shape.words, shape.width,
                                    (tensor_habit){PLAIN_TABLE, 0, 2}, "%s.words", name);
}

perceptron_state perceptron_state_create(const pass *on, const perceptron *net, int rows) {
    const perceptron_shape *shape = &net->shape;
    perceptron_state state = {
        .path = residual_create(on, rows, shape->width, shape->hidden),
        .wide_input = pass_floats(on, rows, shape->inputs),
        .input = pass_numbers(on, rows, shape->inputs),
        .bags = on->ops->allocate(on->stream, sizeof(int32_t) * rows * BAG_SIZE),
        .output = pass_floats(on, rows, shape->outputs),
        .doutput = pass_numbers(on, rows, shape->outputs),
    };
    for (int i = 0; i < shape->depth; i++)
        state.layers[i] = mlp_state_create(on, &net->layers[i], &state.path);
    state.last = normal_create(on, &state.path);
    return state;
}

static lookup bag_lookup(const perceptron_state *state) {
    return (lookup){{state->bags, BAG_SIZE}, BAG_SIZE, state->path.rows, state->path.width};
}

void perceptron_load(const pass *on, const perceptron *net, const perceptron_state *state,
                     const float *inputs, const int32_t *bags) {
    size_t rows = state->path.rows, count = rows * net->shape.inputs;
    on->ops->upload(on->stream, state->wide_input, inputs, count * sizeof *inputs);
    on->ops->narrow(on->stream, state->input, state->wide_input, count);
    if (net->words)
        on->ops->upload(on->stream, state->bags, bags, sizeof *bags * rows * BAG_SIZE);
}

void perceptron_forward(const pass *on, const perceptron *net, const perceptron_state *state) {
    const residual *path = &state->path;
    linear_forward(on, net->enter, state->input, path->x, TO_FLOATS, path->rows);
    if (net->words) {
        lookup words = bag_lookup(state);

        on->ops->embed(on->stream, &words, path->x, pass_weights(on, net->words));
    }
    for (int i = 0; i < net->shape.depth; i++)
        mlp_forward(on, &net->layers[i], &state->layers[i], path);
    read_forward(on, net->leave, path, &state->last, state->output, TO_FLOATS);
}

void perceptron_backward(const pass *on, const perceptron *net, const perceptron_state *state) {
    const residual *path = &state->path;
    residual_clear_gradient(on, path);
    read_backward(on, net->leave, path, &state->last, state->doutput);
    for (int i = net->shape.depth - 1; i >= 0; i--)
        mlp_backward(on, &net->layers[i], &state->layers[i], path);
    if (net->words) {
        lookup words = bag_lookup(state);
        on->ops->embed_backward(on->stream, &words, on->gradients + net->words->offset, path->dx);
    }
    linear_backward(on, net->enter, state->input, path->narrow_dx, NULL, path->rows);
}
