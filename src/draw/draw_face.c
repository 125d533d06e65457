#include "draw/draw_face.h"

#include "base/threads.h"
#include "draw/contest.h"
#include "effects/pens.h"
#include "effects/repair.h"
#include "font/proportions.h"
#include "model/traits.h"

static const float HEAVIEST_SERIF = 56, HEAVIEST_SANS = 62; /* stems that the model draws well */
static const float HEAVIEST_PEN = 26; /* a heavier hand is drawn well enough as it is */

static const float HEAVIEST_MATCHING_PEN =
    40; /* but not evenly enough to stand beside real writing */

static void finish_winners(const finish_plan *plan, face *drawn, int threads) {
#pragma omp parallel for schedule(dynamic) num_threads(threads_for(threads, MOST_PAINTERS))
    for (int g = 0; g < GLYPH_COUNT; g++) {
        glyph *winner = &drawn->glyphs[g];
        if (!is_drawn(winner))
            continue;
        glyph_repair(winner);
        if (plan->pen != NO_PEN && pen_write(plan, winner, g))
            fit_heights(plan, &winner->shape, g);
        else
            finish_glyph(plan, winner, g);
    }
}

static pen_kind pen_for(const face_order *order) {
    if (order->broad_nib)
        return BROAD_NIB;
    float heaviest = order->beside_writing ? HEAVIEST_MATCHING_PEN : HEAVIEST_PEN;
    return is_handwritten(&order->look) && order->look.measures[MEASURE_STEM] < heaviest
               ? POINTED_PEN
               : NO_PEN;
}

/* A black face has too little room for the model's slips, so it is drawn bold and then made
 * heavier. Given glyphs show their own weight, though. */
static bool is_drawn_lighter(const face_order *order, float measures[MEASURE_COUNT]) {
    proportions lighter = ANY_PROPORTIONS;
    lighter.stem = has_trait(&order->look, "serif") ? HEAVIEST_SERIF : HEAVIEST_SANS;
    if (order->given_count || measures[MEASURE_STEM] < lighter.stem + 3)
        return false;
    measures_set_proportions(measures, proportions_settle(proportions_of(measures), lighter));
    return true;
}

bool draw_face(const fontogen_model *model, const face_order *order,
               const fontogen_options *options, face *drawn, finish_plan *plan,
               fontogen_error *error) {
    const float *measures = order->look.measures;
    style sketched = order->look;
    pen_kind writing = pen_for(order);
    pen_prepare(writing, sketched.measures);
    bool lighter = is_drawn_lighter(order, sketched.measures);
    *plan = finish_plan_for(sketched.measures, is_handwritten(&order->look));
    plan->pen = writing;
    if (!hold_contest(model, order, &sketched, options, plan, drawn, error))
        return false;
    if (writing != NO_PEN) { /* its own weight, not that of its sketch */
        plan->stem = measures[MEASURE_STEM];
        plan->small_stem = measures[MEASURE_SMALL_STEM];
        plan->hairline = measures[MEASURE_HAIRLINE];
    }
    drawn->slant = measures[MEASURE_SLANT];
    drawn->space = sketched.measures[MEASURE_SPACE];
    finish_winners(plan, drawn, options->threads);
    if (!lighter)
        return true;
    proportions heavy = ANY_PROPORTIONS;
    heavy.stem = measures[MEASURE_STEM];
    return face_set_proportions(drawn, plan, heavy, options->threads) || fail_memory(error);
}
