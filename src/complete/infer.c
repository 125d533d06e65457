#include "complete/infer.h"

#include "complete/gauge.h"
#include "complete/likelihood.h"
#include "draw/demands.h"
#include "draw/imagine.h"
#include "model/traits.h"

#include <stdlib.h>

enum { DRAWS = 3, PROPOSALS = DRAWS * IMAGINED_STYLES, SCORED_ROWS = 112 };
static const float SPREAD =
    5; /* the nats by which a proposal must fall short to count 1/e as much */

/* Under these traits the model breaks glyphs. A plain relative serves better. */
static const char *const UNDRAWABLE[] = {"outline", "rough", "segmented", "swash"};

static bool says_something(const char *words) {
    return words[strspn(words, " ")];
}

static void hold_known(style *proposed, const style *seen) {
    for (int m = 0; m < MEASURE_COUNT; m++)
        proposed->measures[m] =
            isnan(seen->measures[m]) ? proposed->measures[m] : seen->measures[m];
    if (!isnan(seen->latent[0]))
        memcpy(proposed->latent, seen->latent, sizeof seen->latent);
    for (int t = 0; t < TRAIT_COUNT; t++)
        proposed->traits[t] = proposed->traits[t] > 0.5f ? 1 : 0;
    for (int i = 0; i < COUNT_OF(UNDRAWABLE); i++)
        proposed->traits[trait_named(UNDRAWABLE[i])] = 0;
}

static void blend(const style_basis *basis, const style *proposals, const float *scores,
                  style *mean) {
    float sum[STYLE_SIZE] = {0}, total = 0, best = -INFINITY;
    for (int i = 0; i < PROPOSALS; i++)
        best = greater(best, scores[i]);
    for (int i = 0; i < PROPOSALS; i++)
        total += expf((scores[i] - best) / SPREAD);
    for (int i = 0; i < PROPOSALS; i++) {
        float vector[STYLE_SIZE];
        style_to_vector(basis, &proposals[i], vector);
        add_scaled(sum, vector, expf((scores[i] - best) / SPREAD) / total, STYLE_SIZE);
    }
    style_from_vector(basis, sum, mean);
}

/* The norms know the proportions that the glyphs do not show better than the prior does. */
static bool forecast_proportions(const fontogen_model *model, const exemplars *found, style *seen) {
    static const measure PROPORTIONS[] = {MEASURE_X_HEIGHT,  MEASURE_ASCENDER,
                                          MEASURE_DESCENDER, MEASURE_FIGURE_HEIGHT,
                                          MEASURE_O_WIDTH,   MEASURE_N_WIDTH};
    census taken = census_of(&found->face, seen->measures);
    forecast expected;
    if (!norms_forecast(&model->norms, &taken, &expected))
        return false;
    for (const measure *m = PROPORTIONS; m < PROPORTIONS + COUNT_OF(PROPORTIONS); m++)
        if (isnan(seen->measures[*m]))
            seen->measures[*m] = measure_from_eased(*m, expected.likeliest.measures[*m]);
    return true;
}

/* What the glyphs leave open is made plain. A hand loses flourishes even where its H shows them,
 * since the model breaks them. */
static void make_drawable(const exemplars *found, const style *gauged, style *inferred) {
    trim_flourishes(inferred);
    inferred->measures[MEASURE_PIECES] = 1;
    if (is_handwritten(inferred)) {
        gauge_pen(found, inferred->measures);
        return;
    }
    settle_figures(inferred);
    hold_known(inferred, gauged);
}

/* The model draws staircases badly, so a pixel font is drawn smooth and then put on its grid. */
bool smooth_style(const fontogen_model *model, float cell, const char *words, uint64_t seed,
                  style *inferred, fontogen_error *error) {
    style plain;
    buffer ignored = {0};
    bool serifed = inferred->measures[MEASURE_SERIF] > 1.5f * cell;
    bool ok = imagine_style(model,
                            says_something(words) ? words
                            : serifed             ? "slab serif"
                                                  : "squarish sans",
                            seed, &plain, &ignored, error);
    buffer_release(&ignored);
    if (!ok)
        return false;
    float *measures = plain.measures;
    memcpy(measures, inferred->measures, (MEASURE_MONOSPACED + 1) * sizeof *measures);
    measures[MEASURE_ASCENDER] = measures[MEASURE_FIGURE_HEIGHT] = CAP_HEIGHT;
    measures[MEASURE_HAIRLINE] = cell;
    for (measure m = MEASURE_STEM; m <= MEASURE_X_HEIGHT; m++)
        measures[m] = cell * greater(roundf(measures[m] / cell), 1);
    measures[MEASURE_DESCENDER] = cell * roundf(measures[MEASURE_DESCENDER] / cell);
    *inferred = plain;
    return true;
}

bool infer_style(const fontogen_model *model, const exemplars *found, const char *words,
                 uint64_t seed, style *inferred, fontogen_error *error) {
    style gauged = gauge_style(&model->basis, found), seen = gauged, proposals[PROPOSALS];
    float scores[PROPOSALS];
    int glyphs[GLYPH_COUNT], count = most_telling(&found->face, glyphs);
    scorer *judge = scorer_create(model);
    bool ok = (judge && (says_something(words) || !model->norms.known ||
                         forecast_proportions(model, found, &seen))) ||
              fail_memory(error);
    for (size_t d = 0; ok && d < DRAWS; d++)
        ok = imagine_around(model, words, &seen, random_key(seed, d),
                            proposals + d * IMAGINED_STYLES, NULL, error);

    for (int i = 0; ok && i < PROPOSALS; i++) {
        hold_known(&proposals[i], &seen);
        scores[i] = score_glyphs(judge, &proposals[i], &found->face, glyphs, count, SCORED_ROWS);
        ok = isfinite(scores[i]) ||
             fail(error, FONTOGEN_FAILED, "the model gives no style; its weights are unusable");
    }
    scorer_destroy(judge);
    if (!ok)
        return false;
    blend(&model->basis, proposals, scores, inferred);
    hold_known(inferred, &seen);
    make_drawable(found, &gauged, inferred);
    return true;
}
