#include "make/cut.h"

#include "effects/repair.h"
#include "make/cache.h"
#include "make/record.h"

#include <stdlib.h>

face_order design_order(const design *chosen) {
    return (face_order){chosen->look, .seed = chosen->seed, .broad_nib = chosen->effects[TEXTURA]};
}

bool cut_draw(const fontogen_model *model, const design *chosen, cut *drawn,
              fontogen_error *error) {
    const fontogen_options *options = &chosen->options;
    face_order order = design_order(chosen);
    drawn->look = chosen->look;
    return choose_glyphs(options->glyphs, chosen->effects, order.wanted, error) &&
           draw_face_cached(model, &order, options, &drawn->glyphs, &drawn->plan, error);
}

static void add_spacing(cut *spaced, float extra) {
    for (glyph *g = spaced->glyphs.glyphs; g < spaced->glyphs.glyphs + GLYPH_COUNT; g++)
        if (is_drawn(g)) {
            outline_shift(&g->shape, (point){extra / 2, 0});
            g->advance += extra;
        }
    spaced->glyphs.space += extra;
    spaced->plan.tracking += extra;
    spaced->plan.pitch += spaced->plan.pitch ? extra : 0;
}

/* A pixel face was drawn to the controls, and only its stems can change: by whole cells. */
static bool set_proportions(const design *chosen, proportions asked, cut *shaped) {
    int threads = chosen->options.threads;
    finish_plan *plan = &shaped->plan;
    float *measures = shaped->look.measures;
    if (!chosen->effects[PIXELS]) {
        measures_set_proportions(measures, proportions_settle(proportions_of(measures), asked));
        return face_set_proportions(&shaped->glyphs, plan, asked, threads);
    }
    if (isnan(asked.stem))
        return true;
    float stem = plan->hairline * greater(roundf(asked.stem / plan->hairline), 1);
    measures[MEASURE_STEM] = measures[MEASURE_SMALL_STEM] = stem;
    return face_reshape(&shaped->glyphs, plan, (reshaping){stem / plan->stem, 1, 1, 1}, threads);
}

bool cut_shape(const design *chosen, const fontogen_controls *controls, cut *shaped,
               fontogen_error *error) {
    finish_spacing(&shaped->plan, &shaped->glyphs);
    fontogen_controls suited = controls_suited(*controls, shaped->plan.handwritten);
    if (controls_reshape(controls) &&
        !set_proportions(chosen, controls_proportions(&suited, shaped->look.measures), shaped))
        return fail_memory(error);
    if (!isnan(controls->spacing))
        add_spacing(shaped, (float)controls->spacing / FONT_SCALE);
    if (!isnan(controls->slant))
        shaped->glyphs.slant = tanf((float)controls->slant * DEGREE);
    float *measures = shaped->look.measures;
    measures[MEASURE_X_HEIGHT] = shaped->plan.x_height;
    measures[MEASURE_ASCENDER] = shaped->plan.ascender;
    measures[MEASURE_DESCENDER] = shaped->plan.descender;
    return true;
}

void cut_finish(const design *chosen, cut *finished) {
    derive_face(&finished->plan, &finished->glyphs);
    effects_apply(chosen->effects, &finished->plan, &finished->glyphs);
}

void cut_label(const fontogen_model *model, const design *chosen, const fontogen_controls *controls,
               const style *look, typeface *made) {
    made->identity =
        font_identify(chosen->family, json_string_value(model->licence), look->measures);
    controls_identify(controls, &made->identity);
    typeface_own_strings(made); /* the design may not outlive it */
    record_write(chosen, look, &made->record);
}

bool cut_typeface(const fontogen_model *model, const design *chosen, const cut *drawn,
                  const fontogen_controls *controls, typeface *made, fontogen_error *error) {
    cut *shaped = malloc(sizeof *shaped);
    if (!shaped)
        return fail_memory(error);
    *shaped = *drawn;
    bool ok = cut_shape(chosen, controls, shaped, error);
    if (ok) {
        for (int g = 0; g < GLYPH_COUNT; g++)
            glyph_repair(&shaped->glyphs.glyphs[g]);
        cut_finish(chosen, shaped);
        assembly_options assembly =
            assembly_for(chosen->options.glyphs, &shaped->look, chosen->effects, &shaped->plan);
        ok = assemble(&shaped->glyphs, &shaped->plan, 1, &assembly, made, error);
        cut_label(model, chosen, controls, &shaped->look, made);
    }
    free(shaped);
    return ok;
}
