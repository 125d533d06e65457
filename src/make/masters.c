#include "make/masters.h"

#include "font/derive.h"
#include "formats/variable/variable.h"

#include <stdlib.h>

static bool shape_plain(const design *chosen, const fontogen_controls *controls, cut *master,
                        fontogen_error *error) {
    if (!cut_shape(chosen, controls, master, error))
        return false;
    derive_glyphs(&master->glyphs, &master->plan);
    finish_spacing(&master->plan, &master->glyphs);
    effects_apply(chosen->effects, &master->plan, &master->glyphs);
    return true;
}

/* An effect would give each weight other nodes, so here the decorated regular is reshaped. */
static bool shape_decorated(const design *chosen, const fontogen_controls *controls, cut *master,
                            fontogen_error *error) {
    float *measures = master->look.measures;
    proportions own = proportions_of(measures), asked = ANY_PROPORTIONS;
    asked.stem =
        own.stem * stem_of_weight((float)controls->weight) / stem_of_weight(REGULAR_WEIGHT);
    proportions goal = proportions_settle(own, asked);
    reshaping by = factors_between(own, goal);
    by.width = 1;
    measures_set_proportions(measures, goal);
    return face_reshape(&master->glyphs, &master->plan, by, chosen->options.threads) ||
           fail_memory(error);
}

bool make_masters(const design *chosen, const cut *drawn, fontogen_controls controls,
                  const fontogen_weights *weights, typeface *masters, style *looks,
                  fontogen_error *error) {
    memset(masters, 0, weights->count * sizeof *masters);
    finish_plan plans[FONTOGEN_MAX_WEIGHTS];
    face *faces = malloc(weights->count * sizeof *faces);
    cut *cuts = malloc(2 * sizeof *cuts);
    bool ok = (faces && cuts) || fail_memory(error), decorated = changes_outlines(chosen->effects);
    if (ok && decorated) {
        cuts[1] = *drawn;
        drawn = &cuts[1];
        controls.weight = REGULAR_WEIGHT;
        if ((ok = cut_shape(chosen, &controls, &cuts[1], error)))
            cut_finish(chosen, &cuts[1]);
    }
    for (int m = 0; ok && m < weights->count; m++) {
        *cuts = *drawn;
        controls.weight = weights->values[m];
        ok = (decorated ? shape_decorated : shape_plain)(chosen, &controls, cuts, error);
        faces[m] = cuts->glyphs;
        plans[m] = cuts->plan;
        looks[m] = cuts->look;
    }
    if (ok) {
        assembly_options assembly =
            assembly_for(chosen->options.glyphs, looks, chosen->effects, plans);
        assembly.pixel = 0; /* weights between whole cells have no grid */
        assembly.decorated = decorated;
        ok = assemble(faces, plans, weights->count, &assembly, masters, error) &&
             masters_agree(masters, weights->count, error);
    }
    free(faces);
    free(cuts);
    return ok;
}
