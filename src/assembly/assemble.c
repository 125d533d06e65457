#include "assembly/assemble.h"

#include "assembly/cast.h"
#include "assembly/kerning.h"
#include "assembly/steps.h"
#include "font/derive.h"

#include <stdlib.h>

/* Every glyph is spaced and kerned against these, and the marks that come with them. */
static const char32_t REFERENCES[] = U"HOno0´\u0326";

static char32_t drawn_as(char32_t character) {
    return character == U'Đ' ? U'Ð' : character;
}

static void want(bool wanted[GLYPH_COUNT], char32_t character) {
    int index = glyph_of(drawn_as(character));
    if (index >= 0)
        wanted[index] = true;
}

bool assemble_sources(const char *characters, bool to_draw[GLYPH_COUNT], fontogen_error *error) {
    repertoire asked;
    if (!repertoire_read(&asked, characters, error))
        return false;
    bool wanted[GLYPH_COUNT] = {0};
    for (const char32_t *c = REFERENCES; *c; c++)
        want(wanted, *c);
    for (const char32_t *c = asked.characters; *c; c++) {
        want(wanted, spelling_of(*c).base);
        if (*c >= 0x80) /* for a face of capitals */
            want(wanted, spelling_of(capital_of(*c)).base);
    }

    derive_sources(wanted, to_draw);
    return true;
}

/* Gives a face of capitals its small letters, also those that no effect has copied. */
static void copy_capitals(fount *font) {
    for (int g = 0; g < GLYPH_COUNT; g++) {
        const sort *capital = fount_sort(font, drawn_as(capital_of(CHARSET[g])), USUAL);
        if (is_small(CHARSET[g]) && capital && !font->options.fixed[g])
            fount_add(font, CHARSET[g], USUAL)->own = capital->own;
    }
}

static void build_sorts(fount *font) {
    redraw_in_pixels(font);
    if (font->options.capitals)
        copy_capitals(font);
    refine_spacing(font);
    join_letters(font);
    add_marks(font);
    place_anchors(font);
    compose_accented_letters(font);
    add_alternates(font);
}

bool assemble(const face *faces, const finish_plan *plans, int count,
              const assembly_options *options, typeface *typefaces, fontogen_error *error) {
    memset(typefaces, 0, count * sizeof *typefaces);
    repertoire wanted;
    if (!repertoire_read(&wanted, options->characters, error))
        return false;
    fount *masters = malloc(count * sizeof *masters);
    if (!masters)
        return fail_memory(error);
    for (int m = 0; m < count; m++) {
        fount_start(&masters[m], &faces[m], &plans[m], options);
        masters[m].master = count > 1;
        build_sorts(&masters[m]);
    }
    add_ligatures(masters, count);
    int indices[MOST_SORTS];
    choose_sorts(masters, &wanted, indices);
    bool ok = true;
    for (int m = 0; m < count; m++) {
        cast_typeface(&masters[m], &wanted, indices, &typefaces[m]);
        ok &= !typefaces[m].glyphs.failed;
    }
    ok = ok && kern_typefaces(masters, count, indices, typefaces);
    for (int m = 0; m < count; m++)
        ok &= !typeface_failed(&typefaces[m]);
    free(masters);
    return ok || fail_memory(error);
}
