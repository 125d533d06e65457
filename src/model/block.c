#include "model/block.h"

block block_define(parameters *all, const char *name, int index, const transformer_shape *shape) {
    int width = shape->width;
    const tensor *qkv =
        parameters_add(all, 3 * width, width, reading_habit(width), "%s.%d.qkv", name, index);
    const tensor *mix =
        parameters_add(all, width, width, writing_habit(), "%s.%d.mix", name, index);
    return (block){qkv, mix, mlp_define(all, name, index, width, shape->hidden, shape->activation)};
}

block_state block_state_create(const pass *on, const block *layer, const residual *path) {
    return (block_state){normal_create(on, path), pass_numbers(on, path->rows, layer->qkv->rows),
                         pass_numbers(on, path->rows, path->width),
                         mlp_state_create(on, &layer->feed, path)};
}

const float *block_turns_create(const pass *on, const transformer_shape *shape, int count) {
    if (shape->positions != POSITIONS_ROTARY)
        return NULL;
    int size = shape->head_size, half = size / 2;
    float *turns = pass_floats(on, count, size);
    for (int index = 0; turns && index < count; index++) {
        float turn[MAX_HEAD_SIZE];
        for (int i = 0; i < half; i++) {
            /* Half the pairs stand still, for matching rows wherever they are. */
            float rate = i < half / 2 ? powf(256, -2 * (float)i / (float)half) : 0;
            turn[i] = cosf(rate * (float)index);
            turn[half + i] = sinf(rate * (float)index);
        }
        on->ops->upload(on->stream, turns + (size_t)index * size, turn, size * sizeof *turn);
    }
    return turns;
}

void block_forward(const pass *on, const block *layer, const block_state *state,
                   const residual *path, const block_context *context,
                   const attention_cache *cache) {
    read_forward(on, layer->qkv, path, &state->input, state->qkv, TO_NUMBERS);
    if (context->turns)
        on->ops->rotate(on->stream, &context->pattern, state->qkv, context->turns, 1);
    if (cache)
        on->ops->attend_cached(on->stream, &context->pattern, cache, state->attended, state->qkv);
    else
        on->ops->attend(on->stream, &context->pattern, state->attended, state->qkv);
    linear_forward(on, layer->mix, state->attended, path->x, ADD_TO_FLOATS, path->rows);
    mlp_forward(on, &layer->feed, &state->feed, path);
}

void block_backward(const pass *on, const block *layer, const block_state *state,
                    const residual *path, const block_context *context) {
    mlp_backward(on, &layer->feed, &state->feed, path);
    linear_backward(on, layer->mix, state->attended, path->narrow_dx, path->dnormal, path->rows);
    on->ops->attend_backward(on->stream, &context->pattern, path->dwide, path->dnormal, state->qkv);
    if (context->turns)
        on->ops->rotate(on->stream, &context->pattern, path->dwide, context->turns, -1);
    read_backward(on, layer->qkv, path, &state->input, path->dwide);
}
