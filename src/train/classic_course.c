/* Teaching the classic network. A batch is one font, as it is stored, under one of its prompts. */
#include "train/course.h"

static const adam_rules AUTHORS_ADAMW = {
    .rate = 3e-4f, .beta1 = 0.9f, .beta2 = 0.999f, .decay = 0.01f};

static void prepare(void *desk, const pass *on, const fontogen_model *model) {
    classic_state_create(desk, on, &model->classic);
}

static float run(void *desk, const pass *on, lesson *today) {
    classic_state *state = desk;
    int face_index = training_set_pick(today->set, today->side, &today->random);
    classic_example example =
        token_set_example(&today->set->data.classic, face_index, &today->random);
    today->rows = example.count;
    classic_net_load(on, &today->model->classic, state, &example);
    classic_net_run(on, &today->model->classic, state, today->side == SPLIT_TRAIN);
    return pass_read(on, state->loss);
}

const course CLASSIC_COURSE = {MOST_FONT_TOKENS, sizeof(classic_state), prepare, run,
                               &AUTHORS_ADAMW};
