#include "formats/truetype.h"

#include "formats/sfnt.h"
#include "outline/quadratic.h"

#include <stdlib.h>

enum { NO_BREAK_SPACE = 0xA0, MAX_GLYPH_POINTS = MAX_NODES * (MAX_SPLINE_CONTROLS + 1) };
static const float CURVE_TOLERANCE = 0.7f; /* font units */

typedef struct {
    int x, y;
    bool on_curve;
} glyph_point;

typedef struct {
    int count, contour_count, ends[MAX_CONTOURS];
    glyph_point points[MAX_GLYPH_POINTS];
} point_list;

typedef struct {
    sfnt_font font;
    buffer glyf, loca;
    int most_points, most_contours;
} truetype;

static void add_point(point_list *list, int contour_start, point at, bool on_curve) {
    glyph_point added = {nearest_int(at.x), nearest_int(at.y), on_curve};
    glyph_point *last = list->count > contour_start ? &list->points[list->count - 1] : NULL;
    if (last && last->x == added.x && last->y == added.y)
        last->on_curve |= on_curve;
    else
        list->points[list->count++] = added;
}

static void list_points(point_list *list, const outline *shape) {
    list->count = list->contour_count = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        int start = list->count;
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            add_point(list, start, shape->nodes[i].at, true);
            cubic segment = outline_segment(shape, ring, i);
            point controls[MAX_SPLINE_CONTROLS];
            int count =
                shape->nodes[i].curved ? quadratic_spline(&segment, CURVE_TOLERANCE, controls) : 0;
            for (int k = 0; k < count; k++)
                add_point(list, start, controls[k], false);
        }
        const glyph_point *first = &list->points[start], *end = &list->points[list->count];
        list->count -= end > first && first->x == end[-1].x && first->y == end[-1].y;
        if (list->count - start < 3)
            list->count = start;
        else
            list->ends[list->contour_count++] = list->count - 1;
    }
}

/* Appends one coordinate's step, and returns its bits of the point's flags. */
static int put_step(buffer *steps, int step, int short_bit, int same_bit) {
    if (abs(step) > UINT8_MAX) {
        PUT16(steps, step);
        return 0;
    }
    if (step)
        buffer_append(steps, &(uint8_t){(uint8_t)abs(step)}, 1);
    return (step ? short_bit : 0) | (step >= 0 ? same_bit : 0);
}

static void put_glyph(buffer *glyf, const point_list *list, int_box bounds) {
    enum { ON_CURVE = 1, X_SHORT = 2, Y_SHORT = 4, X_SAME = 16, Y_SAME = 32 };
    buffer xs = {0}, ys = {0};
    PUT16(glyf, list->contour_count, bounds.left, bounds.bottom, bounds.right, bounds.top);
    put_words(glyf, list->ends, list->contour_count);
    PUT16(glyf, 0); /* no instructions */
    glyph_point last = {0};
    for (const glyph_point *p = list->points; p < list->points + list->count; last = *p++) {
        int flags = (p->on_curve ? ON_CURVE : 0) | put_step(&xs, p->x - last.x, X_SHORT, X_SAME) |
                    put_step(&ys, p->y - last.y, Y_SHORT, Y_SAME);
        buffer_append(glyf, &(uint8_t){(uint8_t)flags}, 1);
    }
    buffer_append(glyf, xs.data, xs.size);
    buffer_append(glyf, ys.data, ys.size);
    buffer_extend(glyf, -glyf->size % 4);
    glyf->failed |= xs.failed || ys.failed;
    buffer_release(&xs);
    buffer_release(&ys);
}

static void add_glyph(truetype *out, char32_t character, glyph source) {
    transform lean = slanting(out->font.slant);
    outline_transform(&source.shape, &lean);
    outline_transform(&source.shape, &(transform){FONT_SCALE, 0, FONT_SCALE, {0, 0}});
    point_list list;
    list_points(&list, &source.shape);
    glyph_record *record = &out->font.glyphs[out->font.glyph_count++];
    *record = (glyph_record){character, max_int(nearest_int(source.advance * FONT_SCALE), 1),
                             list.count > 0};
    if (record->inked) {
        int_box bounds = {INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
        for (const glyph_point *p = list.points; p < list.points + list.count; p++)
            bounds = (int_box){min_int(bounds.left, p->x), min_int(bounds.bottom, p->y),
                               max_int(bounds.right, p->x), max_int(bounds.top, p->y)};
        put_glyph(&out->glyf, &list, record->bounds = bounds);
    }
    put32(&out->loca, out->glyf.size);
    out->most_points = max_int(out->most_points, list.count);
    out->most_contours = max_int(out->most_contours, list.contour_count);
}

static void add_rectangle(outline *shape, box bounds) {
    node corners[] = {corner_node(bounds.low), corner_node((point){bounds.low.x, bounds.high.y}),
                      corner_node(bounds.high), corner_node((point){bounds.high.x, bounds.low.y})};
    outline_add_contour(shape, corners, COUNT_OF(corners));
}

/* A hollow box as tall as the capitals. */
static glyph notdef(float advance) {
    glyph made = {.advance = advance};
    float margin = roundf(advance / 8), wall = roundf(advance / 12);
    add_rectangle(&made.shape, (box){{margin, 0}, {advance - margin, CAP_HEIGHT}});
    add_rectangle(&made.shape,
                  (box){{margin + wall, wall}, {advance - margin - wall, CAP_HEIGHT - wall}});
    outline_reverse_contour(&made.shape, made.shape.contours[1]);
    return made;
}

/* The lowest character above `after` that the font has; 0 past the last. */
static char32_t next_character(const face *source, char32_t after) {
    char32_t next = after < ' ' ? ' ' : after < NO_BREAK_SPACE ? NO_BREAK_SPACE : 0;
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (is_drawn(&source->glyphs[g]) && CHARSET[g] > after && (!next || CHARSET[g] < next))
            next = CHARSET[g];
    return next;
}

void truetype_write(const face *source, const font_identity *identity, buffer *file) {
    truetype out = {.font = {identity, source->slant, nearest_int(identity->x_height * FONT_SCALE),
                             nearest_int(clamp(0.7f * identity->stem * FONT_SCALE, 20, 120))}};
    put32(&out.loca, 0);
    add_glyph(&out, 0, notdef(identity->monospaced ? source->space : 0.75f * CAP_HEIGHT));
    for (char32_t c = 0; (c = next_character(source, c));)
        add_glyph(&out, c,
                  glyph_of(c) < 0 ? (glyph){.advance = source->space} : *face_glyph(source, c));
    enum { GLYF, LOCA, MAXP, GASP, PREP, HEAD, HHEA, HMTX, OS2, CMAP, NAME, POST, TABLE_COUNT };
    sfnt_table tables[TABLE_COUNT] = {{"glyf", out.glyf}, {"loca", out.loca}, {"maxp"}, {"gasp"},
                                      {"prep"},           {"head"},           {"hhea"}, {"hmtx"},
                                      {"OS/2"},           {"cmap"},           {"name"}, {"post"}};
    /* One zone of points, and a stack of one for prep. */
    PUT16(&tables[MAXP].data, 1, 0, out.font.glyph_count, out.most_points, out.most_contours, 0, 0,
          1, 0, 0, 0, 0, 1, 0, 0, 0);
    /* The outlines have no hints: smooth them at every size, and let no thin stroke drop out. */
    PUT16(&tables[GASP].data, 1, 1, 0xFFFF, 0xF);
    buffer_append(&tables[PREP].data, "\xB8\x01\xFF\x85\xB0\x04\x8D",
                  7); /* SCANCTRL 511, SCANTYPE 4 */
    write_head(&tables[HEAD].data, &out.font);
    write_hhea(&tables[HHEA].data, &out.font);
    write_hmtx(&tables[HMTX].data, &out.font);
    write_os2(&tables[OS2].data, &out.font);
    write_cmap(&tables[CMAP].data, &out.font);
    write_name(&tables[NAME].data, &out.font);
    write_post(&tables[POST].data, &out.font);
    sfnt_assemble(tables, TABLE_COUNT, file);
}
