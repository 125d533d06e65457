#include "draw/imagine.h"

#include "base/random.h"
#include "model/measured_words.h"
#include "model/prior.h"
#include "model/traits.h"
#include "model/words.h"

enum { SAMPLES = 16, FLOW_STEPS = 20 };
static const float GUIDANCE = 1.3f; /* stronger guidance asks for styles past the data */
static const float NOISE = 0.85f;   /* under 1, so that samples keep to the well-trodden */
static const float INSIDE = 0.12f;  /* how far into a word's range a measurement is held */
static const float TRUE_SLANT = 0.07f, LEAST_SPACING = 14;

/* Past these limits counters close, strokes vanish or letters collide. */
static const struct {
    measure which;
    float low, high;
} USABLE[] = {{MEASURE_STEM, 7, 92},          {MEASURE_HAIRLINE, 5, 80},
              {MEASURE_X_HEIGHT, 105, 205},   {MEASURE_O_WIDTH, 85, 380},
              {MEASURE_SLANT, -0.05f, 0.45f}, {MEASURE_NODES, 0, 32}};

/* Traits that the model draws badly, or that surprise, unless the prompt leaves no choice. */
static const char *const UNINVITED[] = {"outline", "rough", "segmented",
                                        "stencil", "pixel", "swash"};

/* What the prompt says outright. */
typedef struct {
    float low[MEASURE_COUNT], high[MEASURE_COUNT];
    bool traits[TRAIT_COUNT];
} demands;

/* One word can span several ranges, as "heavy" does; several words must all hold, if they can. */
static void demand_word(demands *wanted, const char *word) {
    float low = INFINITY, high = -INFINITY;
    measure which = 0;
    for (const measured_words *m = MEASURED_WORDS; m < MEASURED_WORDS + MEASURED_WORD_COUNT; m++)
        if (words_contain(m->words, word)) {
            which = m->which;
            low = lesser(low, m->low);
            high = greater(high, m->high);
        }
    if (low < wanted->high[which] && high > wanted->low[which]) {
        wanted->low[which] = greater(wanted->low[which], low);
        wanted->high[which] = lesser(wanted->high[which], high);
    }
}

static demands read_demands(const char *words) {
    demands wanted;
    for (int m = 0; m < MEASURE_COUNT; m++) {
        wanted.low[m] = -INFINITY;
        wanted.high[m] = INFINITY;
    }
    for (int i = 0; i < COUNT_OF(USABLE); i++) {
        wanted.low[USABLE[i].which] = USABLE[i].low;
        wanted.high[USABLE[i].which] = USABLE[i].high;
    }
    if (words_contain(words, "typewriter")) /* which captions also say of proportional faces */
        demand_word(&wanted, "monospaced");
    for (int t = 0; t < TRAIT_COUNT; t++)
        wanted.traits[t] = words_contain(words, TRAITS[t].phrases);
    for (char word[WORD_SIZE]; words_next(&words, word);)
        demand_word(&wanted, word);
    return wanted;
}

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

/* How far a style is from the demands, in standard deviations and missing traits. */
static float shortfall(const style_basis *basis, const style *sampled, const demands *wanted) {
    float sum = 0;
    for (int m = 0; m < MEASURE_COUNT; m++) {
        float value = sampled->measures[m], held = clamp(value, wanted->low[m], wanted->high[m]);
        sum += fabsf(measure_eased(m, value) - measure_eased(m, held)) / basis->measure_spread[m];
    }
    for (int t = 0; t < TRAIT_COUNT; t++)
        sum += wanted->traits[t] && sampled->traits[t] < 0.5f ? 1.f : 0;
    for (int i = 0; i < COUNT_OF(UNINVITED); i++)
        sum += has_trait(sampled, UNINVITED[i]) && !wanted->traits[trait_named(UNINVITED[i])] ? 0.5f
                                                                                              : 0;
    bool in_pieces = has_trait(sampled, "stencil") || has_trait(sampled, "pixel");
    return sum + (in_pieces ? 0 : greater(sampled->measures[MEASURE_PIECES] - 1.15f, 0));
}

static void settle(style *chosen, const demands *wanted) {
    float *measures = chosen->measures, sampled_stem = measures[MEASURE_STEM];
    for (int m = 0; m < MEASURE_COUNT; m++) {
        float low = wanted->low[m], high = wanted->high[m];
        float margin = isfinite(low) ? INSIDE * lesser(high - low, fabsf(low)) : 0;
        measures[m] = clamp(measures[m], low + margin, high - margin);
    }
    float stem = measures[MEASURE_STEM], gain = stem / greater(sampled_stem, 1);
    measures[MEASURE_SMALL_STEM] =
        clamp(measures[MEASURE_SMALL_STEM] * gain, 0.7f * stem, 1.1f * stem);
    measures[MEASURE_HAIRLINE] =
        greater(measures[MEASURE_HAIRLINE] * gain, wanted->low[MEASURE_HAIRLINE]);
    if (!is_handwritten(chosen))
        measures[MEASURE_SPACING] = greater(measures[MEASURE_SPACING], LEAST_SPACING);
    measures[MEASURE_MONOSPACED] = measures[MEASURE_MONOSPACED] > 0.5f ? 1 : 0;
    measures[MEASURE_SLANT] = measures[MEASURE_SLANT] > TRUE_SLANT ? measures[MEASURE_SLANT] : 0;
    for (int t = 0; t < TRAIT_COUNT; t++)
        chosen->traits[t] = chosen->traits[t] > 0.5f ? 1 : 0;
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
    demands wanted = read_demands(words);
    float least = INFINITY;
    for (int s = 0; s < SAMPLES; s++) {
        style sampled;
        style_from_vector(&model->basis, points[s], &sampled);
        float missing = shortfall(&model->basis, &sampled, &wanted);
        if (missing < least) {
            least = missing;
            *imagined = sampled;
        }
    }
    if (least == INFINITY)
        return fail(error, FONTOGEN_FAILED,
                    "the model's prior gives no style; its weights are unusable");
    settle(imagined, &wanted);
    return true;
}
