#include "make/family.h"

#include "formats/opentype/tables.h"
#include "formats/variable/stat.h"
#include "make/italic.h"
#include "make/masters.h"

#include <stdlib.h>

static const fontogen_weights USUAL_WEIGHTS = {2, {REGULAR_WEIGHT, BOLD_WEIGHT}};

static bool draw_cuts(const fontogen_model *model, fontogen_family *family, fontogen_error *error) {
    const design *chosen = &family->chosen;
    int first = chosen->look.measures[MEASURE_SLANT] > 0 ? ITALIC : UPRIGHT;
    for (int posture = 0; posture < POSTURE_COUNT; posture++) {
        family->controls[posture] = controls_of(&chosen->options);
        family->controls[posture].slant = posture == ITALIC ? design_italic_angle(chosen) : 0;
    }
    return cut_draw(model, chosen, &family->cuts[first], error) &&
           draw_companion(model, chosen, &family->cuts[first], &family->cuts[!first], error);
}

fontogen_font *create_member(typeface *made, const fontogen_font *relative, fontogen_error *error) {
    fontogen_font *font = font_create(made, error);
    if (!font)
        return NULL;
    const font_identity *own = &font->design.identity;
    if (!relative || sfnt_find(&relative->tables, "STAT").size)
        write_stat(&font->tables,
                   (style_attributes){own->weight, own->weight, .italic = own->italic});
    for (size_t at = POST_UNDERLINE; relative && at <= POST_UNDERLINE_THICKNESS; at += 2)
        set16(sfnt_edit(&font->tables, "post"), at,
              get16(sfnt_find(&relative->tables, "post"), at));
    buffer_release(&font->data);
    sfnt_write(&font->tables, &font->data);
    if (!font->data.failed)
        return font;
    fontogen_font_destroy(font);
    fail_memory(error);
    return NULL;
}

/* A font never replaces one that it took its style from, though both may have the same name. */
static bool note_origins(const design *chosen, const buffer *ignored, fontogen_font *font,
                         fontogen_error *error) {
    buffer_print(&font->ignored_words, "%s", buffer_text(ignored));
    for (int f = 0; f < FONTOGEN_MAX_LIKE; f++) {
        const fontogen_font *like = chosen->options.like[f];
        if (like && like->source.size)
            buffer_append(&font->source, like->source.data, like->source.size + 1);
    }
    return !(font->ignored_words.failed || font->source.failed) || fail_memory(error);
}

static bool make_fonts(const fontogen_model *model, fontogen_family *family, const buffer *ignored,
                       fontogen_error *error) {
    typeface members[MOST_MEMBERS] = {0};
    const design *chosen = &family->chosen;
    family->count = POSTURE_COUNT * chosen->weights.count;
    bool ok = true;
    for (int i = 0; ok && i < family->count; i++) {
        fontogen_controls controls = family->controls[i % POSTURE_COUNT];
        int weight = chosen->weights.values[i / POSTURE_COUNT];
        controls.weight = weight;
        ok = cut_typeface(model, chosen, &family->cuts[i % POSTURE_COUNT], &controls, &members[i],
                          error);
        members[i].identity.width_class = members[0].identity.width_class;
    }
    if (ok)
        typefaces_share_line(members, family->count);
    for (int i = 0; i < family->count; i++) {
        ok = ok && (family->fonts[i] = create_member(&members[i], family->fonts[0], error)) != NULL;
        if (ok)
            ok = note_origins(chosen, ignored, family->fonts[i], error);
        typeface_release(&members[i]);
    }
    return ok;
}

static bool keep_design(fontogen_family *family, fontogen_error *error) {
    fontogen_options *options = &family->chosen.options;
    if (options->glyphs)
        buffer_print(&family->glyph_list, "%s", options->glyphs);
    *options = (fontogen_options){.glyphs = (const char *)family->glyph_list.data,
                                  .threads = options->threads};
    family->chosen.prompt = NULL;
    return !family->glyph_list.failed || fail_memory(error);
}

fontogen_family *fontogen_generate_family(const fontogen_model *model, const char *prompt,
                                          const fontogen_options *options,
                                          const fontogen_weights *weights, fontogen_error *error) {
    fontogen_family *family = calloc(1, sizeof *family);
    buffer ignored = {0};
    bool ok = family ? design_imagine_weights(model, prompt, options, FAMILY,
                                              weights ? weights : &USUAL_WEIGHTS, &family->chosen,
                                              &ignored, error) &&
                           draw_cuts(model, family, error) &&
                           make_fonts(model, family, &ignored, error) && keep_design(family, error)
                     : fail_memory(error);
    buffer_release(&ignored);
    if (ok)
        return family;
    fontogen_family_destroy(family);
    return NULL;
}

bool family_sources(const fontogen_family *family, fontogen_font **sources, fontogen_error *error) {
    const fontogen_weights *weights = &family->chosen.weights;
    typeface masters[MOST_MEMBERS] = {0};
    style looks[FONTOGEN_MAX_WEIGHTS];
    bool ok = true;
    for (int posture = 0; ok && posture < POSTURE_COUNT; posture++)
        ok = make_masters(&family->chosen, &family->cuts[posture], family->controls[posture],
                          weights, masters + (size_t)posture * weights->count, looks, error);
    if (ok)
        typefaces_share_line(masters, family->count);
    for (int i = 0; i < family->count; i++) {
        typeface *master = &masters[i % POSTURE_COUNT * weights->count + i / POSTURE_COUNT];
        const typeface *member = &family->fonts[i]->design;
        master->identity = member->identity;
        buffer_append(&master->record, member->record.data, member->record.size);
        sources[i] = ok ? create_member(master, family->fonts[0], error) : NULL;
        ok = sources[i] != NULL;
        typeface_release(master);
    }
    return ok;
}

void fontogen_family_destroy(fontogen_family *family) {
    if (!family)
        return;
    for (int i = 0; i < family->count; i++)
        fontogen_font_destroy(family->fonts[i]);
    buffer_release(&family->glyph_list);
    free(family);
}

int fontogen_family_count(const fontogen_family *family) {
    return family->count;
}

const fontogen_font *fontogen_family_font(const fontogen_family *family, int index) {
    return index >= 0 && index < family->count ? family->fonts[index] : NULL;
}
