#include "model/outline_net.h"

enum { STEP_WINDOW = 256, GUIDE_WINDOW = 192 };

/* Handles matter less to the eye than nodes do, and need less thought. */
static const struct {
    const char *name;
    bool has_mlp;
    float weight;
} FIELDS[FIELD_COUNT] = {{"command", false, 1},
                         {"x", true, 1},
                         {"y", true, 1},
                         {"angle_out", true, 0.6f},
                         {"angle_in", false, 0.6f},
                         {"tension_out", true, 0.3f},
                         {"tension_in", false, 0.3f}};

static bool is_viewed(field part) {
    return part == FIELD_X || part == FIELD_Y;
}

static field_head head_define(parameters *all, int width, field part) {
    field_head head = {.shape.classes = round_up(FIELD_SIZES[part], OPS_ALIGNMENT)};
    if (is_viewed(part))
        head.shape = (choice){GRID, {STEP_WINDOW, GUIDE_WINDOW}, SURVEY_CLASSES};
    if (FIELDS[part].has_mlp)
        head.feed = mlp_define(all, "outlines.head", part, width, width, SQUARED_RELU);
    const char *const names[] = {"value", "step", "guide", "survey"};
    const int sizes[] = {head.shape.classes, head.shape.windows[0], head.shape.windows[1],
                         head.shape.bins};
    tensor_habit habit = {part == FIELD_COMMAND ? PLAIN_TABLE : ORDERED_TABLE, 0, 0.2f};
    head.logits = (tensor){.rows = choice_columns(&head.shape),
                           .columns = width,
                           .index = all->count,
                           .offset = all->size};
    for (int i = 0; i < COUNT_OF(sizes) && sizes[i]; i++)
        parameters_add(all, sizes[i], width, habit, "outlines.logits.%s.%s", FIELDS[part].name,
                       names[i]);
    return head;
}

void outline_net_define(outline_net *net, parameters *all, const transformer_shape *shape) {
    int width = shape->width;
    net->shape = *shape;
    net->tables = &all->tensors[all->count];
    for (key k = 0; k < KEY_COUNT; k++) {
        /* Among dozens of summed keys, the two that say most must be heard from the start. */
        float spread = k == KEY_GLYPH ? 1 : k == KEY_COMMAND ? 0.5f : 0.2f;
        tensor_habit habit = {KEY_TABLES[k].ordered ? ORDERED_TABLE : PLAIN_TABLE, spread,
                              KEY_TABLES[k].ordered ? 1 : 2};
        parameters_add(all, KEY_TABLES[k].rows, width, habit, "outlines.key.%s",
                       KEY_TABLES[k].name);
    }
    perceptron_define(&net->style, all, "outlines.style",
                      (perceptron_shape){STYLE_INPUTS, width, width, 1, width, 0});
    for (int i = 0; i < shape->depth; i++)
        net->blocks[i] = block_define(all, "outlines.block", i, shape);
    for (field f = 0; f < FIELD_COUNT; f++)
        net->heads[f] = head_define(all, width, f);
}

void outline_state_create(outline_state *state, const pass *on, const outline_net *net, int rows,
                          int styles) {
    const transformer_shape *shape = &net->shape;
    *state = (outline_state){
        .path = residual_create(on, rows, shape->width, max_int(shape->hidden, 3 * shape->width)),
        .positions = on->ops->allocate(on->stream, rows * sizeof(position)),
        .views = on->ops->allocate(on->stream, 2 * sizeof(choice_view) * rows),
        .style = perceptron_state_create(on, &net->style, styles),
        .style_rows = pass_numbers(on, styles, shape->width),
        .logits = pass_floats(on, rows, net->heads[FIELD_X].logits.rows),
        .dstyle = pass_floats(on, styles, shape->width),
        .loss = pass_floats(on, 1, 1),
    };
    if (!state->positions)
        return;
    state->context = (block_context){{rows, shape->width, shape->head_size,
                                      POSITION_COLUMN(state->positions, index), SEQUENCE_ROWS,
                                      POSITION_COLUMN(state->positions, shared)},
                                     block_turns_create(on, shape, MAX_ROWS)};
    state->entry = normal_create(on, &state->path);
    state->exit = normal_create(on, &state->path);
    for (int i = 0; i < shape->depth; i++)
        state->blocks[i] = on->gradients || i == 0
                               ? block_state_create(on, &net->blocks[i], &state->path)
                               : state->blocks[0];
    for (field f = 0; f < FIELD_COUNT; f++) {
        if (net->heads[f].feed.up)
            state->heads[f].feed = mlp_state_create(on, &net->heads[f].feed, &state->path);
        state->heads[f].input = on->gradients ? normal_create(on, &state->path) : state->exit;
        if (on->gradients)
            state->heads[f].dlogits = pass_numbers(on, rows, net->heads[f].logits.rows);
    }
}

static lookup key_lookup(const outline_state *state, key first, key end) {
    return (lookup){POSITION_COLUMN(state->positions, keys[first]), (int)(end - first),
                    state->path.rows, state->path.width};
}

static lookup style_lookup(const outline_state *state) {
    return (lookup){POSITION_COLUMN(state->positions, style), 1, state->path.rows,
                    state->path.width};
}

void outline_net_encode_styles(const pass *on, const outline_net *net, const outline_state *state) {
    perceptron_forward(on, &net->style, &state->style);
    on->ops->narrow(on->stream, state->style_rows, state->style.output,
                    (size_t)state->style.path.rows * net->shape.width);
}

void outline_net_trunk(const pass *on, const outline_net *net, const outline_state *state,
                       const attention_cache *caches) {
    const residual *path = &state->path;
    lookup keys = key_lookup(state, 0, GIVEN_COMMAND), styles = style_lookup(state);
    on->ops->clear(on->stream, path->x, sizeof(float) * path->rows * path->width);
    on->ops->embed(on->stream, &keys, path->x, pass_weights(on, net->tables));
    on->ops->embed(on->stream, &styles, path->x, state->style_rows);
    rescale_forward(on, path, &state->entry);
    for (int i = 0; i < net->shape.depth; i++)
        block_forward(on, &net->blocks[i], &state->blocks[i], path, &state->context,
                      caches ? &caches[i] : NULL);
    rescale_forward(on, path, &state->exit);
}

void outline_net_field(const pass *on, const outline_net *net, const outline_state *state,
                       field part) {
    const field_head *head = &net->heads[part];
    lookup given = key_lookup(state, FIELD_KEYS[part], FIELD_KEYS[part + 1]);
    on->ops->embed(on->stream, &given, state->path.x, pass_weights(on, net->tables));
    if (head->feed.up)
        mlp_forward(on, &head->feed, &state->heads[part].feed, &state->path);
    read_forward(on, &head->logits, &state->path, &state->heads[part].input, state->logits,
                 TO_FLOATS);
}

int outline_batch_add(outline_batch *batch, int at, const glyph_rows *rows,
                      const commission *task) {
    int end = min_int(at + rows->count, round_up(at + 1, SEQUENCE_ROWS));
    pen state;
    pen_start(&state);
    for (const row *next = rows->rows; at < end; at++, next++) {
        position *added = &batch->positions[at];
        position_describe(added, &state, task);
        added->style = at / SEQUENCE_ROWS;
        for (field f = 0; f < FIELD_COUNT; f++) {
            bool chosen = command_uses(next->field[FIELD_COMMAND], f);
            added->targets[f] = chosen ? next->field[f] : -1;
            position_give(added, &state, next, f);
            if (chosen && is_viewed(f))
                position_view(&batch->views[f - FIELD_X][at], &state, next, f);
        }
        pen_advance(&state, next);
    }
    return at;
}

void outline_net_load(const pass *on, const outline_net *net, const outline_state *state,
                      const outline_batch *batch) {
    on->ops->upload(on->stream, state->positions, batch->positions, sizeof batch->positions);
    on->ops->upload(on->stream, state->views, batch->views, sizeof batch->views);
    perceptron_load(on, &net->style, &state->style, batch->styles[0], NULL);
}

void outline_net_forward(const pass *on, const outline_net *net, const outline_state *state) {
    on->ops->clear(on->stream, state->loss, sizeof(float));
    outline_net_encode_styles(on, net, state);
    outline_net_trunk(on, net, state, NULL);
    for (field f = 0; f < FIELD_COUNT; f++) {
        outline_net_field(on, net, state, f);
        on->ops->cross_entropy(on->stream, &net->heads[f].shape, state->loss,
                               state->heads[f].dlogits, state->logits,
                               state->views + (f == FIELD_Y ? BATCH_ROWS : 0),
                               POSITION_COLUMN(state->positions, targets[f]),
                               FIELDS[f].weight / BATCH_ROWS, BATCH_ROWS);
    }
}

void outline_net_backward(const pass *on, const outline_net *net, const outline_state *state) {
    const compute_ops *ops = on->ops;
    const residual *path = &state->path;
    float *dtables = on->gradients + net->tables->offset;
    residual_clear_gradient(on, path);
    for (int f = FIELD_COUNT - 1; f >= 0; f--) {
        const field_head *head = &net->heads[f];
        read_backward(on, &head->logits, path, &state->heads[f].input, state->heads[f].dlogits);
        if (head->feed.up)
            mlp_backward(on, &head->feed, &state->heads[f].feed, path);
        lookup given = key_lookup(state, FIELD_KEYS[f], FIELD_KEYS[f + 1]);
        ops->embed_backward(on->stream, &given, dtables, path->dx);
    }
    rescale_backward(on, path, &state->exit);
    for (int i = net->shape.depth - 1; i >= 0; i--)
        block_backward(on, &net->blocks[i], &state->blocks[i], path, &state->context);
    rescale_backward(on, path, &state->entry);
    lookup keys = key_lookup(state, 0, GIVEN_COMMAND), styles = style_lookup(state);
    size_t style_count = (size_t)SEQUENCES * path->width;
    ops->embed_backward(on->stream, &keys, dtables, path->dx);
    ops->clear(on->stream, state->dstyle, style_count * sizeof(float));
    ops->embed_backward(on->stream, &styles, state->dstyle, path->dx);
    ops->narrow(on->stream, state->style.doutput, state->dstyle, style_count);
    perceptron_backward(on, &net->style, &state->style);
}
