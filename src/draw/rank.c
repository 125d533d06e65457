#include "draw/rank.h"

#include "model/critic.h"
#include "outline/raster.h"
#include "outline/stroke.h"

#include <stdlib.h>

enum { MOST_CROSSINGS = 3 };
static const float STROKE_STEP = 16, LEAST_INK = 20;

/* What faults cost: a crossing, a contour the wrong way round, a cap height of misplacement, a
 * logarithm of wrong thickness, and a nat of the critic's doubt. */
static const float CROSSING = 0.5f, MISDIRECTED = 2, ASTRAY = 5, UNEVENNESS = 6, MISREADING = 1;
static const float MISBUILT = 0.9f; /* a piece or a counter */
static const float CONFUSION = 12;  /* the correlation by which another letter's form fits better */
static const float SURPRISE = 0.5f; /* a nat by which its sizes are unlike their forecast */
static const float PEN_TOLERANCE = 0.4f; /* on UNEVENNESS, where a pen will write the glyph again */
/* What merits earn: correlation with the other candidates, a nat of likelihood a row, and a nat of
 * the critic's odds, up to the most that it can be trusted with. */
static const float AGREEMENT = 5, LIKELIHOOD = 0.4f, CLARITY = 0.25f, SUREST = 5;
/* And correlation with a letterform, and its lead over other letters' up to a safe one. */
static const float CONVENTION = 14, DISTINCTION = 15, SAFE_LEAD = 0.08f;
static const float HAND_FREEDOM = 0.4f; /* on MISBUILT and CONVENTION, or hands turn into sans */

/* Below this agreement the model is unsure what to draw, and the winner is in doubt. */
static const float SOUND_AGREEMENT = 0.8f, LONELINESS = 2;

struct ranker {
    const perceptron *critic;
    const letterforms *forms;
    const forecast *expected;
    float look[STYLE_INPUTS];
    pass on;
    perceptron_state state;
    float *device_scores;

    float inputs[MAX_CANDIDATES][CRITIC_INPUTS];
    float scores[MAX_CANDIDATES][CRITIC_CLASSES];
};

ranker *ranker_create(const fontogen_model *model, compute_stream *stream, const style *wanted,
                      const forecast *expected) {
    ranker *judge = calloc(1, sizeof *judge);
    if (!judge)
        return NULL;
    judge->critic = &model->critic;
    judge->forms = &model->letterforms;
    judge->expected = expected;
    style_inputs(&model->basis, wanted, judge->look);
    judge->on = model_pass(model, CRITIC, stream);
    judge->state = perceptron_state_create(&judge->on, judge->critic, MAX_CANDIDATES);
    judge->device_scores = pass_floats(&judge->on, MAX_CANDIDATES, CRITIC_CLASSES);
    return judge;
}

void ranker_destroy(ranker *judge) {
    free(judge);
}

/* The mean logarithm by which strokes fall outside what the face allows. */
static float unevenness(const polygon *flat, int glyph_index, const finish_plan *plan) {
    stroke_range allowed = stroke_range_of(plan, glyph_index);
    if (!allowed.thick)
        return 0;
    strokes found;
    found.count = 0;
    strokes_add(&found, flat, STROKE_STEP);
    if (!found.count)
        return 0;
    float sum = 0;
    for (const stroke_sample *s = found.samples; s < found.samples + found.count; s++) {
        /* A ray from the end of a stroke runs along it, so only a modest excess is a fault. */
        float excess = logf(s->thickness / (1.1f * allowed.thick + 1));
        float lack = logf(0.75f * allowed.thin / (s->thickness + 0.5f));
        sum += excess > 0.9f ? 0.2f : clamp(greater(excess, lack), 0, 1);
    }
    float heaviest = strokes_quantile(&found, 0, 1, 0.75f);
    float off = greater(logf(heaviest / allowed.thick), logf(allowed.least_thick / heaviest));
    return sum / (float)found.count + 0.5f * greater(off - 0.05f, 0);
}

/* How many pieces and counters a letter or figure has too many or too few. A hand may loop or lift.
 */
static float misbuilt(const polygon *flat, int glyph_index, const finish_plan *plan) {
    if (glyph_index >= ALPHANUMERIC_COUNT || plan->in_pieces)
        return 0;
    int pieces = 0, counters = 0;
    for (int c = 0; c < flat->contour_count; c++)
        *(polygon_contour_area(flat, flat->contours[c]) > 0 ? &pieces : &counters) += 1;
    int least =
        glyph_among(glyph_index, U"B8") ? 2 : glyph_among(glyph_index, U"ADOPQRabdegopq069");
    int most = least + glyph_among(glyph_index, U"Qg04") + (CHARSET[glyph_index] == '0');
    int faults = abs(pieces - 1 - glyph_among(glyph_index, U"ij")) * (CHARSET[glyph_index] != '0') +
                 abs(counters - clamp_int(counters, least, most));
    return (float)min_int(faults, 2) * (plan->handwritten ? HAND_FREEDOM : 1);
}

/* An unusual & or @ is nearly always a broken one. */
static float convention_for(const finish_plan *plan, int glyph_index) {
    if (glyph_among(glyph_index, U"&@"))
        return 2.5f * CONVENTION;
    return CONVENTION * (plan->handwritten && !is_capital(glyph_index) ? HAND_FREEDOM : 1);
}

static void examine(const ranker *judge, const drawing *candidate, const finish_plan *plan,
                    float inputs[CRITIC_INPUTS], appraisal *result) {
    glyph decoded;
    polygon flat;
    result->doubt = INFINITY;
    result->merit = 0;
    if (!candidate->drawn.count)
        return;
    rows_decode(&decoded, candidate->drawn.rows, candidate->drawn.count);
    polygon_from_outline(&flat, &decoded.shape, FOR_MEASURING);
    box frame = polygon_bounds(&flat);
    if (fabsf(polygon_area(&flat)) < LEAST_INK)
        return;
    point heights = fitted_heights(plan, frame, candidate->glyph);
    float astray = fabsf(heights.x - frame.low.y) + fabsf(heights.y - frame.high.y);
    result->doubt = CROSSING * (float)polygon_crossings(&flat, MOST_CROSSINGS) +
                    MISDIRECTED * (float)polygon_misdirected(&flat) + ASTRAY * astray / CAP_HEIGHT +
                    UNEVENNESS * (plan->pen == NO_PEN ? 1 : PEN_TOLERANCE) *
                        unevenness(&flat, candidate->glyph, plan);
    result->doubt += MISBUILT * misbuilt(&flat, candidate->glyph, plan);
    resemblance likeness = letterforms_compare(judge->forms, &decoded, candidate->glyph);
    if (CHARSET[candidate->glyph] == '@' && judge->forms->known)
        result->doubt += CONFUSION * greater(SOUND_AGREEMENT - likeness.own, 0);
    result->doubt += CONFUSION * greater(likeness.rival - likeness.own, 0);
    result->merit = convention_for(plan, candidate->glyph) * likeness.own +
                    DISTINCTION * clamp(likeness.own - likeness.rival, 0, SAFE_LEAD);
    if (judge->expected && candidate->glyph < ALPHANUMERIC_COUNT)
        result->merit -= SURPRISE * forecast_surprise(judge->expected, &flat, candidate->glyph);
    critic_inputs(&flat, judge->look, inputs);
    frame.low.y = -0.35f * CAP_HEIGHT;
    frame.high.y = 1.15f * CAP_HEIGHT;
    rasterise(&flat, frame, PICTURE_SIDE, result->picture);
    standardise(result->picture, PICTURE_SIZE);
}

static void ask_critic(ranker *judge, int count) {
    const pass *on = &judge->on;
    judge->state.path.rows = round_up(count, OPS_ALIGNMENT);
    perceptron_load(on, judge->critic, &judge->state, judge->inputs[0], NULL);
    perceptron_forward(on, judge->critic, &judge->state);
    on->ops->log_probabilities(on->stream, &(choice){.classes = CRITIC_CLASSES},
                               judge->device_scores, judge->state.output, NULL, count);
    on->ops->download(on->stream, judge->scores, judge->device_scores,
                      count * sizeof judge->scores[0]);
}

void ranker_appraise(ranker *judge, const drawing *candidates, int count, const finish_plan *plan,
                     appraisal *results) {
    for (int i = 0; i < count; i++)
        examine(judge, &candidates[i], plan, judge->inputs[i], &results[i]);
    ask_critic(judge, count);
    for (int i = 0; i < count; i++) {
        float named = judge->scores[i][candidates[i].glyph];
        float odds = lesser(named - logf(greater(-expm1f(named), 1e-6f)), SUREST);
        results[i].doubt -= MISREADING * named;
        results[i].merit +=
            CLARITY * odds - results[i].doubt +
            LIKELIHOOD * candidates[i].log_likelihood / (float)candidates[i].drawn.count;
    }
}

verdict choose_candidate(const appraisal *candidates, int count) {
    float all[PICTURE_SIZE] = {0}, inked = 0, best_merit = -INFINITY;
    for (const appraisal *c = candidates; c < candidates + count; c++)
        if (isfinite(c->doubt)) {
            add_scaled(all, c->picture, 1, PICTURE_SIZE);
            inked++;
        }
    verdict best = {-1, INFINITY};
    for (const appraisal *c = candidates; c < candidates + count; c++) {
        if (!isfinite(c->doubt))
            continue;
        float agreed = (dot_product(c->picture, all, PICTURE_SIZE) - 1) / greater(inked - 1, 1);
        if (c->merit + AGREEMENT * agreed > best_merit) {
            best_merit = c->merit + AGREEMENT * agreed;
            best = (verdict){(int)(c - candidates),
                             c->doubt + LONELINESS * greater(SOUND_AGREEMENT - agreed, 0)};
        }
    }
    return best;
}
