#include "draw/imagine.h"

#include "base/random.h"
#include "draw/demands.h"
#include "model/prior.h"

enum { SAMPLES = 16, FLOW_STEPS = 20 };
static const float GUIDANCE = 1.3f; /* stronger guidance asks for styles past the data */
static const float NOISE = 0.85f;   /* under 1, so that samples keep to the well-trodden */

/* Rows [0, SAMPLES) follow the prompt, and the others the same points with no prompt. */
static void flow(const fontogen_model *model, const pass *on, const perceptron_state *state,
                 const int32_t bag[BAG_SIZE], float points[SAMPLES][STYLE_SIZE]) {
    float inputs[2 * SAMPLES][PRIOR_SIZE], ways[2 * SAMPLES][PRIOR_SIZE] = {0};
    int32_t bags[2 * SAMPLES][BAG_SIZE];
    memset(bags, -1, sizeof bags);
    for (int s = 0; s < SAMPLES; s++)
        memcpy(bags[s], bag, sizeof bags[s]);
    for (int step = 0; step < FLOW_STEPS; step++) {
        for (int r = 0; r < 2 * SAMPLES; r++) {
            memcpy(inputs[r], points[r % SAMPLES], sizeof points[0]);
            prior_set_time(inputs[r], (float)step / FLOW_STEPS);
        }
        perceptron_load(on, &model->prior, state, inputs[0], bags[0]);
        perceptron_forward(on, &model->prior, state);
        on->ops->download(on->stream, ways, state->output, sizeof ways);
        for (int s = 0; s < SAMPLES; s++) {
            add_scaled(points[s], ways[s], GUIDANCE / FLOW_STEPS, STYLE_SIZE);
            add_scaled(points[s], ways[SAMPLES + s], (1 - GUIDANCE) / FLOW_STEPS, STYLE_SIZE);
        }
    }
}

bool imagine_style(const fontogen_model *model, const char *words, uint64_t key_bits,
                   style *imagined, buffer *ignored, fontogen_error *error) {
    int32_t bag[BAG_SIZE];
    prior_bag(model->vocabulary, words, bag, ignored);
    float points[SAMPLES][STYLE_SIZE];
    random_stream random = {key_bits};
    for (int i = 0; i < SAMPLES * STYLE_SIZE; i++)
        points[i / STYLE_SIZE][i % STYLE_SIZE] = NOISE * random_normal(&random);
    pass on = model_pass(model, PRIOR, model->ops->stream_create());
    if (!on.stream)
        return fail_memory(error);
    perceptron_state state = perceptron_state_create(&on, &model->prior, 2 * SAMPLES);
    if (on.ops->finish(on.stream))
        flow(model, &on, &state, bag, points);
    bool ok = on.ops->finish(on.stream) && !ignored->failed;
    on.ops->stream_destroy(on.stream);
    if (!ok)
        return fail_memory(error);
    demands wanted = demands_read(words);
    float least = INFINITY;
    for (int s = 0; s < SAMPLES; s++) {
        style sampled;
        style_from_vector(&model->basis, points[s], &sampled);
        float missing = demands_shortfall(&wanted, &model->basis, &sampled);
        if (missing < least) {
            least = missing;
            *imagined = sampled;
        }
    }
    if (least == INFINITY)
        return fail(error, FONTOGEN_FAILED,
                    "the model's prior gives no style; its weights are unusable");
    demands_enforce(&wanted, imagined);
    return true;
}
