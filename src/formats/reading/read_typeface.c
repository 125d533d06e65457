#include "formats/reading/read_typeface.h"

#include "formats/opentype/tables.h"

void read_identity(const sfnt *tables, typeface *read) {
    byte_span names = sfnt_find(tables, "name"), os2 = sfnt_find(tables, "OS/2");
    buffer family = {0}, terms = {0};
    read_name(names, NAME_TYPOGRAPHIC_FAMILY, &family);
    if (!family.size)
        read_name(names, NAME_FAMILY, &family);
    read_name(names, NAME_LICENCE, &terms);
    read->identity =
        (font_identity){.family = buffer_text(&family),
                        .licence = strstr(buffer_text(&terms), "Open Font License") ? "OFL-1.1"
                                   : strstr(buffer_text(&terms), "CC0")             ? "CC0-1.0"
                                                                                    : "",
                        .weight = os2.size ? clamp_int(get16(os2, OS2_WEIGHT), 1, 1000) : 400,
                        .width_class = os2.size ? clamp_int(get16(os2, OS2_WIDTH), 1, 9) : 5,
                        .italic = (get16(os2, OS2_SELECTION) & 1) ||
                                  (get16(sfnt_find(tables, "head"), HEAD_STYLE) & 2),
                        .monospaced = get32(sfnt_find(tables, "post"), POST_FIXED_PITCH) != 0};
    typeface_own_strings(read);
    read->strings.failed |= family.failed || terms.failed;
    buffer_release(&family);
    buffer_release(&terms);
}

/* The top or bottom of the first of these letters that the font has. */
static int reach(const typeface *read, const char *letters, bool top, int otherwise) {
    for (; *letters; letters++) {
        int index = typeface_find(read, *letters);
        box bounds = index < 0 ? EMPTY_BOX : typeface_ink_bounds(read, index);
        if (bounds.low.y <= bounds.high.y)
            return nearest_int(top ? bounds.high.y : bounds.low.y);
    }
    return otherwise;
}

static int stated_or(const sfnt *tables, size_t field, int otherwise) {
    int stated = get_signed16(sfnt_find(tables, "OS/2"), field);
    return stated > 0 ? stated : otherwise;
}

static void read_heights(const sfnt *tables, typeface *read) {
    byte_span hhea = sfnt_find(tables, "hhea");
    read->line = (line_metrics){get_signed16(hhea, HHEA_ASCENT), -get_signed16(hhea, HHEA_DESCENT)};
    read->cap_height = stated_or(tables, OS2_CAP_HEIGHT,
                                 reach(read, "HEIFL", true, typeface_per_mille(read, 700)));
    read->x_height =
        stated_or(tables, OS2_X_HEIGHT, reach(read, "xzvu", true, typeface_per_mille(read, 500)));
    read->ascender = reach(read, "dhlbk", true, read->cap_height);
    read->descender = reach(read, "pq", false, -typeface_per_mille(read, 200));
    read->overshoot = max_int(-reach(read, "OCo", false, 0), 0);
}

static int common_factor(int a, int b) {
    return b ? common_factor(b, a % b) : a;
}

/* The cell on whose corners every point lies, if it is coarse enough to be meant; or 0. */
static int find_pixel(const typeface *read) {
    enum { FINEST_GRID = 64 };
    int cell = 0;
    for (int g = 1; g < typeface_glyph_count(read); g++)
        FOR_EACH (const path_point, p, &typeface_glyph(read, g)->points) {
            cell = common_factor(abs(nearest_int(p->at.x)), cell);
            cell = common_factor(abs(nearest_int(p->at.y)), cell);
            if (p->kind != ON_CURVE || (cell && cell * FINEST_GRID < read->units_per_em))
                return 0;
        }
    return cell;
}

/* A font without Latin capitals is taken to be of regular weight. */
static void read_strokes(font_reader *reader, typeface *read) {
    read->stem = read->hairline = typeface_per_mille(read, 85);
    float measures[MEASURE_COUNT], scale;
    if (!font_reader_measure(reader, measures, &scale))
        return;
    if (measures[MEASURE_STEM] > 0)
        read->stem = read->hairline = nearest_int(measures[MEASURE_STEM] * scale);
    if (measures[MEASURE_HAIRLINE] > 0)
        read->hairline = nearest_int(measures[MEASURE_HAIRLINE] * scale);
}

bool read_typeface(font_reader *reader, const sfnt *tables, typeface *read, fontogen_error *error) {
    float angle = get_fixed(sfnt_find(tables, "post"), POST_ANGLE);
    *read = (typeface){.units_per_em = max_int(reader->font->units_per_EM, 1),
                       .slant = angle ? -tanf(clamp(angle, -60, 60) * DEGREE) : 0,
                       .overlapping = is_variable(tables)};
    if (!read_glyphs(reader->font, !has_truetype_outlines(tables), read, error) ||
        !read_kerning(tables, read, error))
        return false;
    read_anchors(tables, read);
    read_substitutions(tables, read);
    read_identity(tables, read);
    read_record(tables, &read->record);
    read_heights(tables, read);
    read_strokes(reader, read);
    read->pixel = find_pixel(read);
    return !typeface_failed(read) || fail_memory(error);
}
