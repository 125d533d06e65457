#include "complete/conform.h"

#include "base/threads.h"
#include "effects/repair.h"
#include "font/kinship.h"
#include "font/reshape.h"

static const float TRUST = 0.75f;   /* the forecast's share of a width */
static const float FURTHEST = 0.2f; /* as a logarithm */
/* Their width is a matter of having serifs or hooks, and no width between would do. */
static const char32_t TWO_FORMED[] = U"IJijl1";

void conform_face(const forecast *expected, const finish_plan *plan, face *drawn, int threads) {
#pragma omp parallel for schedule(dynamic) num_threads(threads_for(threads, ALPHANUMERIC_COUNT))
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
        glyph *changed = &drawn->glyphs[g];
        if (!is_drawn(changed) || glyph_among(g, TWO_FORMED))
            continue;
        float sizes[SIZE_KINDS];
        glyph_sizes(changed, sizes);
        float lack = expected->likeliest.glyphs[g][SIZE_WIDTH] - sizes[SIZE_WIDTH];
        reshaping by = SAME_SHAPE;
        by.width = expf(clamp(TRUST * lack, -FURTHEST, FURTHEST));
        reshape_glyph(plan, by, changed, g);
        glyph_repair(changed);
    }
}
