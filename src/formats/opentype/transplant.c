#include "formats/opentype/transplant.h"

#include "formats/opentype/tables.h"

enum { MAXP_HINT_LIMITS = 14, MAXP_COMPONENT_LIMITS = 28 };

void transplant_hinted_glyphs(sfnt *tables, const sfnt *donor, const int *sources, int count) {
    static const char *const PROGRAMS[] = {"cvt ", "fpgm", "prep", "gasp"};
    buffer glyf = {0}, loca = {0};
    put32(&loca, 0);
    for (int g = 0; g < count; g++) {
        byte_span stored = sources[g] < 0 ? (byte_span){0} : stored_glyph(donor, sources[g]);
        stored = get_signed16(stored, 0) > 0 ? stored : stored_glyph(tables, g);
        buffer_append(&glyf, stored.data, stored.size);
        buffer_extend(&glyf, -glyf.size % 4);
        put32(&loca, glyf.size);
    }
    put_part(sfnt_replace(tables, "glyf"), &glyf);
    put_part(sfnt_replace(tables, "loca"), &loca);
    for (int i = 0; i < COUNT_OF(PROGRAMS); i++) {
        byte_span program = sfnt_find(donor, PROGRAMS[i]);
        if (program.size)
            buffer_append(sfnt_replace(tables, PROGRAMS[i]), program.data, program.size);
    }
    for (size_t at = MAXP_HINT_LIMITS; at < MAXP_COMPONENT_LIMITS; at += 2)
        set16(sfnt_edit(tables, "maxp"), at,
              max_int(get16(sfnt_find(tables, "maxp"), at), get16(sfnt_find(donor, "maxp"), at)));
    set16(sfnt_edit(tables, "head"), HEAD_FLAGS, get16(sfnt_find(donor, "head"), HEAD_FLAGS));
}
