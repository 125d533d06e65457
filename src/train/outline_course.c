/* Teaching the outline model. A sequence is glyphs of one face: first a few references, which all
 * later glyphs see, and then glyphs that see only the references and themselves. */
#include "train/course.h"

#include "font/kinship.h"
#include "model/traits.h"
#include "train/augment.h"

enum { MOST_SHARED_ROWS = 208 };
static const float FREE_FORM_SHARE = 0.03f, ANCHOR_SHARE = 0.5f;
static const float KIN_FACTOR = 3; /* a glyph whose relative is a reference is drawn more often */

typedef struct {
    outline_state state;
    outline_batch batch;
    face measured;
    const pass *on;
    const outline_net *net;
} outline_desk;

typedef struct {
    int face_index;
    warp warp;
    style style;
    bool by_hand;
    float weights[GLYPH_COUNT]; /* of the glyphs not yet used */
} sequence_plan;

static sequence_plan plan_sequence(face *measured, lesson *today) {
    const training_set *set = today->set;
    sequence_plan plan = {.face_index = training_set_pick(set, today->side, &today->random),
                          .warp = NO_WARP};
    plan.style = set->styles[plan.face_index];
    training_set_glyphs(set, plan.face_index, plan.weights);
    if (today->side != SPLIT_TRAIN)
        return plan;
    plan.warp = warp_choose(plan.style.measures, &today->random);
    plan.by_hand = is_handwritten(&plan.style) || has_trait(&plan.style, "blackletter");
    const char32_t *const shown = MEASURED_CHARACTERS LATENT_CHARACTERS;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        if (glyph_among(g, shown)) {
            dataset_glyph(&set->data, plan.face_index, g, &measured->glyphs[g]);
            warp_glyph(&plan.warp, &measured->glyphs[g], g);
        }
    measured->slant = plan.style.measures[MEASURE_SLANT];
    measured->space = plan.style.measures[MEASURE_SPACE] * plan.warp.stretch;
    style_of_face(&today->model->basis, measured, &plan.style);
    style_blur(&plan.style, &today->random);
    return plan;
}

static int pick_glyph(sequence_plan *plan, bool reference, lesson *today) {
    random_stream *random = &today->random;
    int chosen = glyph_of(ANCHORS[random_below(random, ANCHOR_COUNT)]);
    if (!reference || random_uniform(random) >= ANCHOR_SHARE || !plan->weights[chosen])
        chosen = random_choice(random, plan->weights, GLYPH_COUNT);
    if (chosen < 0) { /* a face of a few simple glyphs can run out */
        training_set_glyphs(today->set, plan->face_index, plan->weights);
        chosen = random_choice(random, plan->weights, GLYPH_COUNT);
    }
    plan->weights[chosen] = 0;
    for (int g = 0; reference && g < GLYPH_COUNT; g++)
        plan->weights[g] *= are_kin(chosen, g) ? KIN_FACTOR : 1;
    return chosen;
}

static void add_sequence(outline_batch *batch, face *measured, int sequence, lesson *today) {
    sequence_plan plan = plan_sequence(measured, today);
    random_stream *random = &today->random;
    style_inputs(&today->model->basis, &plan.style, batch->styles[sequence]);
    int first = sequence * SEQUENCE_ROWS, shared = 0,
        references = 1 + random_below(random, MOST_REFERENCES);
    for (int at = first; at < first + SEQUENCE_ROWS;) {
        bool reference = references > 0;
        commission task = {pick_glyph(&plan, reference, today), false, &plan.style};
        task.free_form =
            !reference && today->side == SPLIT_TRAIN && random_uniform(random) < FREE_FORM_SHARE;
        glyph drawn;
        glyph_rows rows;
        dataset_glyph(&today->set->data, plan.face_index, task.glyph, &drawn);
        warp_glyph(&plan.warp, &drawn, task.glyph);
        if (plan.by_hand)
            rewrite_by_hand(&drawn, random);
        if (!(task.free_form ? rows_encode_freely(&rows, &drawn, random)
                             : rows_encode(&rows, &drawn))) {
            task.free_form = false; /* it left the grid: take it as it is stored */
            dataset_rows(&today->set->data, plan.face_index, task.glyph, &rows);
        }
        at = outline_batch_add(batch, at, &rows, &task);
        references = reference && at - first <= MOST_SHARED_ROWS ? references : 0;
        if (references > 0) {
            shared = at - first;
            references--;
        }
    }
    batch->positions[first].shared = shared;
}

void outline_batch_make(outline_batch *batch, face *scratch, lesson *today) {
    for (int s = 0; s < SEQUENCES; s++)
        add_sequence(batch, scratch, s, today);
}

static void prepare(void *memory, const pass *on, const fontogen_model *model) {
    outline_desk *desk = memory;
    desk->on = on;
    desk->net = &model->outlines;
    outline_state_create(&desk->state, on, desk->net, BATCH_ROWS, SEQUENCES);
}

static void learn(void *memory) {
    const outline_desk *desk = memory;
    outline_net_forward(desk->on, desk->net, &desk->state);
    outline_net_backward(desk->on, desk->net, &desk->state);
}

static float run(void *memory, const pass *on, lesson *today) {
    outline_desk *desk = memory;
    outline_batch_make(&desk->batch, &desk->measured, today);
    outline_net_load(on, desk->net, &desk->state, &desk->batch);
    if (today->side != SPLIT_TRAIN)
        outline_net_forward(on, desk->net, &desk->state);
    else if (on->dropout > 0) /* its key changes, so the work cannot be replayed */
        learn(desk);
    else
        on->ops->repeat(on->stream, desk, learn, desk);
    return pass_read(on, desk->state.loss);
}

const course OUTLINE_COURSE = {BATCH_ROWS, sizeof(outline_desk), prepare, run};
