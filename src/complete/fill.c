#include "complete/fill.h"

#include "complete/conform.h"
#include "complete/gauge.h"
#include "complete/infer.h"
#include "complete/letter_case.h"
#include "draw/brief.h"
#include "font/derive.h"

#include <stdlib.h>

/* A glyph too intricate to refit is stood for by the model's, stretched over it, so that accents
 * and kerning have a shape to go by. */
static void put_given(face *made, const exemplars *found) {
    for (int g = 0; g < GLYPH_COUNT; g++) {
        const glyph *own = &found->face.glyphs[g];
        glyph *slot = &made->glyphs[g];
        if (is_drawn(own)) {
            *slot = *own;
        } else if (found->given[g] && is_drawn(slot)) {
            box from = outline_node_bounds(&slot->shape), to = found->bounds[g];
            transform over = {box_size(to).x / box_size(from).x, 0,
                              box_size(to).y / box_size(from).y};
            over.shift = minus(to.low, transformed(from.low, &over));
            outline_transform(&slot->shape, &over);
            slot->advance = own->advance;
        }
    }
}

/* A coarser grid cannot take a smooth letter, so the model must follow the user's cells itself. */
static bool is_drawn_smooth(const exemplars *found) {
    const float fewest_cells = 6.5f;
    return found->pixel > 0 && found->pixel * fewest_cells < CAP_HEIGHT;
}

static bool choose_style(const fontogen_model *model, exemplars *shown, const char *words,
                         design *chosen, fontogen_error *error) {
    return infer_style(model, shown, words, chosen->seed, &chosen->look, error) &&
           (!is_drawn_smooth(shown) ||
            smooth_style(model, shown->pixel, words, chosen->seed, &chosen->look, error));
}

static bool infer(const fontogen_model *model, exemplars *found, exemplars *shown,
                  const char *prompt, design *chosen, float *small_capitals,
                  fontogen_error *error) {
    if (!find_small_capitals(model, &found->face, small_capitals, error))
        return false;
    *shown = *found;
    if (*small_capitals)
        hide_small_capitals(shown, *small_capitals);
    int glyphs[GLYPH_COUNT];
    if (!most_telling(&shown->face, glyphs))
        *shown = *found;
    brief asked = brief_read(model, prompt);
    memcpy(chosen->effects, asked.effects, sizeof asked.effects); /* only those that it names */
    bool ok = choose_style(model, shown, buffer_text(&asked.words), chosen, error);
    buffer_release(&asked.words);

    float *spacing = &chosen->look.measures[MEASURE_SPACING];
    if (ok) {
        exemplars_space(shown, *spacing);
        *spacing = exemplars_space(found, *spacing);
    }
    return ok;
}

/* From the glyphs, and from the style where they leave a measurement open. */
static bool forecast_sizes(const fontogen_model *model, const exemplars *shown, const style *look,
                           forecast *expected) {
    style seen = gauge_style(&model->basis, shown);
    for (measure m = 0; m < MEASURE_COUNT; m++)
        seen.measures[m] = isnan(seen.measures[m]) ? look->measures[m] : seen.measures[m];
    census taken = census_of(&shown->face, seen.measures);
    return norms_forecast(&model->norms, &taken, expected);
}

static bool draw_missing(const fontogen_model *model, const exemplars *shown, const design *chosen,
                         const char *characters, bool capitals, const fontogen_options *options,
                         filled_face *made, fontogen_error *error) {
    face_order order = {chosen->look, .seed = chosen->seed, .beside_writing = true,
                        .given = &shown->face};
    bool effects[EFFECT_COUNT] = {[CAPITALS] = capitals};
    if (!choose_glyphs(characters, effects, order.wanted, error))
        return false;
    forecast expected;
    if (model->norms.known && !shown->pixel) {
        if (!forecast_sizes(model, shown, &chosen->look, &expected))
            return fail_memory(error);
        order.expected = &expected;
    }
    order.given_count = is_drawn_smooth(shown) ? 0 : most_telling(&shown->face, order.given_glyphs);
    for (int i = 0; i < order.given_count; i++)
        order.wanted[order.given_glyphs[i]] = false;
    if (!draw_face(model, &order, options, &made->face, &made->plan, error))
        return false;
    if (order.expected && made->plan.pen == NO_PEN) /* it would blot a pen's loops */
        conform_face(&expected, &made->plan, &made->face, options->threads);
    put_given(&made->face, shown);
    return true;
}

bool fill_face(const fontogen_model *model, exemplars *found, const char *prompt, design *chosen,
               const char *characters, const fontogen_options *options, filled_face *made,
               fontogen_error *error) {
    exemplars *shown = malloc(sizeof *shown);
    float small_capitals = 0;
    bool ok =
        shown ? infer(model, found, shown, prompt, chosen, &small_capitals, error) &&
                    draw_missing(model, shown, chosen, characters,
                                 small_capitals || chosen->effects[CAPITALS], options, made, error)
              : fail_memory(error);
    free(shown);
    if (!ok)
        return false;
    finish_plan *plan = &made->plan;
    if (small_capitals)
        add_small_capitals(&made->face, plan, small_capitals,
                           gauge_style(&model->basis, found).measures[MEASURE_SMALL_STEM]);
    plan->pitch = gauge_pitch(found);
    put_given(&made->face, found);
    derive_missing(&made->face, plan, found->given);
    finish_spacing(plan, &made->face);
    chosen->effects[PIXELS] |= found->pixel > 0;
    plan->hairline = found->pixel > 0 ? found->pixel : plan->hairline;
    effects_apply(chosen->effects, plan, &made->face);
    put_given(&made->face, found);
    made->assembly = assembly_for(options->glyphs, &chosen->look, chosen->effects, plan);
    made->assembly.capitals |= small_capitals > FULL_SIZE;
    memcpy(made->assembly.fixed, found->given, sizeof found->given);
    return true;
}
