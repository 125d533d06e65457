/* fontogen_redraw: read a generated font back, draw some glyphs in sight of the others, assemble a
 * font around them, and splice them into the old one. */
#include "assembly/repertoire.h"
#include "base/text.h"
#include "complete/afresh.h"
#include "complete/splice.h"
#include "drawings/path.h"
#include "effects/repair.h"
#include "font/derive.h"
#include "make/family.h"
#include "make/record.h"

#include <stdlib.h>

typedef struct {
    typeface font, fresh;
    design chosen;
    fontogen_controls controls; /* that are not in the style */
    buffer characters;          /* of the font */
    bool asked[GLYPH_COUNT], changed[GLYPH_COUNT];
    face old;
    cut drawn;
} redrawing;

static bool read_font(redrawing *work, const fontogen_font *source, fontogen_error *error) {
    const char *name = buffer_text(source->source.size ? &source->source : &source->name);
    if (!font_typeface(source, &work->font, error))
        return false;
    work->controls = fontogen_no_controls();
    if (!record_read(&work->font.record, &work->chosen, &work->controls.spacing))
        return fail(
            error, FONTOGEN_BAD_FILE,
            "%s has no record of being generated; `complete --redraw` draws glyphs of any font anew",
            name);
    if (work->chosen.kind == VARIABLE_FONT)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "%s is a variable font, which cannot be redrawn",
                    name);
    repertoire all;
    repertoire_read(&all, NULL, NULL);
    for (const char32_t *c = all.characters; *c; c++)
        if (typeface_find(&work->font, *c) >= 0)
            text_append(&work->characters, *c);
    return !work->characters.failed || fail_memory(error);
}

/* The glyph of the face that gives a character its shape, or its letter's; -1 for a space. */
static int source_of(const redrawing *work, char32_t character) {
    if (mark_of(character))
        return glyph_of(mark_of(character)->source);
    char32_t base = spelling_of(character).base;
    base = work->chosen.effects[CAPITALS] ? capital_of(base) : base;
    return glyph_of(base == U'Đ' ? U'Ð' : base);
}

static bool read_request(redrawing *work, const char *glyphs, fontogen_error *error) {
    repertoire asked;
    if (!glyphs)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "name the glyphs to redraw");
    if (!repertoire_read(&asked, glyphs, error))
        return false;
    for (const char32_t *c = asked.characters; *c; c++) {
        char32_t base = spelling_of(*c).base;
        if (source_of(work, *c) < 0)
            continue;
        if (typeface_find(&work->font, *c) < 0)
            return fail(error, FONTOGEN_BAD_ARGUMENT, "the font has no U+%04X to redraw",
                        (unsigned)*c);
        if (base != *c)
            return fail(
                error, FONTOGEN_BAD_ARGUMENT,
                "U+%04X is a letter with an accent; redraw the letter, U+%04X, and it follows",
                (unsigned)*c, (unsigned)base);
        work->asked[source_of(work, *c)] = true;
    }
    memcpy(work->changed, work->asked, sizeof work->asked);
    derive_dependents(work->changed);
    return true;
}

/* A glyph that is there only as a component has its name but no character. */
static int find_glyph(const typeface *font, char32_t character) {
    char name[GLYPH_NAME_SIZE];
    name_character(character, name);
    int index = typeface_find(font, character);
    return index >= 0 ? index : typeface_find_name(font, name);
}

static void read_face(const typeface *font, face *read) {
    double scale = 1.0 / FONT_SCALE;
    affine upright = {scale, 0, -font->slant * scale, scale, font->slant * SLANT_PIVOT, 0};
    int space = typeface_find(font, ' ');
    read->slant = font->slant;
    read->space = space < 0 ? 0 : (float)typeface_glyph(font, space)->advance / FONT_SCALE;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        int index = find_glyph(font, CHARSET[g]);
        if (index < 0 || typeface_glyph(font, index)->is_mark)
            continue;
        buffer path = {0};
        polygon flat;
        typeface_trace(font, index, &path);
        path_flatten(&path, upright, FOR_FITTING, &flat);
        buffer_release(&path);
        read->glyphs[g].advance = (float)typeface_glyph(font, index)->advance / FONT_SCALE;
        if (!flat.overflowed && polygon_remove_overlaps(&flat))
            glyph_refit(&read->glyphs[g], &flat);
    }
}

static bool draw_face_again(const fontogen_model *model, redrawing *work, fontogen_error *error) {
    const design *chosen = &work->chosen;
    face *made = &work->drawn.glyphs;
    bool plain = !changes_outlines(chosen->effects), fixed[GLYPH_COUNT];
    if (!draw_afresh(model, chosen, buffer_text(&work->characters), &work->old, work->asked,
                     &work->drawn, error) ||
        !cut_shape(chosen, &work->controls, &work->drawn, error))
        return false;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        bool only[GLYPH_COUNT] = {0}, sources[GLYPH_COUNT];
        only[g] = true;
        derive_sources(only, sources);
        fixed[g] = plain && !work->changed[g] && is_drawn(&work->old.glyphs[g]);
        if (fixed[g])
            made->glyphs[g] = work->old.glyphs[g];
        fixed[g] |= work->asked[g] && !sources[g]; /* or geometry would build the same again */
    }
    if (work->drawn.plan.pitch && plain)
        work->drawn.plan.pitch = work->old.space;
    derive_missing(made, &work->drawn.plan, fixed);
    finish_spacing(&work->drawn.plan, made);
    effects_apply(chosen->effects, &work->drawn.plan, made);
    made->slant = work->old.slant;
    return true;
}

static bool assemble_again(redrawing *work, fontogen_error *error) {
    cut *made = &work->drawn;
    assembly_options assembly = assembly_for(buffer_text(&work->characters), &work->chosen.look,
                                             work->chosen.effects, &made->plan);
    for (int g = 0; g < GLYPH_COUNT; g++) {
        int source = source_of(work, CHARSET[g]);
        assembly.fixed[g] =
            !work->changed[source < 0 ? g : source] && is_drawn(&work->old.glyphs[g]);
        if (assembly.fixed[g])
            made->glyphs.glyphs[g] = work->old.glyphs[g];
    }
    return assemble(&made->glyphs, &made->plan, 1, &assembly, &work->fresh, error);
}

static bool replace_glyphs(redrawing *work, fontogen_error *error) {
    bool *replaced = calloc(typeface_glyph_count(&work->font), sizeof *replaced);
    if (!replaced)
        return fail_memory(error);
    repertoire all;
    repertoire_read(&all, NULL, NULL);
    for (const char32_t *c = all.characters; *c; c++) {
        int index = find_glyph(&work->font, *c), letter = source_of(work, *c);
        int mark = spelling_of(*c).mark ? source_of(work, spelling_of(*c).mark) : -1;
        if (index >= 0 && letter >= 0)
            replaced[index] |= work->changed[letter] || (mark >= 0 && work->changed[mark]);
    }
    splice_glyphs(&work->font, replaced, &work->fresh);
    free(replaced);
    return true;
}

static fontogen_font *redraw(const fontogen_model *model, redrawing *work,
                             const fontogen_font *source, const fontogen_options *options,
                             fontogen_error *error) {
    if (!check_options(options, error) || !read_font(work, source, error) ||
        !read_request(work, options->glyphs, error))
        return NULL;
    work->chosen.options = *options;
    /* The old font is part of the key, so that redrawing twice with one seed moves on. */
    work->chosen.seed =
        random_key_of_bytes(options->seed, work->font.record.data, work->font.record.size);
    read_face(&work->font, &work->old);
    if (!draw_face_again(model, work, error) || !assemble_again(work, error) ||
        !replace_glyphs(work, error))
        return NULL;
    record_redrawing(&work->font.record, options);
    if (options->name)
        work->font.identity.family = options->name;
    return create_member(&work->font, source, error);
}

fontogen_font *fontogen_redraw(const fontogen_model *model, const fontogen_font *font,
                               const fontogen_options *options, fontogen_error *error) {
    if (!model || !font || !options) {
        fail(error, FONTOGEN_BAD_ARGUMENT, "redrawing needs a model, a font and options");
        return NULL;
    }
    if (!model_check_segment(model, "redraw glyphs", error))
        return NULL;
    redrawing *work = calloc(1, sizeof *work);
    if (!work) {
        fail_memory(error);
        return NULL;
    }
    fontogen_font *made = redraw(model, work, font, options, error);
    if (made)
        buffer_append(&made->source, font->source.data, font->source.size);
    typeface_release(&work->font);
    typeface_release(&work->fresh);
    buffer_release(&work->characters);
    free(work);
    return made;
}
