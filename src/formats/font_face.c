/* The half of the font reader that turns a font's glyphs into a face. */
#include "formats/font_reader.h"

#include "outline/fit.h"
#include "outline/overlap.h"
#include "outline/tidy.h"

#include <stdlib.h>

#include FT_OUTLINE_H

static const float FIT_TOLERANCE = 1.5f;
static const float UPRIGHT_SLANT = 0.035f; /* two degrees: less is not meant as a slant */

typedef struct {
    polygon *shape;
    transform placing;
    accuracy limits;
    point here;
} flattener;

static point placed(const flattener *pen, const FT_Vector *p) {
    return transformed((point){(float)p->x, (float)p->y}, &pen->placing);
}

static int on_move(const FT_Vector *to, void *user) {
    flattener *pen = user;
    polygon_move(pen->shape, pen->here = placed(pen, to));
    return 0;
}

static int on_line(const FT_Vector *to, void *user) {
    flattener *pen = user;
    polygon_line(pen->shape, pen->here = placed(pen, to));
    return 0;
}

static int add_curve(flattener *pen, point first, point second, point end) {
    polygon_curve(pen->shape, &(cubic){{pen->here, first, second, end}}, pen->limits);
    pen->here = end;
    return 0;
}

static int on_conic(const FT_Vector *control, const FT_Vector *to, void *user) {
    flattener *pen = user;
    point apex = placed(pen, control), end = placed(pen, to);
    return add_curve(pen, between(pen->here, apex, 2.f / 3), between(end, apex, 2.f / 3), end);
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user) {
    return add_curve(user, placed(user, first), placed(user, second), placed(user, to));
}

static bool load(FT_Face font, char32_t character) {
    FT_UInt index = FT_Get_Char_Index(font, character);
    return index && FT_Load_Glyph(font, index, FT_LOAD_NO_SCALE) == 0;
}

static bool flatten(FT_Face font, char32_t character, transform placing, accuracy limits,
                    polygon *shape) {
    static const FT_Outline_Funcs callbacks = {on_move, on_line, on_conic, on_cubic, 0, 0};
    flattener pen = {shape, placing, limits, {0, 0}};
    polygon_clear(shape);
    return load(font, character) &&
           FT_Outline_Decompose(&font->glyph->outline, &callbacks, &pen) == 0 &&
           !shape->overflowed && shape->point_count > 2;
}

/* In font units; NaN without any flat capital. */
static float cap_height(FT_Face font) {
    weighted tops[8];
    int count = 0;
    for (const char *c = "HEIFL"; *c; c++)
        if (load(font, *c) && font->glyph->metrics.horiBearingY > 0)
            tops[count++] = (weighted){(float)font->glyph->metrics.horiBearingY, 1};
    return weighted_quantile(tops, count, 0.5f);
}

/* The median lean of the steep edges of stem letters. */
static float measure_slant(FT_Face font, float scale) {
    weighted leans[MAX_POINTS];
    int count = 0;
    for (const char *c = "HILTEFlhnid"; *c; c++) {
        polygon shape;
        if (flatten(font, *c, (transform){scale, 0, scale, {0, 0}}, FOR_MEASURING, &shape))
            count = polygon_add_leans(&shape, leans, count);
    }
    float slant = weighted_quantile(leans, count, 0.5f);
    return fabsf(slant) > UPRIGHT_SLANT ? slant : 0;
}

static bool read_face(FT_Face font, const char32_t *characters, face *result,
                      fontogen_error *error) {
    float scale = CAP_HEIGHT / cap_height(font);
    if (isnan(scale))
        return fail(error, FONTOGEN_BAD_FILE, "it has no Latin capitals");
    result->slant = measure_slant(font, scale);
    result->space = load(font, ' ') ? (float)font->glyph->metrics.horiAdvance * scale : NAN;
    transform placing = {scale, -result->slant * scale, scale, {result->slant * SLANT_PIVOT, 0}};
    for (int g = 0; g < GLYPH_COUNT; g++) {
        glyph *read = &result->glyphs[g];
        polygon shape;
        if (glyph_among(g, characters) && flatten(font, CHARSET[g], placing, FOR_FITTING, &shape) &&
            polygon_remove_overlaps(&shape) && fit_outline(&read->shape, &shape, FIT_TOLERANCE)) {
            outline_tidy(&read->shape, FIT_TOLERANCE);
            read->advance = (float)font->glyph->metrics.horiAdvance * scale;
        } else {
            outline_clear(&read->shape);
        }
    }
    return true;
}

bool font_reader_face(font_reader *reader, face *result, fontogen_error *error) {
    return read_face(reader->font, CHARSET, result, error);
}

bool font_reader_measure(font_reader *reader, float measures[MEASURE_COUNT], float *scale) {
    face *read = malloc(sizeof *read);
    bool ok = read && read_face(reader->font, MEASURED_CHARACTERS, read, NULL);
    if (ok)
        face_measure(read, measures);
    *scale = cap_height(reader->font) / CAP_HEIGHT;
    free(read);
    return ok;
}
