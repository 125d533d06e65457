#include "formats/opentype/tables.h"

#include "font/quadratic_typeface.h"
#include "formats/opentype/layout.h"

/* A signature, and the tables that cache what hinting does to each glyph. */
#define STALE_TABLES "DSIGhdmxLTSHVDMX"

void write_truetype(sfnt *tables, const typeface *font) {
    write_headers(tables, font);
    write_names(tables, &font->identity);
    write_characters(tables, font);
    write_glyf(tables, font, 0);
    write_smoothing(tables);
    write_advances(tables, font, typeface_bounds, 0);
    write_glyph_names(tables, font, true);
    write_layout(tables, font, NULL);
    write_record(tables, &font->record);
}

static void write_quadratic_outlines(sfnt *tables, const typeface *font, int kept) {
    typeface quadratic;
    typefaces_to_quadratic(font, 1, &quadratic);
    if (typeface_failed(&quadratic)) {
        tables->excess.failed = true;
    } else {
        write_glyf(tables, &quadratic, kept);
        write_advances(tables, &quadratic, typeface_bounds, kept);
        write_glyph_names(tables, &quadratic, true);
    }
    typeface_release(&quadratic);
}

void use_truetype_outlines(sfnt *tables, const typeface *font) {
    sfnt_remove(tables, STALE_TABLES "CFF VORG");
    write_quadratic_outlines(tables, font, 0);
    write_smoothing(tables);
}

void use_cff_outlines(sfnt *tables, const typeface *font) {
    sfnt_remove(tables, STALE_TABLES "glyflocacvt fpgmprepgasp");
    write_advances(tables, font, typeface_ink_bounds, 0);
    write_glyph_names(tables, font, false);
    write_cff(tables, font);
}

/* Windows clips what lies outside these two. Where it also spaces lines by them, they must stay. */
static void widen_clipping(sfnt *tables) {
    byte_span head = sfnt_find(tables, "head"), os2 = sfnt_find(tables, "OS/2");
    if (!(get16(os2, OS2_SELECTION) & USE_TYPO_METRICS))
        return;
    set16(sfnt_edit(tables, "OS/2"), OS2_WIN_ASCENT,
          max_int(get16(os2, OS2_WIN_ASCENT), get_signed16(head, HEAD_BOUNDS + 6)));
    set16(sfnt_edit(tables, "OS/2"), OS2_WIN_DESCENT,
          max_int(get16(os2, OS2_WIN_DESCENT), -get_signed16(head, HEAD_BOUNDS + 2)));
}

/* The new glyphs do not vary. Without HVAR and VVAR, advances vary as gvar says. */
static void extend_variations(sfnt *tables, int added) {
    enum { SHARED_TUPLES = 8, GLYPH_COUNT_AT = 12, FLAGS = 14, DATA = 16, HEADER_SIZE = 20 };
    byte_span old = sfnt_find(tables, "gvar");
    size_t count = get16(old, GLYPH_COUNT_AT), entry_size = get16(old, FLAGS) & 1 ? 4 : 2;
    size_t end = HEADER_SIZE + entry_size * (count + 1);
    if (old.size < end)
        return;
    buffer gvar = {0};
    buffer_append(&gvar, old.data, SHARED_TUPLES);
    put32(&gvar, get32(old, SHARED_TUPLES) + entry_size * added);
    PUT16(&gvar, (int)count + added, get16(old, FLAGS));
    put32(&gvar, get32(old, DATA) + entry_size * added);
    buffer_append(&gvar, old.data + HEADER_SIZE, end - HEADER_SIZE);
    for (int i = 0; i < added; i++)
        buffer_append(&gvar, old.data + end - entry_size, entry_size);
    buffer_append(&gvar, old.data + end, old.size - end);
    *sfnt_replace(tables, "gvar") = gvar;
    sfnt_remove(tables, "HVARVVAR");
}

void append_glyphs(sfnt *tables, const typeface *whole, int kept) {
    sfnt_remove(tables, STALE_TABLES);
    write_characters(tables, whole);
    if (has_truetype_outlines(tables))
        write_quadratic_outlines(tables, whole, kept);
    else
        use_cff_outlines(tables, whole);
    widen_clipping(tables);
    extend_variations(tables, typeface_glyph_count(whole) - kept);
    if (sfnt_find(tables, "vmtx").size) /* top bearings of zero */
        buffer_extend(sfnt_edit(tables, "vmtx"), 2 * (size_t)(typeface_glyph_count(whole) - kept));
}
