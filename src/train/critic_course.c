/* Teaching the critic: real glyphs under their characters, glyphs spoiled in the ways that sampling
 * spoils them under "damaged", and glyphs shown with another face's style under "foreign". */
#include "train/course.h"

#include "model/critic.h"
#include "outline/offset.h"
#include "train/augment.h"

enum { CRITIC_ROWS = 256 };
static const float DAMAGED_SHARE = 0.27f, FOREIGN_SHARE = 0.2f;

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

static void add_example(critic_desk *desk, int at, lesson *today) {
    const training_set *set = today->set;
    random_stream *random = &today->random;
    int face_index = training_set_pick(set, today->side, random);
    float weights[GLYPH_COUNT], look[STYLE_INPUTS], fate = random_uniform(random);
    training_set_glyphs(set, face_index, weights);
    int chosen = desk->targets[at] = random_choice(random, weights, GLYPH_COUNT);
    glyph drawn;
    dataset_glyph(&set->data, face_index, chosen, &drawn);
    style seen = set->styles[face_index];
    if (fate < FOREIGN_SHARE) {
        seen = set->styles[training_set_pick(set, today->side, random)];
        desk->targets[at] = CRITIC_FOREIGN;
    } else if (fate < FOREIGN_SHARE + DAMAGED_SHARE) {
        damage(&drawn.shape, random);
        desk->targets[at] = CRITIC_DAMAGED;
    }
    if (today->side == SPLIT_TRAIN) {
        warp by = warp_choose(set->styles[face_index].measures, random);
        warp_glyph(&by, &drawn, chosen);
        style_blur(&seen, random);
    }
    polygon flat;
    polygon_from_outline(&flat, &drawn.shape, FOR_MEASURING);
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
