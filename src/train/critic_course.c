/* Teaching the critic: real glyphs under their characters, spoiled ones and the outline model's
 * failures under "damaged", and glyphs shown with another face's style under "foreign". */
#include "train/course.h"

#include "model/critic.h"
#include "outline/offset.h"
#include "train/augment.h"

enum { CRITIC_ROWS = 256 };
static const float DAMAGED_SHARE = 0.33f, FOREIGN_SHARE = 0.15f;
static const float SKETCH_SHARE = 0.6f; /* of the damaged, where there are sketches */
enum { LEAST_SKETCHES = 256 };

typedef struct {
    perceptron_state state;
    int32_t *device_targets;
    float *loss;
    float inputs[CRITIC_ROWS][CRITIC_INPUTS];
    int32_t targets[CRITIC_ROWS];
} critic_desk;

/* Pushes a few neighbouring nodes aside, or drags them onto the node before them. */
static void damage(outline *shape, random_stream *random) {
    int which = random_below(random, shape->contour_count);
    contour ring = shape->contours[which];
    if (shape->contour_count > 1 && random_uniform(random) < 0.3f) {
        shape->contours[which] = shape->contours[--shape->contour_count];
        return;
    }
    point size = box_size(outline_node_bounds(shape)), moves[MAX_NODES] = {0};
    float reach = greater(size.x, size.y) * random_between(random, 0.12f, 0.35f);
    point push = times(at_angle(random_between(random, 0, 2 * PI)), reach);
    int before = ring.first + random_below(random, ring.count), i = before;
    bool cut = ring.count > 7 && random_uniform(random) < 0.4f;
    for (int k = (cut ? 2 : 1) + random_below(random, max_int(ring.count / 4, 1)); k > 0; k--) {
        i = contour_next(ring, i);
        moves[i] = cut ? minus(shape->nodes[before].at, shape->nodes[i].at) : push;
    }
    outline_move_nodes(shape, moves);
}

typedef struct {
    int face_index, glyph_index;
    glyph drawn;
} example;

static void pick_real(example *picked, lesson *today) {
    float weights[GLYPH_COUNT];
    picked->face_index = training_set_pick(today->set, today->side, &today->random);
    training_set_glyphs(today->set, picked->face_index, weights);
    picked->glyph_index = random_choice(&today->random, weights, GLYPH_COUNT);
    dataset_glyph(&today->set->data, picked->face_index, picked->glyph_index, &picked->drawn);
}

static void pick_damaged(example *picked, lesson *today) {
    const sketchbook *book = &today->set->failures;
    if (today->side != SPLIT_TRAIN || book->count < LEAST_SKETCHES ||
        random_uniform(&today->random) > SKETCH_SHARE) {
        pick_real(picked, today);
        damage(&picked->drawn.shape, &today->random);
        return;
    }
    const sketch *failure = &book->sketches[random_below(&today->random, book->count)];
    picked->face_index = failure->face_index;
    picked->glyph_index = failure->glyph;
    rows_decode(&picked->drawn, failure->drawn.rows, failure->drawn.count);
}

static void add_example(critic_desk *desk, int at, lesson *today) {
    const training_set *set = today->set;
    random_stream *random = &today->random;
    float look[STYLE_INPUTS], fate = random_uniform(random);
    bool damaged = fate<DAMAGED_SHARE, foreign = fate> 1 - FOREIGN_SHARE;
    example shown;
    (damaged ? pick_damaged : pick_real)(&shown, today);
    desk->targets[at] = damaged ? CRITIC_DAMAGED : foreign ? CRITIC_FOREIGN : shown.glyph_index;
    style seen =
        set->styles[foreign ? training_set_pick(set, today->side, random) : shown.face_index];
    if (today->side == SPLIT_TRAIN) {
        warp by = warp_choose(set->styles[shown.face_index].measures, random);
        warp_glyph(&by, &shown.drawn, shown.glyph_index);
        if (is_penned(&set->styles[shown.face_index]))
            rewrite_by_hand(&shown.drawn, random);
        style_blur(&seen, random);
        style_shake(&seen, random);
    }
    polygon flat;
    polygon_from_outline(&flat, &shown.drawn.shape, FOR_MEASURING);
    style_inputs(&today->model->basis, &seen, look);
    critic_inputs(&flat, look, desk->inputs[at]);
}

static void prepare(void *memory, const pass *on, const fontogen_model *model) {
    critic_desk *desk = memory;
    desk->state = perceptron_state_create(on, &model->critic, CRITIC_ROWS);
    desk->device_targets = on->ops->allocate(on->stream, sizeof desk->targets);
    desk->loss = pass_floats(on, 1, 1);
}

static float run(void *memory, const pass *on, lesson *today) {
    critic_desk *desk = memory;
    for (int at = 0; at < CRITIC_ROWS; at++)
        add_example(desk, at, today);
    const compute_ops *ops = on->ops;
    const perceptron *critic = &today->model->critic;
    ops->clear(on->stream, desk->loss, sizeof(float));
    ops->upload(on->stream, desk->device_targets, desk->targets, sizeof desk->targets);
    perceptron_load(on, critic, &desk->state, desk->inputs[0], NULL);
    perceptron_forward(on, critic, &desk->state);
    ops->cross_entropy(on->stream, &(choice){.classes = CRITIC_CLASSES}, desk->loss,
                       desk->state.doutput, desk->state.output, NULL,
                       (int_column){desk->device_targets, 1}, 1.f / CRITIC_ROWS, CRITIC_ROWS);
    if (today->side == SPLIT_TRAIN)
        perceptron_backward(on, critic, &desk->state);
    return pass_read(on, desk->loss);
}

const course CRITIC_COURSE = {CRITIC_ROWS, sizeof(critic_desk), prepare, run};
