#include "complete/infer.h"

#include "complete/gauge.h"
#include "draw/brief.h"
#include "draw/imagine.h"
#include "font/stature.h"

#include <stdlib.h>

enum { DRAWS = 3, PROPOSALS = DRAWS * IMAGINED_STYLES, SCORED_ROWS = 112 };
static const float SPREAD =
    3; /* the nats by which a proposal must fall short to count 1/e as much */

static void hold_known(style *proposed, const style *seen) {
    for (int m = 0; m < MEASURE_COUNT; m++)
        proposed->measures[m] =
            isnan(seen->measures[m]) ? proposed->measures[m] : seen->measures[m];
    if (!isnan(seen->latent[0]))
        memcpy(proposed->latent, seen->latent, sizeof seen->latent);
    for (int t = 0; t < TRAIT_COUNT; t++)
        proposed->traits[t] = proposed->traits[t] > 0.5f ? 1 : 0;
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

bool infer_style(const fontogen_model *model, scorer *judge, const exemplars *found,
                 const char *prompt, uint64_t seed, style *inferred, fontogen_error *error) {
    style seen = gauge_style(&model->basis, found), proposals[PROPOSALS];
    float scores[PROPOSALS];
    int glyphs[GLYPH_COUNT], count = most_telling(&found->face, glyphs);
    brief asked = brief_read(model, prompt);
    bool ok = true;
    for (size_t d = 0; ok && d < DRAWS; d++)
        ok = imagine_around(model, buffer_text(&asked.words), &seen, random_key(seed, d),
                            proposals + d * IMAGINED_STYLES, NULL, error);
    buffer_release(&asked.words);
    for (int i = 0; ok && i < PROPOSALS; i++) {
        hold_known(&proposals[i], &seen);
        scores[i] = score_glyphs(judge, &proposals[i], &found->face, glyphs, count, SCORED_ROWS);
        ok = isfinite(scores[i]) ||
             fail(error, FONTOGEN_FAILED, "the model gives no style; its weights are unusable");
    }
    if (!ok)
        return false;
    blend(&model->basis, proposals, scores, inferred);
    hold_known(inferred, &seen);
    return true;
}

float infer_small_capitals(scorer *judge, const exemplars *found, const style *seen) {
    enum { MOST_WITNESSES = 4 };
    face *trial = calloc(1, sizeof *trial);
    float favour = 0, heights = 0;
    int witnesses = 0;
    style unknown = *seen;
    for (int m = 0; m < MEASURE_COUNT; m++)
        unknown.measures[m] = m == MEASURE_SLANT ? seen->measures[m] : NAN;
    for (const char32_t *c = U"naerhbdgtfmq"; trial && *c && witnesses < MOST_WITNESSES; c++) {
        int small = glyph_of(*c), capital = glyph_of(*c - 'a' + 'A');
        const glyph *source = &found->face.glyphs[small];
        float top = outline_node_bounds(&source->shape).high.y / CAP_HEIGHT;
        if (!is_drawn(source) || top < 0.3f)
            continue;
        /* Each reading gets the size that suits it, so that only the shape decides. */
        float scales[2] = {1 / top, lesser(usual_stature(*c).top * 1.08f / top, 1)};
        for (int reading = 0; reading < 2; reading++) {
            int index = reading ? small : capital;
            trial->glyphs[index] = *source;
            outline_transform(&trial->glyphs[index].shape,
                              &(transform){scales[reading], 0, scales[reading]});
            favour +=
                (reading ? -1.f : 1.f) * score_glyphs(judge, &unknown, trial, &index, 1, MAX_ROWS);
        }
        heights += top;
        witnesses++;
    }
    free(trial);
    return favour > 0 ? heights / (float)witnesses : 0;
}
