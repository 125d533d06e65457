/* fontogen_generate: prompt, style, glyphs, finishing, file. */
#include "formats/font_object.h"
#include "make/design.h"
#include "make/stages.h"

#include <stdlib.h>

static bool make_typeface(const fontogen_model *model, const design *chosen,
                          const fontogen_options *options, face *drawn, typeface *made,
                          fontogen_error *error) {
    face_order order = {chosen->look, .seed = chosen->seed};
    finish_plan plan;
    if (!choose_glyphs(options->glyphs, chosen->effects, order.wanted, error) ||
        !draw_finished(model, &order, options, drawn, &plan, error))
        return false;
    derive_face(&plan, drawn);
    effects_apply(chosen->effects, &plan, drawn);
    assembly_options assembly =
        assembly_for(options->glyphs, &chosen->look, chosen->effects, &plan);
    if (!assemble(drawn, &plan, 1, &assembly, made, error))
        return false;
    made->identity =
        font_identify(chosen->family, json_string_value(model->licence), chosen->look.measures);
    return true;
}

fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error) {
    fontogen_options defaults = fontogen_default_options();
    options = options ? options : &defaults;
    design chosen;
    buffer ignored = {0};
    typeface made = {0};
    face *drawn = malloc(sizeof *drawn);
    bool ok = drawn ? design_imagine(model, prompt, options, &chosen, &ignored, error) &&
                          make_typeface(model, &chosen, options, drawn, &made, error)
                    : fail_memory(error);
    free(drawn);
    fontogen_font *font = ok ? font_create(&made, error) : NULL;
    typeface_release(&made);
    if (font)
        font->ignored_words = ignored;
    else
        buffer_release(&ignored);
    return font;
}
