/* Bringing a letter's heavy strokes to the face's weight, which even_strokes cannot do for
 * diagonals and spines, since it does not know whether they are meant to be thick or thin. */
#include "font/reshape.h"
#include "outline/stroke.h"

/* With these two, most letters of real text faces measure from about 0.9 to 1.1 stems. */
static const float HEAVY_SHARE = 0.88f, ALONG_A_STROKE = 1.45f;
static const float FURTHEST = 1.5f; /* a letter that is further off has lost a stroke */

enum { PASSES = 2 }; /* a spine gives only part of what it is asked */

/* In stems; NaN for a glyph without strokes. */
static float heavy_strokes(const outline *shape, float stem) {
    polygon flat;
    strokes found = {0};
    polygon_from_outline(&flat, shape, (accuracy){24, 8 * DEGREE});
    strokes_add(&found, &flat, 6);
    int count = found.count;
    found.count = 0;
    for (const stroke_sample *s = found.samples; s < found.samples + count; s++)
        if (s->thickness < ALONG_A_STROKE * stem)
            found.samples[found.count++] = *s;
    return strokes_quantile(&found, 0, 1, HEAVY_SHARE) / stem;
}

void even_weight(const finish_plan *plan, glyph *evened, int glyph_index) {
    if (glyph_index >= ALPHANUMERIC_COUNT || glyph_among(glyph_index, U"ijr"))
        return; /* their dots and drops would count as strokes */
    float stem = is_small_letter(glyph_index) ? plan->small_stem
                 : is_capital(glyph_index)    ? plan->stem
                                              : (plan->stem + plan->small_stem) / 2;
    float least = glyph_among(glyph_index, U"MNWXZeswxz") ? 0.92f : 0.96f;
    float most = glyph_among(glyph_index, U"CGOQSbcdeopq0235689") ? 1.12f : 1.04f;
    for (int pass = 0; pass < PASSES && plan->hairline <= plan->stem; pass++) {
        float found = heavy_strokes(&evened->shape, stem),
              factor = clamp(found, least, most) / found;
        if (!(fabsf(logf(factor)) > 0.02f && factor < FURTHEST))
            return;
        finish_plan drawn = *plan;
        drawn.stem *= found;
        drawn.small_stem *= found;
        drawn.hairline = lesser(drawn.hairline, drawn.stem);
        reshape_glyph(&drawn, (reshaping){factor, 1, 1, 1}, evened, glyph_index);
    }
}
