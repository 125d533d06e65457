#include "model/classic_net.h"

#include "compute/sparse.h"

#define ROW_COLUMN(rows, member)                                                                   \
    ((int_column){&(rows)->member, sizeof(classic_row) / sizeof(int32_t)})

enum { BLOCKS = CLASSIC_ROWS / SPARSE_BLOCK };
_Static_assert(MOST_FONT_TOKENS % LOGIT_ROWS == 0, "the longest font needs no padding");

void classic_net_define(classic_net *net, parameters *all, const transformer_shape *shape) {
    int width = shape->width;
    const tensor_habit table = {PLAIN_TABLE, 0.5f, 1}; /* about the size of the sines */
    tensor_habit matrix = reading_habit(net->bert.width);
    matrix.kind = PLAIN_TABLE;
    net->shape = *shape;
    net->tables = parameters_add(all, VOCABULARY_SIZE, width, table, "outlines.key.token");
    parameters_add(all, TOKEN_GRID, width, table, "outlines.key.x");
    parameters_add(all, TOKEN_GRID, width, table, "outlines.key.y");
    net->prompt = parameters_add(all, width, net->bert.width, matrix, "outlines.prompt");
    for (int i = 0; i < shape->depth; i++)
        net->blocks[i] = block_define(all, "outlines.block", i, shape);
    net->logits = parameters_add(all, CLASSIC_LOGITS, width, (tensor_habit){PLAIN_TABLE, 0.02f, 1},
                                 "outlines.logits");
}

/* Sine and cosine pairs, as in "Attention Is All You Need". */
static void upload_sines(const pass *on, number *sines, int width) {
    bfloat values[WIDEST];
    double rates[WIDEST / 2] = {0};
    for (int pair = 0; pair < width / 2; pair++)
        rates[pair] = pow(10000, -2. * pair / width);
    for (size_t place = 0; place < MOST_FONT_TOKENS; place++) {
        for (int i = 0; i < width; i++)
            values[i] = to_bfloat((float)(i % 2 ? cos : sin)(rates[i / 2] * (double)place));
        upload_bfloats(on->ops, on->stream, number_at(on->ops, sines, place * width), values,
                       width);
    }
}

static void start_attention(classic_state *state, const pass *on, const transformer_shape *shape,
                            block_links *links) {
    block_links chosen[BLOCKS];
    sparse_links_choose(chosen, BLOCKS, CLASSIC_WINDOW);
    on->ops->upload(on->stream, links, chosen, sizeof chosen);
    state->context.pattern = (attention){.width = shape->width,
                                         .head_size = shape->head_size,
                                         .index = ROW_COLUMN(state->rows, index),
                                         .sparse = {CLASSIC_WINDOW, links}};
    for (int i = 0; !on->gradients && i < shape->depth; i++) {
        number *own = pass_numbers(on, CLASSIC_ROWS, 2 * (size_t)shape->width);
        state->caches[i] = (attention_cache){own, own, .slot_capacity = CLASSIC_ROWS,
                                             .slot = ROW_COLUMN(state->rows, slot)};
    }
}

void classic_state_create(classic_state *state, const pass *on, const classic_net *net) {
    const transformer_shape *shape = &net->shape;
    int rows = on->gradients ? CLASSIC_ROWS : PROMPT_ROWS;
    *state = (classic_state){
        .path = residual_create(on, rows, shape->width, max_int(shape->hidden, 3 * shape->width)),
        .rows = on->ops->allocate(on->stream, rows * sizeof(classic_row)),
        .prompt = pass_numbers(on, PROMPT_ROWS, net->bert.width),
        .sines = pass_numbers(on, MOST_FONT_TOKENS, shape->width),
        .logits = pass_floats(on, min_int(rows, LOGIT_ROWS), CLASSIC_LOGITS),
        .loss = pass_floats(on, 1, 1)};
    block_links *links = on->ops->allocate(on->stream, BLOCKS * sizeof *links);
    if (!on->ops->finish(on->stream))
        return;
    upload_sines(on, state->sines, shape->width);
    start_attention(state, on, shape, links);
    state->exit = normal_create(on, &state->path);
    if (on->gradients) {
        state->dlogits = pass_numbers(on, LOGIT_ROWS, CLASSIC_LOGITS);
        state->path.active = pass_numbers(on, rows, shape->hidden);
    }
    for (int i = 0; i < shape->depth; i++)
        state->blocks[i] = on->gradients || i == 0
                               ? block_state_create(on, &net->blocks[i], &state->path)
                               : state->blocks[0];
}

double classic_state_bytes(const classic_net *net, const compute_ops *ops) {
    /* A block keeps two inputs, q, k, v, what it attended to, and its hidden layer. The stream and
     * the head take about three blocks' room. */
    double a_row = 6. * net->shape.width + net->shape.hidden;
    return a_row * (net->shape.depth + 3) * CLASSIC_ROWS * (double)ops->number_size;
}

/* A row of the prompt has no token, which is -1. */
static classic_row row_at(int index, int input, int target) {
    int spot = input - FIRST_POINT;
    return (classic_row){{input, spot < 0 ? -1 : VOCABULARY_SIZE + spot % TOKEN_GRID,
                          spot < 0 ? -1 : VOCABULARY_SIZE + TOKEN_GRID + spot / TOKEN_GRID},
                         max_int(index - PROMPT_ROWS, -1),
                         index,
                         .target = target == TOKEN_PAD ? -1 : target};
}

static int token_at(const classic_example *example, int index) {
    int place = index - PROMPT_ROWS;
    return place < 0 ? -1 : place < example->count ? example->tokens[place] : TOKEN_PAD;
}

void classic_net_load(const pass *on, const classic_net *net, classic_state *state,
                      const classic_example *example) {
    int rows = PROMPT_ROWS + round_up(example->count, LOGIT_ROWS);
    state->path.rows = state->context.pattern.rows = state->context.pattern.sequence_rows = rows;
    state->targets = example->count;
    for (int first = 0; first < rows; first += LOGIT_ROWS) {
        classic_row some[LOGIT_ROWS];
        int count = min_int(LOGIT_ROWS, rows - first);
        for (int i = 0, at = first; i < count; i++, at++)
            some[i] = row_at(at, token_at(example, at), token_at(example, at + 1));
        on->ops->upload(on->stream, state->rows + first, some, count * sizeof *some);
    }
    upload_bfloats(on->ops, on->stream, state->prompt, example->prompt,
                   (size_t)PROMPT_ROWS * net->bert.width);
}

static lookup table_lookup(const classic_state *state) {
    return (lookup){ROW_COLUMN(state->rows, keys[0]), COUNT_OF(state->rows->keys),
                    state->context.pattern.rows, state->path.width};
}

static void run_trunk(const pass *on, const classic_net *net, const classic_state *state,
                      bool with_prompt) {
    const residual *path = &state->path;
    lookup keys = table_lookup(state),
           places = {ROW_COLUMN(state->rows, place), 1, keys.rows, keys.width};
    on->ops->clear(on->stream, path->x, sizeof(float) * path->rows * path->width);
    on->ops->embed(on->stream, &keys, path->x, pass_weights(on, net->tables));
    on->ops->embed(on->stream, &places, path->x, state->sines);
    if (with_prompt)
        linear_forward(on, net->prompt, state->prompt, path->x, ADD_TO_FLOATS, PROMPT_ROWS);
    for (int i = 0; i < net->shape.depth; i++)
        block_forward(on, &net->blocks[i], &state->blocks[i], path, &state->context,
                      on->gradients ? NULL : &state->caches[i]);
}

/* All the logits at once would take more memory than any other array, so each few rows go forward
 * and straight back, into path->dnormal. */
static void run_head(const pass *on, const classic_net *net, const classic_state *state,
                     bool learn) {
    const compute_ops *ops = on->ops;
    const residual *path = &state->path;
    ops->normalise(on->stream, state->exit.y, state->exit.scales, path->x, path->rows, path->width);
    ops->clear(on->stream, state->loss, sizeof(float));
    ops->clear(on->stream, path->dnormal, ops->number_size * path->rows * path->width);
    for (size_t first = PROMPT_ROWS - 1; first + LOGIT_ROWS < (size_t)path->rows;
         first += LOGIT_ROWS) {
        const number *inputs = number_at(ops, state->exit.y, first * path->width);
        linear_forward(on, net->logits, inputs, state->logits, TO_FLOATS, LOGIT_ROWS);
        ops->cross_entropy(on->stream, &(choice){CLASSIC_LOGITS}, state->loss, state->dlogits,
                           state->logits, NULL, ROW_COLUMN(state->rows + first, target),
                           1 / (float)state->targets, LOGIT_ROWS);
        if (learn)
            linear_backward(on, net->logits, inputs, state->dlogits,
                            number_at(ops, path->dnormal, first * path->width), LOGIT_ROWS);
    }
}

void classic_net_run(const pass *on, const classic_net *net, const classic_state *state,
                     bool learn) {
    const residual *path = &state->path;
    run_trunk(on, net, state, true);
    run_head(on, net, state, learn);
    if (!learn)
        return;
    residual_clear_gradient(on, path);
    on->ops->normalise_backward(on->stream, path->dx, path->narrow_dx, path->dnormal, state->exit.y,
                                state->exit.scales, path->rows, path->width);
    for (int i = net->shape.depth - 1; i >= 0; i--)
        block_backward(on, &net->blocks[i], &state->blocks[i], path, &state->context);
    lookup keys = table_lookup(state);
    on->ops->embed_backward(on->stream, &keys, on->gradients + net->tables->offset, path->dx);
    linear_backward(on, net->prompt, state->prompt, path->narrow_dx, NULL, PROMPT_ROWS);
}

void classic_net_take_prompt(const pass *on, const classic_net *net, classic_state *state,
                             const bfloat *prompt) {
    classic_net_load(on, net, state, &(classic_example){prompt});
    run_trunk(on, net, state, true);
}

void classic_net_take(const pass *on, const classic_net *net, classic_state *state, int place,
                      font_token taken, float *logits) {
    classic_row only = row_at(PROMPT_ROWS + place, taken, TOKEN_PAD);
    on->ops->upload(on->stream, state->rows, &only, sizeof only);
    state->path.rows = state->context.pattern.rows = 1;
    run_trunk(on, net, state, false);
    if (!logits)
        return;
    read_forward(on, net->logits, &state->path, &state->exit, state->logits, TO_FLOATS);
    on->ops->download(on->stream, logits, state->logits, CLASSIC_LOGITS * sizeof *logits);
}
