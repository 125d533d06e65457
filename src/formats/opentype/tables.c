#include "formats/opentype/tables.h"

void write_truetype(sfnt *tables, const typeface *font) {
    write_headers(tables, font);
    write_names(tables, &font->identity);
    write_characters(tables, font);
    write_glyf(tables, font, 0);
    write_smoothing(tables);
    write_advances(tables, font, typeface_bounds);
    write_glyph_names(tables, font, true);
    write_record(tables, &font->record);
}
