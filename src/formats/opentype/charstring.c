#include "formats/opentype/charstring.h"

#include "formats/opentype/sfnt.h"

enum { HSTEM = 1, VSTEM = 3, RLINETO = 5, HLINETO, VLINETO, RRCURVETO, ENDCHAR = 14, RMOVETO = 21 };
enum { VHCURVETO = 30, HVCURVETO };
enum { SHORT_INTEGER = 28, FIXED_POINT = 255, GRID = 64 /* parts of a unit that are kept */ };

void put_cff_integer(buffer *data, int value) {
    enum { ONE_BYTE = 107, TWO_BYTES = 1131 };
    int rest = abs(value) - ONE_BYTE - 1;
    if (rest < 0) {
        put8(data, value + 139);
    } else if (abs(value) <= TWO_BYTES) {
        put8(data, (value > 0 ? 247 : 251) + (rest >> 8));
        put8(data, rest);
    } else {
        put8(data, SHORT_INTEGER);
        PUT16(data, value);
    }
}

static void put_lengths(buffer *data, const float *values, int count, int code) {
    for (int i = 0; i < count; i++)
        if (values[i] == roundf(values[i])) {
            put_cff_integer(data, nearest_int(values[i]));
        } else {
            put8(data, FIXED_POINT);
            put32(data, (uint32_t)nearest_int(values[i] * 0x1p16f));
        }
    put8(data, code);
}

#define PUT_OPERATION(data, code, ...)                                                             \
    put_lengths(data, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})), code)

typedef struct {
    buffer *data;
    float grid;
    point here;
} charstring_pen;

static point move_pen(charstring_pen *pen, point to) {
    point from = pen->here;
    pen->here = (point){roundf(to.x * pen->grid) / pen->grid, roundf(to.y * pen->grid) / pen->grid};
    return minus(pen->here, from);
}

static void put_line(charstring_pen *pen, point to) {
    point by = move_pen(pen, to);
    if (by.y == 0)
        PUT_OPERATION(pen->data, HLINETO, by.x);
    else if (by.x == 0)
        PUT_OPERATION(pen->data, VLINETO, by.y);
    else
        PUT_OPERATION(pen->data, RLINETO, by.x, by.y);
}

static void put_reversed_curve(charstring_pen *pen, cubic curve) {
    point a = move_pen(pen, curve.p[2]);
    point b = move_pen(pen, curve.p[1]);
    point c = move_pen(pen, curve.p[0]);
    if (a.y == 0 && c.x == 0)
        PUT_OPERATION(pen->data, HVCURVETO, a.x, b.x, b.y, c.y);
    else if (a.x == 0 && c.y == 0)
        PUT_OPERATION(pen->data, VHCURVETO, a.y, b.x, b.y, c.x);
    else
        PUT_OPERATION(pen->data, RRCURVETO, a.x, a.y, b.x, b.y, c.x, c.y);
}

/* PostScript has ink on a contour's left, and closes it with a line by itself. */
static void put_contour(charstring_pen *pen, const path_step *steps, int count) {
    point by = move_pen(pen, steps[0].p[0]);
    PUT_OPERATION(pen->data, RMOVETO, by.x, by.y);
    for (int i = count - 1; i > 0; i--)
        if (steps[i].verb != LINE_TO)
            put_reversed_curve(pen, step_cubic(&steps[i]));
        else if (i > 1)
            put_line(pen, steps[i].p[0]);
}

static void put_stems(buffer *data, const font_hints *hints, const buffer *steps, stem_axis axis) {
    stem_hint stems[MOST_STEMS];
    int count = find_stems(hints, steps, axis, stems);
    for (int i = 0; i < count; i++) {
        put_cff_integer(data, stems[i].from - (i ? stems[i - 1].to : 0));
        put_cff_integer(data, stems[i].to - stems[i].from);
    }
    if (count)
        put8(data, axis == LEVEL_STEMS ? HSTEM : VSTEM);
}

void put_charstring(buffer *data, const typeface *font, int index, const font_hints *hints,
                    int nominal_advance) {
    buffer traced = {0};
    typeface_trace(font, index, &traced);
    put_cff_integer(data, typeface_glyph(font, index)->advance - nominal_advance);
    put_stems(data, hints, &traced, LEVEL_STEMS);
    put_stems(data, hints, &traced, UPRIGHT_STEMS);
    charstring_pen pen = {data, GRID};
    FOR_EACH (const path_step, step, &traced)
        if (step->verb == QUADRATIC_TO) /* as a cubic it would lie on thirds of units */
            pen.grid = 1;
    const path_step *steps = (const path_step *)traced.data;
    for (int first = 0, end = 1; end <= ITEM_COUNT(path_step, &traced); end++)
        if (end == ITEM_COUNT(path_step, &traced) || steps[end].verb == MOVE_TO) {
            put_contour(&pen, steps + first, end - first);
            first = end;
        }
    put8(data, ENDCHAR);
    data->failed |= traced.failed;
    buffer_release(&traced);
}
