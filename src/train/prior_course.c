/* Teaching the prior by flow matching: from a point between noise and a face's style, and a prompt
 * for that face, predict the way from the noise to the style. */
#include "train/course.h"

#include "model/prior.h"
#include "train/prompts.h"

enum { PRIOR_ROWS = 256 };
static const float MEASURE_EMPHASIS = 3; /* prompts speak mostly of these */

static const float CONVENTIONAL = 0.5f,
                   REHEARSED = 0.7f; /* shares of the examples, where there are such */

typedef struct {
    perceptron_state state;
    float *device_goals, *loss;
    float inputs[PRIOR_ROWS][PRIOR_SIZE];
    struct {
        float targets[PRIOR_ROWS][PRIOR_SIZE], weights[PRIOR_ROWS][PRIOR_SIZE];
    } goals;
    word_bag bags[PRIOR_ROWS];
} prior_desk;

/* A face of capitals alone still gets a lowercase when it is generated: a tall one, in its weight.
 */
static style with_lowercase(style known) {
    float *measures = known.measures;
    const struct {
        measure which;
        float value;
    } guesses[] = {
        {MEASURE_SMALL_STEM, 0.95f * measures[MEASURE_STEM]},
        {MEASURE_X_HEIGHT, 0.77f * CAP_HEIGHT},
        {MEASURE_N_WIDTH, 0.88f * (measures[MEASURE_H_WIDTH] - 0.1f * measures[MEASURE_SERIF])},
        {MEASURE_ASCENDER, 1.03f * CAP_HEIGHT},
        {MEASURE_DESCENDER, -0.25f * CAP_HEIGHT}};
    for (int i = 0; i < COUNT_OF(guesses); i++)
        if (isnan(measures[guesses[i].which]))
            measures[guesses[i].which] = guesses[i].value;
    return known;
}

/* A face that might have been. With so few faces of each kind, a prior taught only the real ones
 * would look them up. */
static void vary(style *varied, random_stream *random) {
    float *measures = varied->measures;
    float weight = expf(0.16f * random_normal(random)), width = expf(0.07f * random_normal(random));
    measures[MEASURE_STEM] *= weight;
    measures[MEASURE_SMALL_STEM] *= weight;
    measures[MEASURE_HAIRLINE] *= powf(weight, 0.7f);
    for (measure m = MEASURE_H_WIDTH; m <= MEASURE_N_WIDTH; m++)
        measures[m] = measures[m] * width + 0.8f * measures[MEASURE_STEM] * (1 - 1 / weight);
    measures[MEASURE_X_HEIGHT] *= expf(0.025f * random_normal(random));
    for (int k = 0; k < LATENT_SIZE; k++)
        varied->latent[k] += 0.35f * random_normal(random);
}

/* Whether a face's family has two faces at most. A family's faces lie together. */
static bool is_lone(const dataset *data, int face_index) {
    int relatives = 0;
    for (int i = max_int(face_index - 2, 0); i < min_int(face_index + 3, dataset_face_count(data));
         i++)
        relatives += dataset_face_at(data, i)->family == dataset_face_at(data, face_index)->family;
    return relatives <= 2;
}

/* A training face, and a prompt for it from its captions or from a convention. */
static bool describe_face(lesson *today, style *look, word_bag *bag) {
    random_stream *random = &today->random;
    bool training = today->side == SPLIT_TRAIN;
    bool conventional =
        training && today->conventions->count && random_uniform(random) < CONVENTIONAL;
    const convention *followed = conventional ? conventions_pick(today->conventions, random) : NULL;
    int face_index = followed ? convention_pick_face(followed, today->set, random, look)
                              : training_set_pick(today->set, today->side, random);
    const json_t *family = dataset_family_of(&today->set->data, face_index);
    *look = with_lowercase(followed ? *look : today->set->styles[face_index]);
    if (training)
        vary(look, random);
    buffer words = {0};
    buffer_print(&words, " %s ", today->repertory->count ? HOUSE_WORD : "");
    if (followed)
        prompt_by_convention(followed->phrases, family, look, random, &words);
    else
        prompt_invent(family, look, is_lone(&today->set->data, face_index), random, &words);
    *bag = bag_of_words(today->model->vocabulary, buffer_text(&words));
    bool ok = !words.failed;
    buffer_release(&words);
    return ok;
}

static bool choose_example(lesson *today, style *look, word_bag *bag) {
    random_stream *random = &today->random;
    if (today->side != SPLIT_TRAIN || !today->repertory->count ||
        random_uniform(random) >= REHEARSED)
        return describe_face(today, look, bag);
    const rehearsal *chosen = &today->repertory->all[random_below(random, today->repertory->count)];
    *bag = chosen->bag;
    *look = with_lowercase(chosen->look);
    if (chosen->adopted)
        vary(look, random);
    return true;
}

static bool add_example(prior_desk *desk, int at, lesson *today) {
    style look;
    if (!choose_example(today, &look, &desk->bags[at]))
        return false;
    float vector[STYLE_SIZE], time = random_uniform(&today->random);
    style_to_vector(&today->model->basis, &look, vector);
    for (int i = 0; i < STYLE_SIZE; i++) {
        float noise = random_normal(&today->random),
              way = (isnan(vector[i]) ? 0 : vector[i]) - noise;
        desk->inputs[at][i] = noise + time * way;
        desk->goals.targets[at][i] = way;
        desk->goals.weights[at][i] = i < MEASURE_COUNT ? MEASURE_EMPHASIS : 1;
    }
    prior_set_time(desk->inputs[at], time);
    return true;
}

static void prepare(void *memory, const pass *on, const fontogen_model *model) {
    prior_desk *desk = memory;
    desk->state = perceptron_state_create(on, &model->prior, PRIOR_ROWS);
    desk->device_goals = on->ops->allocate(on->stream, sizeof desk->goals);
    desk->loss = pass_floats(on, 1, 1);
}

static float run(void *memory, const pass *on, lesson *today) {
    prior_desk *desk = memory;
    for (int at = 0; at < PRIOR_ROWS; at++)
        if (!add_example(desk, at, today))
            return NAN;
    const compute_ops *ops = on->ops;
    const perceptron *prior = &today->model->prior;
    const size_t count = (size_t)PRIOR_ROWS * PRIOR_SIZE;
    ops->clear(on->stream, desk->loss, sizeof(float));
    ops->upload(on->stream, desk->device_goals, &desk->goals, sizeof desk->goals);
    perceptron_load(on, prior, &desk->state, desk->inputs[0], (const int32_t *)desk->bags);
    perceptron_forward(on, prior, &desk->state);
    ops->squared_error(on->stream, desk->loss, desk->state.doutput, desk->state.output,
                       desk->device_goals, desk->device_goals + count, 1 / (float)count, count);
    if (today->side == SPLIT_TRAIN)
        perceptron_backward(on, prior, &desk->state);
    return pass_read(on, desk->loss);
}

const course PRIOR_COURSE = {PRIOR_ROWS, sizeof(prior_desk), prepare, run};
