/* The tables of measurements: head, hhea, hmtx and OS/2. */
#include "formats/sfnt.h"

/* Lines are at least 1.25 em apart, with room for accented capitals. */
enum { LEAST_ASCENT = 990, LEAST_DESCENT = 270, CAPS = CAP_HEIGHT * FONT_SCALE };

/* 2025-01-01 in seconds since 1904. A real date would make each run's file differ. */
static const uint32_t FIXED_DATE = 3818534400U;

static int_box font_bounds(const sfnt_font *font) {
    int_box all = font->glyphs[0].bounds;
    for (const glyph_record *g = font->glyphs; g < font->glyphs + font->glyph_count; g++)
        if (g->inked)
            all =
                (int_box){min_int(all.left, g->bounds.left), min_int(all.bottom, g->bounds.bottom),
                          max_int(all.right, g->bounds.right), max_int(all.top, g->bounds.top)};
    return all;
}

static int ascent(const sfnt_font *font) {
    return max_int(font_bounds(font).top, LEAST_ASCENT);
}

static int descent(const sfnt_font *font) {
    return max_int(-font_bounds(font).bottom, LEAST_DESCENT);
}

/* Glyphs at the end that repeat one advance need not store it. A monospaced font keeps three, as
 * the OpenType recommendations ask. */
static int stored_advances(const sfnt_font *font) {
    int count = font->glyph_count;
    while (count > 3 && font->glyphs[count - 1].advance == font->glyphs[count - 2].advance)
        count--;
    return count;
}

void write_head(buffer *table, const sfnt_font *font) {
    enum {
        BASELINE_AT_0 = 1,
        BEARING_AT_0 = 2,
        WHOLE_PIXEL_SIZES = 8,
        SMALLEST_SIZE = 7,
        LEFT_TO_RIGHT = 2,
        LONG_OFFSETS = 1
    };
    int_box all = font_bounds(font);
    PUT16(table, 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5); /* version, revision, checksum, magic number */
    PUT16(table, BASELINE_AT_0 | BEARING_AT_0 | WHOLE_PIXEL_SIZES, UNITS_PER_EM);
    for (int date = 0; date < 2; date++) {
        put32(table, 0);
        put32(table, FIXED_DATE);
    }
    PUT16(table, all.left, all.bottom, all.right, all.top);
    PUT16(table, is_bold(font->identity) | font->identity->italic << 1, SMALLEST_SIZE,
          LEFT_TO_RIGHT, LONG_OFFSETS, 0);
}

void write_hhea(buffer *table, const sfnt_font *font) {
    int widest = 0, least_right = INT16_MAX;
    for (const glyph_record *g = font->glyphs; g < font->glyphs + font->glyph_count; g++) {
        widest = max_int(widest, g->advance);
        least_right = g->inked ? min_int(least_right, g->advance - g->bounds.right) : least_right;
    }
    int_box all = font_bounds(font);
    PUT16(table, 1, 0, ascent(font), -descent(font), 0, widest, all.left, least_right, all.right);
    PUT16(table, font->slant ? UNITS_PER_EM : 1, nearest_int(font->slant * UNITS_PER_EM),
          0); /* the caret */
    PUT16(table, 0, 0, 0, 0, 0, stored_advances(font));
}

void write_hmtx(buffer *table, const sfnt_font *font) {
    for (int g = 0, stored = stored_advances(font); g < font->glyph_count; g++) {
        if (g < stored)
            PUT16(table, font->glyphs[g].advance);
        PUT16(table, font->glyphs[g].bounds.left);
    }
}

/* The Unicode blocks that the charset reaches, and their bits in OS/2. */
static void put_unicode_ranges(buffer *table, const sfnt_font *font) {
    static const struct {
        char32_t first, last;
        int bit;
    } BLOCKS[] = {{0x20, 0x7F, 0},      {0x80, 0xFF, 1},      {0x2000, 0x206F, 31},
                  {0x20A0, 0x20CF, 33}, {0x2100, 0x214F, 35}, {0x2200, 0x22FF, 38}};
    uint32_t ranges[4] = {0};
    for (int g = 1; g < font->glyph_count; g++)
        for (int b = 0; b < COUNT_OF(BLOCKS); b++)
            if (font->glyphs[g].character >= BLOCKS[b].first &&
                font->glyphs[g].character <= BLOCKS[b].last)
                ranges[BLOCKS[b].bit / 32] |= 1U << BLOCKS[b].bit % 32;
    for (int i = 0; i < COUNT_OF(ranges); i++)
        put32(table, ranges[i]);
}

void write_os2(buffer *table, const sfnt_font *font) {
    enum {
        VERSION = 4,
        INSTALLABLE = 0,
        ITALIC = 1,
        BOLD = 32,
        REGULAR = 64,
        USE_TYPO_METRICS = 128,
        LATIN_1 = 1
    };
    enum {
        LATIN_TEXT = 2,
        MONOSPACED = 9,
        SCRIPT_WIDTH = 650,
        SCRIPT_HEIGHT = 600,
        SUB_DROP = 75,
        SUPER_RISE = 350
    };
    const font_identity *identity = font->identity;
    int total = 0;
    for (int g = 0; g < font->glyph_count; g++)
        total += font->glyphs[g].advance;
    PUT16(table, VERSION, nearest_int((float)total / (float)font->glyph_count), identity->weight,
          identity->width_class, INSTALLABLE);
    PUT16(table, SCRIPT_WIDTH, SCRIPT_HEIGHT, nearest_int(-font->slant * SUB_DROP), SUB_DROP);
    PUT16(table, SCRIPT_WIDTH, SCRIPT_HEIGHT, nearest_int(font->slant * SUPER_RISE), SUPER_RISE);
    PUT16(table, font->stem, (font->x_height + font->stem) / 2, 0); /* the strikeout; no class */
    uint8_t panose[10] = {LATIN_TEXT, 0, (uint8_t)(identity->weight / 100 + 1),
                          identity->monospaced ? MONOSPACED : 0};
    buffer_append(table, panose, sizeof panose);
    put_unicode_ranges(table, font);
    buffer_append(table, "FTGN", 4);
    int selection = (identity->italic ? ITALIC : 0) | (is_bold(identity) ? BOLD : 0);
    PUT16(table, (selection ? selection : REGULAR) | USE_TYPO_METRICS, ' ',
          (int)font->glyphs[font->glyph_count - 1].character);
    PUT16(table, ascent(font), -descent(font), 0, ascent(font), descent(font));
    PUT16(table, 0, LATIN_1, 0, 0, font->x_height, CAPS, 0, ' ', 1);
}
