#include "make/design.h"

#include "base/text.h"
#include "draw/brief.h"
#include "draw/imagine.h"
#include "make/controls.h"
#include "make/likeness.h"
#include "make/naming.h"
#include "make/stages.h"
#include "model/traits.h"

#include <stdio.h>

typedef enum { FOR_STYLE, FOR_GLYPHS, FOR_NAME, FOR_LIKENESS } random_purpose;

static const double USUAL_ITALIC = 11, LEAST_ITALIC = 7; /* degrees */

static bool imagine_look(const fontogen_model *model, brief *asked, uint64_t seed, design *imagined,
                         buffer *ignored, fontogen_error *error) {
    const fontogen_options *options = &imagined->options;
    bool mono = controls_of(options).mono;
    if (mono)
        buffer_print(&asked->words, " monospaced ");
    if (asked->words.failed)
        return fail_memory(error);
    const char *words = buffer_text(&asked->words);
    if (!imagine_style(model, words, random_key(seed, FOR_STYLE), &imagined->look, ignored,
                       error) ||
        !take_likeness(model, options->like, words, random_key(seed, FOR_LIKENESS), &imagined->look,
                       error))
        return false;
    if (mono)
        imagined->look.measures[MEASURE_MONOSPACED] = 1;
    brief_simplify(asked, &imagined->look);
    memcpy(imagined->effects, asked->effects, sizeof asked->effects);
    return true;
}

/* `weight` stands in for the control of that name. */
static bool imagine(const fontogen_model *model, double weight, design *imagined, buffer *ignored,
                    fontogen_error *error) {
    const fontogen_options *options = &imagined->options;
    fontogen_controls controls = controls_of(options);
    if (!model || !imagined->prompt)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the %s is NULL", model ? "prompt" : "model");
    if (!model_check_segment(model, "make families or variable fonts, or complete a font", error) ||
        !text_check("the prompt", imagined->prompt, FONTOGEN_MAX_PROMPT, error) ||
        !check_options(options, error) || !controls_check(&controls, error))
        return false;
    brief asked = brief_read(model, imagined->prompt);
    uint64_t seed = random_key(options->seed, asked.key);
    imagined->seed = random_key(seed, FOR_GLYPHS);

    if (options->name)
        snprintf(imagined->family, sizeof imagined->family, "%s", options->name);
    else
        invent_name(model, random_key(seed, FOR_NAME), imagined->family);
    bool ok = imagine_look(model, &asked, seed, imagined, ignored, error);
    buffer_release(&asked.words);
    controls.weight = weight;
    if (ok && controls_reshape(&controls)) {
        controls = controls_suited(controls, is_handwritten(&imagined->look));
        controls_approach(&controls, imagined->effects[PIXELS], &imagined->look);
        if (imagined->effects[PIXELS]) /* back onto a grid */
            effects_prepare(imagined->effects, imagined->look.measures);
    }
    return ok;
}

bool design_imagine(const fontogen_model *model, const char *prompt,
                    const fontogen_options *options, design *imagined, buffer *ignored,
                    fontogen_error *error) {
    *imagined = (design){prompt, options ? *options : fontogen_default_options()};
    return imagine(model, controls_of(&imagined->options).weight, imagined, ignored, error);
}

static bool sort_weights(const fontogen_weights *given, fontogen_weights *sorted,
                         fontogen_error *error) {
    if (!check_range("the number of weights", given->count, 1, FONTOGEN_MAX_WEIGHTS, error))
        return false;
    int named[FONTOGEN_MAX_WEIGHTS] = {0};
    for (const int *weight = given->values; weight < given->values + given->count; weight++) {
        if (!check_range("a weight", *weight, 100, 900, error))
            return false;
        int *slot = &named[weight_step(&(font_identity){.weight = *weight}) - 1];
        if (*slot && *slot != *weight)
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "the weights %d and %d would have the same name", *slot, *weight);
        *slot = *weight;
    }
    for (int i = 0; i < FONTOGEN_MAX_WEIGHTS; i++)
        if (named[i])
            sorted->values[sorted->count++] = named[i];
    return true;
}

bool design_imagine_weights(const fontogen_model *model, const char *prompt,
                            const fontogen_options *options, design_kind kind,
                            const fontogen_weights *weights, design *imagined, buffer *ignored,
                            fontogen_error *error) {
    *imagined = (design){prompt, options ? *options : fontogen_default_options(), kind};
    fontogen_controls controls = controls_of(&imagined->options);
    const char *what = kind == FAMILY ? "a family" : "a variable font";
    if (!isnan(controls.weight))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "%s takes a list of weights, not one weight",
                    what);
    if (controls.slant < 1)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the slant of %s is that of its italic, and must be at least 1 degree", what);
    return sort_weights(weights, &imagined->weights, error) &&
           imagine(model, REGULAR_WEIGHT, imagined, ignored, error);
}

double design_italic_angle(const design *chosen) {
    double asked = controls_of(&chosen->options).slant;
    double own = roundf(atanf(chosen->look.measures[MEASURE_SLANT]) / DEGREE);
    return !isnan(asked) ? asked : own < LEAST_ITALIC ? USUAL_ITALIC : own;
}
