/* fontogen_generate: prompt, style, glyphs, finishing, file. */
#include "assembly/repertoire.h"
#include "formats/font_object.h"
#include "formats/truetype.h"
#include "make/design.h"
#include "make/stages.h"

#include <stdlib.h>

static bool make_font(const fontogen_model *model, const design *chosen,
                      const fontogen_options *options, face *made, fontogen_font *font,
                      fontogen_error *error) {
    face_order order = {chosen->look, .seed = chosen->seed};
    finish_plan plan;
    repertoire wanted;
    if (!repertoire_read(&wanted, options->glyphs, error) ||
        !choose_glyphs(options->glyphs, chosen->effects, order.wanted, error) ||
        !draw_finished(model, &order, options, made, &plan, error))
        return false;
    derive_face(&plan, made);
    effects_apply(chosen->effects, &plan, made);
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (g >= KERNEL_COUNT || !is_among(CHARSET[g], wanted.characters))
            outline_clear(&made->glyphs[g].shape);
    font_identity identity =
        font_identify(chosen->family, json_string_value(model->licence), chosen->look.measures);
    font_name(&identity, NAME_FULL, &font->name);
    truetype_write(made, &identity, &font->data);
    return (!font->data.failed && !font->name.failed) || fail_memory(error);
}

fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error) {
    fontogen_options defaults = fontogen_default_options();
    options = options ? options : &defaults;
    design chosen;
    fontogen_font *font = calloc(1, sizeof *font);
    face *made = malloc(sizeof *made);
    bool ok = font && made
                  ? design_imagine(model, prompt, options, &chosen, &font->ignored_words, error) &&
                        make_font(model, &chosen, options, made, font, error)
                  : fail_memory(error);
    free(made);
    if (ok)
        return font;
    fontogen_font_destroy(font);
    return NULL;
}
