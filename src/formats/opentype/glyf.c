/* TrueType outlines. */
#include "formats/opentype/tables.h"

#include <stdlib.h>

/* The words of maxp. */
enum { GLYPHS = 2, POINTS, CONTOURS, COMPOSITE_POINTS, COMPOSITE_CONTOURS, ZONES };
enum { STACK = 12, COMPONENTS = 14, DEPTH, MAXP_WORDS };

static int contour_count(const font_glyph *source) {
    int count = 0;
    FOR_EACH (const path_point, p, &source->points)
        count += p->ends_contour;
    return count;
}

/* Appends one coordinate's step, and returns its bits of the point's flags. */
static int put_step(buffer *steps, float from, float to, int short_bit, int same_bit) {
    int step = nearest_int(to) - nearest_int(from);
    if (abs(step) > UINT8_MAX) {
        PUT16(steps, step);
        return 0;
    }
    if (step)
        put8(steps, abs(step));
    return (step ? short_bit : 0) | (step >= 0 ? same_bit : 0);
}

static void put_points(buffer *glyf, const font_glyph *source, bool overlapping) {
    enum { ON = 1, X_SHORT = 2, Y_SHORT = 4, X_SAME = 16, Y_SAME = 32, OVERLAPS = 64 };
    const path_point *points = glyph_points(source);
    for (int i = 0; i < glyph_point_count(source); i++)
        if (points[i].ends_contour)
            PUT16(glyf, i);
    PUT16(glyf, 0); /* no instructions */
    buffer xs = {0}, ys = {0};
    point last = {0, 0};
    for (int i = 0; i < glyph_point_count(source); last = points[i++].at)
        put8(glyf, (points[i].kind == ON_CURVE ? ON : 0) | (overlapping && i == 0 ? OVERLAPS : 0) |
                       put_step(&xs, last.x, points[i].at.x, X_SHORT, X_SAME) |
                       put_step(&ys, last.y, points[i].at.y, Y_SHORT, Y_SAME));
    put_part(glyf, &xs);
    put_part(glyf, &ys);
}

/* With `following`, a composite as wide as its base takes that glyph's hinted or varied advance. */
static void put_components(buffer *glyf, const typeface *font, const font_glyph *source,
                           bool following) {
    enum {
        WORD_SHIFTS = 1 | 2,
        ROUND_TO_GRID = 4,
        MORE = 0x20,
        ITS_METRICS = 0x200,
        OVERLAPS = 0x400
    };
    const component *base = source->components;
    int base_flags = font->overlapping ? OVERLAPS : 0;
    if (following && base->shift.x == 0 &&
        typeface_glyph(font, base->glyph)->advance == source->advance)
        base_flags |= ITS_METRICS;
    for (int i = 0; i < source->component_count; i++) {
        const component *part = &source->components[i];
        PUT16(glyf,
              WORD_SHIFTS | ROUND_TO_GRID | (i + 1 < source->component_count ? MORE : 0) |
                  (i == 0 ? base_flags : 0),
              part->glyph, nearest_int(part->shift.x), nearest_int(part->shift.y));
    }
}

static void raise_to(int *most, int value) {
    *most = max_int(*most, value);
}

static void put_glyph(buffer *glyf, const typeface *font, int index, bool appended,
                      int maxp[MAXP_WORDS]) {
    const font_glyph *source = typeface_glyph(font, index);
    int_box bounds = whole_box(typeface_bounds(font, index));
    int parts = source->component_count, points = glyph_point_count(source);
    int contours = contour_count(source);
    if (!parts && !points)
        return;
    PUT16(glyf, parts ? -1 : contours, bounds.left, bounds.bottom, bounds.right, bounds.top);
    if (parts)
        put_components(glyf, font, source, appended);
    else
        put_points(glyf, source, font->overlapping);
    for (int i = 0; i < parts; i++) {
        const font_glyph *part = typeface_glyph(font, source->components[i].glyph);
        points += glyph_point_count(part);
        contours += contour_count(part);
    }
    raise_to(&maxp[parts ? COMPOSITE_POINTS : POINTS], points);
    raise_to(&maxp[parts ? COMPOSITE_CONTOURS : CONTOURS], contours);
    raise_to(&maxp[COMPONENTS], parts);
    raise_to(&maxp[DEPTH], parts > 0);
}

byte_span stored_glyph(const sfnt *tables, size_t index) {
    byte_span loca = sfnt_find(tables, "loca");
    bool wide = get16(sfnt_find(tables, "head"), HEAD_OFFSET_FORMAT);
    size_t start = wide ? get32(loca, 4 * index) : 2 * (size_t)get16(loca, 2 * index);
    size_t end = wide ? get32(loca, 4 * index + 4) : 2 * (size_t)get16(loca, 2 * index + 2);
    return span_part(sfnt_find(tables, "glyf"), start, end - start);
}

void write_glyf(sfnt *tables, const typeface *font, int kept) {
    int maxp[MAXP_WORDS] = {1, [ZONES] = 1, [STACK] = 1 /* for prep */};
    for (size_t i = 0; kept && i < MAXP_WORDS; i++)
        maxp[i] = get16(sfnt_find(tables, "maxp"), 2 * i);
    maxp[GLYPHS] = typeface_glyph_count(font);
    buffer glyf = {0}, loca = {0};
    put32(&loca, 0);
    for (int g = 0; g < typeface_glyph_count(font); g++) {
        byte_span stored = g < kept ? stored_glyph(tables, g) : (byte_span){0};
        buffer_append(&glyf, stored.data, stored.size);
        if (g >= kept)
            put_glyph(&glyf, font, g, kept > 0, maxp);
        buffer_extend(&glyf, -glyf.size % 4);
        put32(&loca, glyf.size);
    }
    *sfnt_replace(tables, "glyf") = glyf;
    *sfnt_replace(tables, "loca") = loca;
    put_words(sfnt_replace(tables, "maxp"), maxp, MAXP_WORDS);
    set16(sfnt_edit(tables, "head"), HEAD_OFFSET_FORMAT, 1);
}

/* Smooths at every size, and lets no thin stroke drop out: SCANCTRL 511, SCANTYPE 4. */
void write_smoothing(sfnt *tables) {
    static const uint8_t PROGRAM[] = {0xB8, 0x01, 0xFF, 0x85, 0xB0, 0x04, 0x8D};
    PUT16(sfnt_replace(tables, "gasp"), 1, 1, 0xFFFF, 0xF);
    buffer_append(sfnt_replace(tables, "prep"), PROGRAM, sizeof PROGRAM);
}
