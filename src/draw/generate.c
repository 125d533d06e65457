/* fontogen_generate: prompt, style, glyphs, finishing, file. */
#include "base/text.h"
#include "base/threads.h"
#include "draw/brief.h"
#include "draw/draw_face.h"
#include "draw/imagine.h"
#include "draw/naming.h"
#include "effects/repair.h"
#include "font/derive.h"
#include "font/finish.h"
#include "formats/font_object.h"
#include "formats/truetype.h"

#include <stdlib.h>

enum { MOST_CANDIDATES = 64, LONGEST_GLYPH_LIST = 100000 };
typedef enum { FOR_STYLE, FOR_GLYPHS, FOR_NAME } random_purpose;

fontogen_options fontogen_default_options(void) {
    return (fontogen_options){.temperature = 0.5, .top_p = 1, .candidates = 8};
}

static bool check_options(const fontogen_options *options, fontogen_error *error) {
    return check_range("temperature", options->temperature, 0, 2, error) &&
           check_range("top-k", options->top_k, 0, MAX_CLASSES, error) &&
           check_range("top-p", options->top_p, 0.01, 1, error) &&
           check_range("candidates", options->candidates, 1, MOST_CANDIDATES, error) &&
           threads_check(options->threads, error) &&
           (!options->name || check_name(options->name, error));
}

static bool read_glyph_list(const char *text, bool wanted[GLYPH_COUNT], fontogen_error *error) {
    for (int g = 0; g < GLYPH_COUNT; g++)
        wanted[g] = !text && g < KERNEL_COUNT;
    if (!text)
        return true;
    if (!text_check("the list of glyphs", text, LONGEST_GLYPH_LIST, error))
        return false;
    bool any = false;
    char32_t character;
    for (const char *start = text; (character = text_next(&text)); start = text) {
        int g = glyph_of(character);
        if (g >= 0 && g < KERNEL_COUNT)
            any = wanted[g] = true;
        else if (character > ' ' && character != 0xA0) /* every font has its spaces */
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "cannot draw \"%.*s\" (U+%04X), which is not in Latin Kernel",
                        (int)(text - start), start, (unsigned)character);
    }
    return any || fail(error, FONTOGEN_BAD_ARGUMENT, "the list of glyphs has no character to draw");
}

static bool make_face(const fontogen_model *model, const style *look,
                      const bool effects[EFFECT_COUNT], const bool wanted[GLYPH_COUNT],
                      const fontogen_options *options, uint64_t seed, face *made,
                      fontogen_error *error) {
    face_order order = {*look, .seed = seed};
    bool *to_draw = order.wanted;
    derive_sources(wanted, to_draw);
    for (int g = 0; effects[CAPITALS] && is_capital(g); g++) {
        to_draw[g] |= to_draw[glyph_of('a') + g];
        to_draw[glyph_of('a') + g] = false;
    }
    finish_plan plan;
    if (!draw_face(model, &order, options, made, &plan, error))
        return false;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        glyph_repair(&made->glyphs[g]);
        finish_glyph(&plan, &made->glyphs[g], g);
    }
    derive_glyphs(made, &plan);
    for (int g = 0; g < GLYPH_COUNT; g++)
        glyph_repair(&made->glyphs[g]);
    finish_spacing(&plan, made);
    effects_apply(effects, &plan, made);
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (!wanted[g])
            outline_clear(&made->glyphs[g].shape);
    return true;
}

static bool make_font(const fontogen_model *model, const brief *asked,
                      const bool wanted[GLYPH_COUNT], const fontogen_options *options,
                      fontogen_font *font, fontogen_error *error) {
    uint64_t seed = random_key(options->seed, asked->key);
    char invented[INVENTED_NAME_SIZE];
    invent_name(model, random_key(seed, FOR_NAME), invented);
    style look;
    if (!imagine_style(model, buffer_text(&asked->words), random_key(seed, FOR_STYLE), &look,
                       &font->ignored_words, error))
        return false;
    brief_simplify(asked, &look);
    face *made = malloc(sizeof *made);
    bool ok = made ? make_face(model, &look, asked->effects, wanted, options,
                               random_key(seed, FOR_GLYPHS), made, error)
                   : fail_memory(error);
    if (ok) {
        font_identity identity = font_identify(options->name ? options->name : invented,
                                               json_string_value(model->licence), look.measures);
        font_name(&identity, NAME_FULL, &font->name);
        truetype_write(made, &identity, &font->data);
        ok = (!font->data.failed && !font->name.failed) || fail_memory(error);
    }
    free(made);
    return ok;
}

fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error) {
    fontogen_options defaults = fontogen_default_options();
    options = options ? options : &defaults;
    bool wanted[GLYPH_COUNT];
    if (!model || !prompt) {
        fail(error, FONTOGEN_BAD_ARGUMENT, "the %s is NULL", model ? "prompt" : "model");
        return NULL;
    }
    if (!text_check("the prompt", prompt, FONTOGEN_MAX_PROMPT, error) ||
        !check_options(options, error) || !read_glyph_list(options->glyphs, wanted, error))
        return NULL;
    brief asked = brief_read(prompt);
    fontogen_font *font = calloc(1, sizeof *font);
    bool ok = font && !asked.words.failed ? make_font(model, &asked, wanted, options, font, error)
                                          : fail_memory(error);
    buffer_release(&asked.words);
    if (ok)
        return font;
    fontogen_font_destroy(font);
    return NULL;
}
