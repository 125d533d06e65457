/* fontogen_generate_variable: one drawing, reshaped into masters along the weight axis. */
#include "formats/variable/variable.h"
#include "make/masters.h"

#include <stdlib.h>

static const fontogen_weights USUAL_RANGE = {2, {300, BOLD_WEIGHT}};

/* The regular, then the ends of the axis and each bend between them. */
static fontogen_weights master_weights(const fontogen_weights *asked) {
    int lightest = min_int(asked->values[0], REGULAR_WEIGHT);
    int heaviest = max_int(asked->values[asked->count - 1], REGULAR_WEIGHT);
    fontogen_weights chosen = {1, {REGULAR_WEIGHT}};
    for (int weight = lightest; weight <= heaviest; weight++)
        if (weight != REGULAR_WEIGHT &&
            (weight == lightest || weight == heaviest || weight_is_a_bend(weight)))
            chosen.values[chosen.count++] = weight;
    return chosen;
}

static fontogen_font *vary(const fontogen_model *model, const design *chosen, cut *drawn,
                           fontogen_error *error) {
    fontogen_weights weights = master_weights(&chosen->weights);
    if (weights.count < 2) {
        fail(error, FONTOGEN_BAD_ARGUMENT, "a variable font needs a weight other than 400");
        return NULL;
    }
    fontogen_controls controls = controls_of(&chosen->options);
    controls.slant = 0;
    controls.weight = REGULAR_WEIGHT;
    typeface masters[FONTOGEN_MAX_WEIGHTS] = {0};
    style looks[FONTOGEN_MAX_WEIGHTS];
    bool ok = cut_draw(model, chosen, drawn, error) &&
              make_masters(chosen, drawn, controls, &weights, masters, looks, error);
    if (ok)
        cut_label(model, chosen, &controls, looks, masters);
    for (int m = 1; m < weights.count; m++) {
        masters[m].identity = masters[0].identity;
        masters[m].identity.weight = weights.values[m];
    }
    fontogen_font *font =
        ok ? font_create_variable(masters, weights.count, (float)design_italic_angle(chosen), error)
           : NULL;
    for (int m = 0; m < weights.count; m++)
        typeface_release(&masters[m]);
    return font;
}

fontogen_font *fontogen_generate_variable(const fontogen_model *model, const char *prompt,
                                          const fontogen_options *options,
                                          const fontogen_weights *weights, fontogen_error *error) {
    design chosen;
    buffer ignored = {0};
    cut *drawn = malloc(sizeof *drawn);
    bool ok =
        drawn ? design_imagine_weights(model, prompt, options, VARIABLE_FONT,
                                       weights ? weights : &USUAL_RANGE, &chosen, &ignored, error)
              : fail_memory(error);
    fontogen_font *font = ok ? vary(model, &chosen, drawn, error) : NULL;
    free(drawn);
    if (font)
        font->ignored_words = ignored;
    else
        buffer_release(&ignored);
    return font;
}
