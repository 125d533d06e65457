/* The tables of measurements: head, hhea, hmtx, OS/2 and the header of post. */
#include "formats/opentype/tables.h"

/* 2025-01-01 in seconds since 1904. A real date would make each run's file differ. */
static const uint32_t FIXED_DATE = 3818534400U;

int_box whole_box(box bounds) {
    if (bounds.low.x > bounds.high.x)
        return (int_box){0};
    return (int_box){(int)floorf(bounds.low.x), (int)floorf(bounds.low.y),
                     (int)ceilf(bounds.high.x), (int)ceilf(bounds.high.y)};
}

/* Of underlines and strikeouts. */
static int rule_thickness(const typeface *font) {
    int usual =
        clamp_int(font->stem * 7 / 10, typeface_per_mille(font, 20), typeface_per_mille(font, 120));
    return font->pixel ? font->pixel : usual;
}

static void write_head(buffer *table, const typeface *font) {
    enum { BASELINE_AT_0 = 1, BEARING_AT_0 = 2, WHOLE_PIXEL_SIZES = 8 };
    enum { SMALLEST_SIZE = 7, LEFT_TO_RIGHT = 2 };
    PUT16(table, 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5); /* version, revision, checksum, magic number */
    PUT16(table, BASELINE_AT_0 | BEARING_AT_0 | WHOLE_PIXEL_SIZES, font->units_per_em);
    for (int date = 0; date < 2; date++) {
        put32(table, 0);
        put32(table, FIXED_DATE);
    }
    PUT16(table, 0, 0, 0, 0, is_bold(&font->identity) | font->identity.italic << 1, SMALLEST_SIZE,
          LEFT_TO_RIGHT, 0, 0);
}

static void write_hhea(buffer *table, const typeface *font, line_metrics line) {
    int rise = font->slant ? font->units_per_em : 1; /* of the caret */
    PUT16(table, 1, 0, line.ascent, -line.descent, 0, 0, 0, 0, 0);
    PUT16(table, rise, nearest_int(font->slant * (float)rise), 0, 0, 0, 0, 0, 0, 0);
}

static void write_os2(buffer *table, const typeface *font, line_metrics line) {
    enum { VERSION = 4, INSTALLABLE = 0, LATIN_TEXT = 2, MONOSPACED = 9, LONGEST_CONTEXT = 3 };
    enum { ITALIC = 1, BOLD = 32, REGULAR = 64 };
    const font_identity *identity = &font->identity;
    int script_width = typeface_per_mille(font, 650), script_height = typeface_per_mille(font, 600);
    int drop = typeface_per_mille(font, 75), rise = typeface_per_mille(font, 350);
    int rule = rule_thickness(font);
    PUT16(table, VERSION, 0, identity->weight, identity->width_class, INSTALLABLE);
    PUT16(table, script_width, script_height, nearest_int(-font->slant * (float)drop), drop);
    PUT16(table, script_width, script_height, nearest_int(font->slant * (float)rise), rise);
    PUT16(table, rule, (font->x_height + rule) / 2, 0); /* the strikeout; no class */
    uint8_t panose[10] = {LATIN_TEXT, 0, (uint8_t)(weight_step(identity) + 1),
                          identity->monospaced ? MONOSPACED : 0};
    buffer_append(table, panose, sizeof panose);
    buffer_extend(table, OS2_VENDOR - OS2_UNICODE_RANGES);
    buffer_append(table, "FTGN", TAG_SIZE);
    int selection = (identity->italic ? ITALIC : 0) | (is_bold(identity) ? BOLD : 0);
    PUT16(table, (selection ? selection : REGULAR) | USE_TYPO_METRICS, 0, 0);
    PUT16(table, line.ascent, -line.descent, 0, line.ascent, line.descent);
    PUT16(table, 0, 0, 0, 0, font->x_height, font->cap_height, 0, ' ', LONGEST_CONTEXT);
}

static void write_post(buffer *table, const typeface *font) {
    put32(table, 0);
    put32(table, (uint32_t)nearest_int(-atanf(font->slant) / DEGREE * 0x1p16f));
    PUT16(table, font->pixel ? -font->pixel : -typeface_per_mille(font, 90), rule_thickness(font));
    PUT16(table, 0, font->identity.monospaced, 0, 0, 0, 0, 0, 0, 0, 0);
}

void write_headers(sfnt *tables, const typeface *font) {
    line_metrics line = typeface_line(font);
    write_head(sfnt_replace(tables, "head"), font);
    write_hhea(sfnt_replace(tables, "hhea"), font, line);
    write_os2(sfnt_replace(tables, "OS/2"), font, line);
    write_post(sfnt_replace(tables, "post"), font);
}

/* Glyphs at the end that repeat one advance need not store it. A monospaced font keeps three, as
 * the OpenType recommendations ask. */
static int stored_advances(const typeface *font) {
    int count = typeface_glyph_count(font);
    while (count > 3 &&
           typeface_glyph(font, count - 1)->advance == typeface_glyph(font, count - 2)->advance)
        count--;
    return count;
}

static void set_words(buffer *table, size_t at, const int values[4]) {
    for (size_t i = 0; i < 4; i++)
        set16(table, at + 2 * i, values[i]);
}

static int stored_bearing(const sfnt *tables, size_t index) {
    size_t advances = get16(sfnt_find(tables, "hhea"), HHEA_ADVANCE_COUNT);
    return get16(sfnt_find(tables, "hmtx"),
                 index < advances ? 4 * index + 2 : 2 * (advances + index));
}

void write_advances(sfnt *tables, const typeface *font, box (*bounds_of)(const typeface *, int),
                    int kept) {
    buffer hmtx = {0}, *hhea = sfnt_edit(tables, "hhea");
    int stored = stored_advances(font), widest = 0, least_right = INT16_MAX, spacing = 0;
    double total = 0;
    box ink = EMPTY_BOX;
    for (int g = 0; g < typeface_glyph_count(font); g++) {
        int advance = typeface_glyph(font, g)->advance;
        box own = bounds_of(font, g);
        if (g < stored)
            PUT16(&hmtx, advance);
        PUT16(&hmtx, g < kept ? stored_bearing(tables, g) : whole_box(own).left);
        widest = max_int(widest, advance);
        total += advance;
        spacing += advance > 0;
        if (own.low.x <= own.high.x) {
            ink = box_with(box_with(ink, own.low), own.high);
            least_right = min_int(least_right, advance - whole_box(own).right);
        }
    }
    *sfnt_replace(tables, "hmtx") = hmtx;
    int_box all = whole_box(ink);
    set_words(sfnt_edit(tables, "head"), HEAD_BOUNDS,
              (int[]){all.left, all.bottom, all.right, all.top});
    set_words(hhea, HHEA_WIDEST, (int[]){widest, all.left, least_right, all.right});
    set16(hhea, HHEA_ADVANCE_COUNT, stored);
    set16(sfnt_edit(tables, "OS/2"), OS2_AVERAGE_WIDTH, (int)lround(total / max_int(spacing, 1)));
}
