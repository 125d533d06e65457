#include "complete/infer.h"

#include "complete/gauge.h"

#include "complete/likelihood.h"
#include "draw/imagine.h"
#include "model/traits.h"

#include <stdlib.h>

enum { DRAWS = 3, PROPOSALS = DRAWS * IMAGINED_STYLES, SCORED_ROWS = 112 };
static const float SPREAD =
    5; /* the nats by which a proposal must fall short to count 1/e as much */

/* Under these traits the model breaks glyphs. A plain relative serves better. */
static const char *const UNDRAWABLE[] = {"outline", "rough", "segmented", "swash"};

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

bool infer_style(const fontogen_model *model, const exemplars *found, const char *words,
                 uint64_t seed, style *inferred, fontogen_error *error) {
    style seen = gauge_style(&model->basis, found), proposals[PROPOSALS];
    float scores[PROPOSALS];
    int glyphs[GLYPH_COUNT], count = most_telling(&found->face, glyphs);
    scorer *judge = scorer_create(model);
    bool ok = judge || fail_memory(error);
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
    return true;
}
