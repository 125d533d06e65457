#include "model/position.h"

enum { FINE = 192, COARSE = 64, DIRECTIONS = 64, MEASURED = 128, MOST_CONTOURS = 8 };

const key_table KEY_TABLES[KEY_COUNT] = {
    [KEY_COMMAND] = {"command", COMMAND_COUNT, false},
    [KEY_X] = {"x", GRID, true},
    [KEY_Y] = {"y", GRID, true},
    [KEY_ANGLE_OUT] = {"angle_out", ANGLE_CLASSES, true},
    [KEY_ANGLE_IN] = {"angle_in", ANGLE_CLASSES, true},
    [KEY_TENSION_OUT] = {"tension_out", TENSION_CLASSES, true},
    [KEY_TENSION_IN] = {"tension_in", TENSION_CLASSES, true},
    [KEY_STEP_X] = {"step_x", FINE, true},
    [KEY_STEP_Y] = {"step_y", FINE, true},
    [KEY_START_X] = {"start_x", COARSE, true},
    [KEY_START_Y] = {"start_y", COARSE, true},
    [KEY_ROOM_X] = {"room_x", COARSE, true},
    [KEY_ROOM_Y] = {"room_y", COARSE, true},
    [KEY_HEADING] = {"heading", DIRECTIONS, true},
    [KEY_CLEARANCE] = {"clearance", CLEARANCE_CLASSES, true},
    [KEY_CONTOURS] = {"contours", MOST_CONTOURS, false},
    [KEY_INDEX] = {"index", MAX_ROWS, true},
    [KEY_ACROSS_X] = {"across_x", FINE, true},
    [KEY_ACROSS_Y] = {"across_y", FINE, true},
    [KEY_GUIDE_X] = {"guide_x", COARSE, true},
    [KEY_GUIDE_Y] = {"guide_y", COARSE, true},
    [KEY_GUIDE_COMMAND] = {"guide_command", COMMAND_COUNT, false},
    [KEY_GUIDE_TENSION_OUT] = {"guide_tension_out", TENSION_CLASSES, true},
    [KEY_GUIDE_TENSION_IN] = {"guide_tension_in", TENSION_CLASSES, true},
    [KEY_GLYPH] = {"glyph", GLYPH_COUNT, false},
    [KEY_FREE] = {"free", 1, false},
    [KEY_STEM] = {"stem", MEASURED, true},
    [KEY_HAIRLINE] = {"hairline", MEASURED, true},
    [KEY_X_HEIGHT] = {"x_height", MEASURED, true},
    [GIVEN_COMMAND] = {"given_command", COMMAND_COUNT, false},
    [GIVEN_X] = {"given_x", GRID / 2, true},
    [GIVEN_STEP_X] = {"given_step_x", FINE, true},
    [GIVEN_GUIDE_X] = {"given_guide_x", COARSE, true},
    [GIVEN_Y] = {"given_y", GRID / 2, true},
    [GIVEN_STEP_Y] = {"given_step_y", FINE, true},
    [GIVEN_GUIDE_Y] = {"given_guide_y", COARSE, true},
    [GIVEN_CLEARANCE] = {"given_clearance", CLEARANCE_CLASSES, true},
    [GIVEN_TURN] = {"given_turn", DIRECTIONS, true},
    [GIVEN_ANGLE_OUT] = {"given_angle_out", ANGLE_CLASSES, true},
    [GIVEN_ANGLE_IN] = {"given_angle_in", ANGLE_CLASSES, true},
    [GIVEN_TENSION_OUT] = {"given_tension_out", TENSION_CLASSES, true},
};

const key FIELD_KEYS[FIELD_COUNT + 1] = {GIVEN_COMMAND,     GIVEN_COMMAND,   GIVEN_X,
                                         GIVEN_Y,           GIVEN_ANGLE_OUT, GIVEN_ANGLE_IN,
                                         GIVEN_TENSION_OUT, KEY_COUNT};

/* Offsets are exact where they are small, and share classes more and more as they grow. */
static int fine_class(float offset) {
    float size = fabsf(offset);
    int steps =
        nearest_int(lesser(lesser(size, 20 + size / 2), lesser(56 + size / 11, FINE * 0.5f - 1)));
    return FINE / 2 + (offset < 0 ? -steps : steps);
}

static int coarse_class(float offset) {
    int steps = min_int(nearest_int(1.7f * sqrtf(fabsf(offset))), COARSE / 2 - 1);
    return COARSE / 2 + (offset < 0 ? -steps : steps);
}

static int direction_class(float angle) {
    return (nearest_int(angle * DIRECTIONS / (2 * PI)) + 3 * DIRECTIONS / 2) % DIRECTIONS;
}

static int measure_class(float value) {
    return isnan(value) ? -1 : nearest_int(clamp(value, 0, MEASURED - 1));
}

/* Turns classes within their tables into rows of all the tables together. */
static void place_keys(int32_t *keys, key first, key end) {
    int offset = 0;
    for (key k = 0; k < end; offset += KEY_TABLES[k++].rows)
        if (k >= first && keys[k] >= 0)
            keys[k] += offset;
}

static void describe_pair(int32_t *keys, key x_key, point offset, int (*classify)(float)) {
    keys[x_key] = classify(offset.x);
    keys[x_key + 1] = classify(offset.y);
}

static void describe_guide(int32_t *keys, const pen *state) {
    const pen_segment *guide = &state->guide;
    command which = guide->source.field[FIELD_COMMAND];
    if (which == HEADER) /* there is none */
        return;
    describe_pair(keys, KEY_ACROSS_X, minus(state->here, guide->to), fine_class);
    describe_pair(keys, KEY_GUIDE_X, minus(guide->from, guide->to), coarse_class);
    keys[KEY_GUIDE_COMMAND] = which;
    if (is_curve(which)) {
        keys[KEY_GUIDE_TENSION_OUT] = guide->source.field[FIELD_TENSION_OUT];
        keys[KEY_GUIDE_TENSION_IN] = guide->source.field[FIELD_TENSION_IN];
    }
}

void position_describe(position *described, const pen *state, const commission *task) {
    int32_t *keys = described->keys;
    for (key k = 0; k < KEY_COUNT; k++)
        keys[k] = -1;
    described->index = keys[KEY_INDEX] = state->drawn.count;
    if (state->drawn.count) {
        const row *last = &state->drawn.rows[state->drawn.count - 1];
        for (field f = 0;
             f < (is_curve(last->field[FIELD_COMMAND]) ? FIELD_COUNT : FIELD_ANGLE_OUT); f++)
            keys[KEY_COMMAND + f] = last->field[f];
    }
    if (state->contour_count) {
        describe_pair(keys, KEY_STEP_X, minus(state->here, state->before), fine_class);
        describe_pair(keys, KEY_START_X, minus(state->start, state->here), coarse_class);
        if (!task->free_form)
            describe_pair(keys, KEY_ROOM_X, minus(state->extent, state->here), coarse_class);
        keys[KEY_HEADING] = direction_class(angle_of(state->heading));
        keys[KEY_CLEARANCE] = state->clearance;
        keys[KEY_CONTOURS] = min_int(state->contour_count, MOST_CONTOURS) - 1;
        describe_guide(keys, state);
    }
    const float *measures = task->style->measures;
    keys[KEY_GLYPH] = task->glyph;
    keys[KEY_FREE] = task->free_form ? 0 : -1;
    keys[KEY_STEM] =
        measure_class(measures[is_lowercase(task->glyph) ? MEASURE_SMALL_STEM : MEASURE_STEM]);
    keys[KEY_HAIRLINE] = measure_class(measures[MEASURE_HAIRLINE]);
    keys[KEY_X_HEIGHT] = measure_class(measures[MEASURE_X_HEIGHT] / 2);
    place_keys(keys, 0, GIVEN_COMMAND);
}

void position_give(position *described, const pen *state, const row *partial, field part) {
    if (part == FIELD_COMMAND)
        return;
    int32_t *keys = described->keys + FIELD_KEYS[part];
    point to = row_point(partial), step = minus(to, state->here),
          across = minus(to, state->guide.from);
    keys[0] = partial->field[part - 1];
    if (part - 1 == FIELD_X || part - 1 == FIELD_Y) {
        bool level = part - 1 == FIELD_X;
        keys[0] /= 2;
        keys[1] = fine_class(level ? step.x : step.y);
        keys[2] = coarse_class(level ? across.x : across.y);
    }
    if (part - 1 == FIELD_Y) {
        bool needed = is_curve(partial->field[FIELD_COMMAND]);
        described->keys[GIVEN_CLEARANCE] = needed ? pen_clearance(state, to) : -1;
        described->keys[GIVEN_TURN] =
            needed ? direction_class(turn_between(state->heading, step)) : -1;
    }
    place_keys(described->keys, FIELD_KEYS[part], FIELD_KEYS[part + 1]);
}

void position_view(choice_view *view, const pen *state, const row *partial, field part) {
    bool level = part == FIELD_X;
    view->centres[0] = (int32_t)(level ? state->here.x : state->here.y);
    view->centres[1] = (int32_t)(level ? state->guide.from.x : state->guide.from.y);
    if (partial->field[FIELD_COMMAND] == END) /* bearings are not places */
        memset(view->bins, 0, sizeof view->bins);
    else
        pen_survey(state, !level, level ? state->here.y : (float)partial->field[FIELD_X],
                   view->bins);
}

void style_inputs(const style_basis *basis, const style *source, float inputs[STYLE_INPUTS]) {
    _Static_assert(STYLE_SIZE + MEASURE_COUNT + 3 <= STYLE_INPUTS, "no room for the flags");
    const float latent_gain = 0.6f;
    memset(inputs, 0, STYLE_INPUTS * sizeof *inputs);
    style_to_vector(basis, source, inputs);
    float *flags = inputs + STYLE_SIZE;
    for (int m = 0; m < MEASURE_COUNT; m++)
        *flags++ = isnan(source->measures[m]) ? 1 : 0;
    *flags++ = isnan(source->latent[0]) ? 1 : 0;
    *flags++ = isnan(source->traits[0]) ? 1 : 0;
    *flags = 1;
    for (int i = 0; i < STYLE_SIZE; i++) {
        bool latent = i >= MEASURE_COUNT && i < MEASURE_COUNT + LATENT_SIZE;
        inputs[i] = isnan(inputs[i]) ? 0 : inputs[i] * (latent ? latent_gain : 1);
    }
}
