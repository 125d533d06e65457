#include "assembly/assemble.h"

#include "assembly/cast.h"
#include "font/derive.h"

#include <stdlib.h>

/* Spacing and marks are measured against these. */
static const char32_t REFERENCES[] = U"HOno";

static void want(bool wanted[GLYPH_COUNT], char32_t character) {
    int index = glyph_of(character == U'Đ' ? U'Ð' : character);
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
        spelling parts = spelling_of(*c);
        const mark_kind *mark = mark_of(parts.mark ? parts.mark : *c);
        want(wanted, parts.base);
        want(wanted, mark ? mark->source : 0);
        if (*c >= 0x80) /* for a face of capitals */
            want(wanted, spelling_of(capital_of(*c)).base);
    }
    derive_sources(wanted, to_draw);
    return true;
}

bool assemble(const face *faces, const finish_plan *plans, int count,
              const assembly_options *options, typeface *typefaces, fontogen_error *error) {
    memset(typefaces, 0, count * sizeof *typefaces);
    repertoire wanted;
    if (!repertoire_read(&wanted, options->characters, error))
        return false;
    fount *founts = malloc(count * sizeof *founts);
    bool ok = founts != NULL;
    for (int m = 0; ok && m < count; m++) {
        fount_start(&founts[m], &faces[m], &plans[m], options);
        cast_typeface(&founts[m], &wanted, count == 1, &typefaces[m]);
        ok = !typefaces[m].glyphs.failed;
    }
    free(founts);
    return ok || fail_memory(error);
}
