#include "assembly/assemble.h"

#include "assembly/cast.h"
#include "assembly/kerning.h"
#include "assembly/steps.h"
#include "font/derive.h"

#include <stdlib.h>

/* Spacing and marks are measured against these. */
static const char32_t REFERENCES[] = U"HOno0";
/* The first letter's alternates are built from the others. */
static const char32_t *const COMPANIONS[] = {U"iı˙", U"jȷ", U"S\u0326", U"s\u0326"};

static void want(bool wanted[GLYPH_COUNT], char32_t character) {
    int index = glyph_of(character == U'Đ' ? U'Ð' : character);
    if (index >= 0)
        wanted[index] = true;
}

static void want_all(bool wanted[GLYPH_COUNT], const char32_t *characters) {
    for (; *characters; characters++)
        want(wanted, *characters);
}

bool assemble_sources(const char *characters, bool to_draw[GLYPH_COUNT], fontogen_error *error) {
    repertoire asked;
    if (!repertoire_read(&asked, characters, error))
        return false;
    bool wanted[GLYPH_COUNT] = {0};
    want_all(wanted, REFERENCES);
    for (const char32_t *c = asked.characters; *c; c++) {
        spelling parts = spelling_of(*c);
        const mark_kind *mark = mark_of(parts.mark ? parts.mark : *c);
        want(wanted, parts.base);
        want(wanted, mark ? mark->source : 0);
        want(wanted, spelling_of(capital_of(*c)).base); /* for a face of capitals */
        for (int i = 0; i < COUNT_OF(COMPANIONS); i++)
            if (parts.base == COMPANIONS[i][0])
                want_all(wanted, COMPANIONS[i]);
    }
    derive_sources(wanted, to_draw);
    return true;
}

/* Gives a face of capitals its small letters, also those that no effect has copied. */
static void copy_capitals(fount *font) {
    for (int g = 0; g < GLYPH_COUNT; g++) {
        const sort *capital = fount_sort(font, capital_of(CHARSET[g]), USUAL);
        if (is_small(CHARSET[g]) && capital && !font->options.fixed[g])
            fount_add(font, CHARSET[g], USUAL)->own = capital->own;
    }
}

static void build_sorts(fount *font) {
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
        ok &= !typeface_failed(&typefaces[m]);
    }
    ok = ok && kern_typefaces(masters, count, indices, typefaces);
    for (int m = 0; m < count; m++)
        ok &= !typeface_failed(&typefaces[m]);
    free(masters);
    return ok || fail_memory(error);
}
