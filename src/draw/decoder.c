#include "draw/decoder.h"

#include <stdlib.h>

enum { MOST_RETRIES = 6 /* for each glyph, of rows that crossed its outline */ };
_Static_assert(MAX_ROWS % OPS_ALIGNMENT == 0 && (int)MOST_SLOTS < (int)MAX_ROWS,
               "a reference must fit one pass");

/* Factors on the temperature. Handles are best near their likeliest lengths. */
static const float FIELD_HEAT[FIELD_COUNT] = {1, 1, 1, 0.8f, 0.8f, 0.3f, 0.3f};

typedef struct {
    drawing *job; /* NULL while the slot is free */
    commission task;
    pen pen;
    random_stream random;
    row next;
    float log_likelihood; /* of `next` */
    int retries;
} slot;

struct decoder {
    const outline_net *net;
    const drawing_board *board;
    pass on;
    outline_state state;
    attention_cache caches[MAX_DEPTH];
    float *device_scores;
    slot slots[MOST_SLOTS];
    int slot_count;
    int live; /* the batch's rows */
    slot *owners[MOST_SLOTS];
    position positions[MAX_ROWS];
    choice_view views[MOST_SLOTS];
    float scores[MOST_SLOTS * MAX_CLASSES];
};

void drawing_board_start(drawing_board *board, const fontogen_model *model,
                         compute_stream *stream) {
    pass on = model_pass(model, OUTLINES, stream);
    board->reference_rows = 0;
    for (int i = 0; i < model->outlines.shape.depth; i++)
        board->references[i] =
            pass_floats(&on, MAX_REFERENCE_ROWS, 2 * (size_t)model->outlines.shape.width);
}

decoder *decoder_create(const fontogen_model *model, compute_stream *stream,
                        const drawing_board *board, int slots) {
    decoder *drawer = calloc(1, sizeof *drawer);
    if (!drawer)
        return NULL;
    const outline_net *net = drawer->net = &model->outlines;
    drawer->board = board;
    drawer->slot_count = slots;
    drawer->on = model_pass(model, OUTLINES, stream);
    outline_state_create(&drawer->state, &drawer->on, net, MAX_ROWS, OPS_ALIGNMENT);
    drawer->device_scores = pass_floats(&drawer->on, MOST_SLOTS, MAX_CLASSES);
    for (int i = 0; i < net->shape.depth; i++)
        drawer->caches[i].own =
            pass_numbers(&drawer->on, (size_t)MAX_ROWS * slots, 2 * (size_t)net->shape.width);
    if (!model->ops->finish(stream))
        return drawer;
    float inputs[OPS_ALIGNMENT][STYLE_INPUTS] = {0};
    style_inputs(&model->basis, &board->style, inputs[0]);
    perceptron_load(&drawer->on, &net->style, &drawer->state.style, inputs[0], NULL);
    outline_net_encode_styles(&drawer->on, net, &drawer->state);
    return drawer;
}

void decoder_destroy(decoder *drawer) {
    free(drawer);
}

static void upload_positions(const decoder *drawer) {
    drawer->on.ops->upload(drawer->on.stream, drawer->state.positions, drawer->positions,
                           drawer->live * sizeof(position));
}

/* Rows past `live` only fill the last tile: they hold stale keys, and stay out of attention. */
static void run_trunk(decoder *drawer) {
    drawer->state.path.rows = round_up(drawer->live, OPS_ALIGNMENT);
    drawer->state.context.pattern.rows = drawer->live;
    for (int i = 0; i < drawer->net->shape.depth; i++)
        drawer->caches[i] = (attention_cache){drawer->board->references[i],
                                              drawer->caches[i].own,
                                              drawer->board->reference_rows,
                                              MAX_REFERENCE_ROWS,
                                              MAX_ROWS,
                                              POSITION_COLUMN(drawer->state.positions, slot)};
    upload_positions(drawer);
    outline_net_trunk(&drawer->on, drawer->net, &drawer->state, drawer->caches);
}

/* Runs a slot's pen through rows that are given, and lists their positions from `live` on. */
static void list_given_rows(decoder *drawer, int slot_index, const glyph_rows *rows) {
    slot *place = &drawer->slots[slot_index];
    pen_start(&place->pen);
    for (const row *next = rows->rows; next < rows->rows + rows->count; next++) {
        position *described = &drawer->positions[drawer->live++];
        *described = (position){.slot = slot_index};
        position_describe(described, &place->pen, &place->task);
        pen_advance(&place->pen, next);
    }
}

bool decoder_add_reference(decoder *drawer, drawing_board *board, int glyph_index,
                           const glyph_rows *rows) {
    if (board->reference_rows + rows->count > MAX_REFERENCE_ROWS)
        return false;
    drawer->slots[0].task = (commission){glyph_index, false, &board->style};
    drawer->live = 0;
    list_given_rows(drawer, 0, rows);
    run_trunk(drawer);
    for (int i = 0; i < drawer->net->shape.depth; i++)
        drawer->on.ops->share(drawer->on.stream, &drawer->state.context.pattern,
                              &drawer->caches[i]);
    board->reference_rows += rows->count;
    return drawer->on.ops->finish(drawer->on.stream); /* other streams read it next */
}

/* Rules out what would break the grammar or leave a segment without length. */
static void mask(const slot *drawing_in, field part, float *scores) {
    const pen *state = &drawing_in->pen;
    const glyph_rows *held = drawing_in->job->held;
    command chosen = drawing_in->next.field[FIELD_COMMAND];
    for (command c = 0; part == FIELD_COMMAND && c < COMMAND_COUNT; c++)
        if (held ? c != held->rows[state->drawn.count].field[FIELD_COMMAND]
                 : !command_allowed(state->drawn.rows, state->drawn.count, c))
            scores[c] = -INFINITY;
    if (part == FIELD_Y && (chosen == LINE || chosen == CURVE) &&
        drawing_in->next.field[FIELD_X] == (int)state->here.x)
        scores[(int)state->here.y] = -INFINITY;
}

static void choose(slot *drawing_in, field part, float *scores, sampling how) {
    row *next = &drawing_in->next;
    if (!command_uses(next->field[FIELD_COMMAND], part)) {
        point start = drawing_in->pen.start;
        next->field[part] = (uint16_t)(part == FIELD_X ? start.x : part == FIELD_Y ? start.y : 0);
        return;
    }
    mask(drawing_in, part, scores);
    how.temperature *= FIELD_HEAT[part];
    /* Chance in a bearing would only make the spacing uneven. */
    bool bearing = part != FIELD_COMMAND && next->field[FIELD_COMMAND] == END;
    int value = bearing ? median_value(scores, FIELD_SIZES[part])
                        : sample_value(scores, FIELD_SIZES[part], &how, &drawing_in->random);
    next->field[part] = (uint16_t)max_int(value, 0);
    if (value < 0)
        drawing_in->log_likelihood = NAN;
    else if (part < FIELD_TENSION_OUT)
        drawing_in->log_likelihood += scores[value];
}

static void draw_field(decoder *drawer, field part, sampling how) {
    const compute_ops *ops = drawer->on.ops;
    compute_stream *stream = drawer->on.stream;
    const choice *shape = &drawer->net->heads[part].shape;
    for (int r = 0; r < drawer->live; r++) {
        const slot *owner = drawer->owners[r];
        position_give(&drawer->positions[r], &owner->pen, &owner->next, part);
        if (shape->bins && command_uses(owner->next.field[FIELD_COMMAND], part))
            position_view(&drawer->views[r], &owner->pen, &owner->next, part);
    }
    upload_positions(drawer);
    if (shape->bins)
        ops->upload(stream, drawer->state.views, drawer->views, drawer->live * sizeof(choice_view));
    outline_net_field(&drawer->on, drawer->net, &drawer->state, part);
    ops->log_probabilities(stream, shape, drawer->device_scores, drawer->state.logits,
                           drawer->state.views, drawer->live);
    ops->download(stream, drawer->scores, drawer->device_scores,
                  sizeof(float) * drawer->live * shape->classes);
    for (int r = 0; r < drawer->live; r++)
        choose(drawer->owners[r], part, drawer->scores + (size_t)r * shape->classes, how);
}

/* A row that crosses the outline is not taken, so the next step tries the same position again. */
static void accept_row(slot *drawing_in) {
    drawing *job = drawing_in->job;
    if (isnan(drawing_in->log_likelihood)) {
        drawing_in->job = NULL;
        return;
    }
    if (drawing_in->retries < MOST_RETRIES &&
        pen_would_cross(&drawing_in->pen, &drawing_in->next)) {
        drawing_in->retries++;
        return;
    }
    pen_advance(&drawing_in->pen, &drawing_in->next);
    job->log_likelihood += drawing_in->log_likelihood;
    if (drawing_in->next.field[FIELD_COMMAND] == END) {
        job->drawn = drawing_in->pen.drawn;
        drawing_in->job = NULL;
    }
}

static void take_job(slot *free_slot, drawing_queue *queue, const style *wanted) {
    int index = queue->next < queue->count ? atomic_fetch_add(&queue->next, 1) : queue->count;
    if (index >= queue->count)
        return;
    drawing *job = free_slot->job = &queue->drawings[index];
    job->drawn.count = 0;
    job->log_likelihood = 0;
    free_slot->task = (commission){job->glyph, job->begun != NULL, wanted};
    free_slot->random = (random_stream){job->key};
    free_slot->retries = 0;
    pen_start(&free_slot->pen);
}

/* Fills free slots, and caches the rows that their drawings have begun with. */
static void take_jobs(decoder *drawer, drawing_queue *queue, int slot_count) {
    drawer->live = 0;
    for (int s = 0; s < slot_count; s++) {
        slot *place = &drawer->slots[s];
        if (place->job)
            continue;
        take_job(place, queue, &drawer->board->style);
        if (!place->job || !place->job->begun)
            continue;
        if (drawer->live + place->job->begun->count > MAX_ROWS) {
            run_trunk(drawer);
            drawer->live = 0;
        }
        list_given_rows(drawer, s, place->job->begun);
    }
    if (drawer->live)
        run_trunk(drawer);
}

/* Adds a row to the batch, which attends to the cache of slot `cached`. */
static void add_to_batch(decoder *drawer, slot *place, int cached) {
    place->log_likelihood = 0;
    drawer->owners[drawer->live] = place;
    position *described = &drawer->positions[drawer->live++];
    described->slot = cached;
    position_describe(described, &place->pen, &place->task);
}

static void draw_rows(decoder *drawer, sampling how) {
    run_trunk(drawer);
    for (field f = 0; f < FIELD_COUNT; f++)
        draw_field(drawer, f, how);
}

void decoder_draw(decoder *drawer, drawing_queue *queue, int most_at_once) {
    int slot_count = clamp_int(most_at_once, 1, drawer->slot_count);
    while (drawer->on.ops->finish(drawer->on.stream)) {
        take_jobs(drawer, queue, slot_count);
        drawer->live = 0;
        for (int s = 0; s < slot_count; s++)
            if (drawer->slots[s].job)
                add_to_batch(drawer, &drawer->slots[s], s);
        if (!drawer->live)
            return;
        draw_rows(drawer, drawer->board->sampling);
        for (int r = 0; r < drawer->live; r++)
            accept_row(drawer->owners[r]);
    }
}

/* All the rows stand at one position, so they share the first slot's cache. */
void decoder_propose(decoder *drawer, const drawing *begun, sampling how, proposal *proposals,
                     int count) {
    drawing job = *begun;
    take_jobs(drawer, &(drawing_queue){&job, 1, 0}, 1);
    drawer->live = 0;
    for (int s = 0; s < count; s++) {
        if (s)
            drawer->slots[s] = drawer->slots[0];
        drawer->slots[s].random = random_start(job.key, s);
        add_to_batch(drawer, &drawer->slots[s], 0);
    }
    draw_rows(drawer, how);
    for (slot *place = drawer->slots; place < drawer->slots + count; place++) {
        *proposals++ = (proposal){place->next, place->log_likelihood,
                                  pen_would_cross(&place->pen, &place->next)};
        place->job = NULL;
    }
}
