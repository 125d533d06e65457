/* fontogen_generate: prompt, style, glyphs, finishing, file. */
#include "formats/font_object.h"
#include "make/classic.h"
#include "make/cut.h"

#include <stdlib.h>

static bool segment_typeface(const fontogen_model *model, const char *prompt,
                             const fontogen_options *options, typeface *made, buffer *ignored,
                             fontogen_error *error) {
    design chosen;
    fontogen_controls controls = options ? controls_of(options) : fontogen_no_controls();
    cut *drawn = malloc(sizeof *drawn);
    bool ok = drawn ? design_imagine(model, prompt, options, &chosen, ignored, error) &&
                          cut_draw(model, &chosen, drawn, error) &&
                          cut_typeface(model, &chosen, drawn, &controls, made, error)
                    : fail_memory(error);
    free(drawn);
    return ok;
}

fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error) {
    buffer ignored = {0};
    typeface made = {0};
    bool ok = model && model->recipe == CLASSIC
                  ? classic_typeface(model, prompt, options, &made, error)
                  : segment_typeface(model, prompt, options, &made, &ignored, error);
    fontogen_font *font = ok ? font_create(&made, error) : NULL;
    typeface_release(&made);
    if (font)
        font->ignored_words = ignored;
    else
        buffer_release(&ignored);
    return font;
}
