#include "complete/gauge.h"

#include "font/stature.h"
#include "model/traits.h"
#include "outline/stroke.h"

static const float STROKE_STEP = 12, USUAL_OVERSHOOT = 3;
/* Its level strokes are at least this share of its upright ones. */
static const float EVEN_PEN = 0.75f;
static const float SMALL_STEM = 0.94f; /* of the capitals' */

/* Characters that can stand in for those that a measure is defined by. For a stroke, `range` holds
 * the uprightness and the quantile; for a height it is unused. */
typedef struct {
    measure which;
    const char32_t *characters;
    float factor, offset;
    float least_upright, most_upright, share;
} stand_in;

static const stand_in STROKES[] = {
    {MEASURE_STEM, U"BEFIJKPRTU", 1, 0, 0.8f, 1, 0.55f},
    {MEASURE_STEM, U"CGOQ", 0.97f, 0, 0.8f, 1, 0.55f},
    {MEASURE_STEM, U"AMNVWXYZS", 1, 0, 0.4f, 1, 0.75f},
    {MEASURE_SMALL_STEM, U"bdfijklmpqrt", 1, 0, 0.8f, 1, 0.55f},
    {MEASURE_SMALL_STEM, U"acego", 1, 0, 0.8f, 1, 0.55f},
    {MEASURE_SMALL_STEM, U"svwxyz", 1, 0, 0.4f, 1, 0.75f},
    {MEASURE_HAIRLINE, U"BDGPQRS", 1, 0, 0, 0.1f, 0.4f},
    {MEASURE_HAIRLINE, U"bcdopq", 1.06f, 0, 0, 0.1f, 0.4f},
    {MEASURE_HAIRLINE, U"AEFHLTZ", 1, 0, 0, 0.1f, 0.5f},
    {MEASURE_HAIRLINE, U"aeghmnsu0235689", 1.08f, 0, 0, 0.1f, 0.5f},
};
static const stand_in FIGURE_STEM = {MEASURE_STEM, U"0123456789", 1, 0, 0.6f, 1, 0.65f};

static const stand_in HEIGHTS[] = {
    {MEASURE_X_HEIGHT, U"wy", 1, 0},
    {MEASURE_X_HEIGHT, U"acemnoprsq", 1, -USUAL_OVERSHOOT - 0.5f},
    {MEASURE_ASCENDER, U"bdk", 1, 0},
    {MEASURE_ASCENDER, U"f", 1, -USUAL_OVERSHOOT},
    {MEASURE_DESCENDER, U"gjy", 1, USUAL_OVERSHOOT},
    {MEASURE_FIGURE_HEIGHT, U"0", 1, -USUAL_OVERSHOOT},
};

static float stroke_by(const face *source, const stand_in *rule) {
    strokes found;
    found.count = 0;
    for (const char32_t *c = rule->characters; *c; c++) {
        polygon flat;
        polygon_from_outline(&flat, &face_glyph(source, *c)->shape, FOR_MEASURING);
        strokes_add(&found, &flat, STROKE_STEP);
    }
    return rule->factor *
           strokes_quantile(&found, rule->least_upright, rule->most_upright, rule->share);
}

static float height_by(const face *source, const stand_in *rule) {
    weighted heights[ALPHANUMERIC_COUNT];
    int count = 0;
    for (const char32_t *c = rule->characters; *c; c++)
        if (is_drawn(face_glyph(source, *c))) {
            box bounds = outline_node_bounds(&face_glyph(source, *c)->shape);
            heights[count++] =
                (weighted){rule->which == MEASURE_DESCENDER ? bounds.low.y : bounds.high.y, 1};
        }
    return weighted_quantile(heights, count, 0.5f) + rule->offset;
}

static void fill_in(float *measures, measure which, float value) {
    measures[which] = isnan(measures[which]) ? value : measures[which];
}

static int count_drawn(const face *source, const char32_t *characters) {
    int count = 0;
    for (; *characters; characters++)
        count += is_drawn(face_glyph(source, *characters));
    return count;
}

float gauge_pitch(const exemplars *found) {
    point advances = {INFINITY, 0}, widths = {INFINITY, 0}; /* the least and the most */
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        if (found->given[g] && !found->unspaced[g]) {
            float advance = found->face.glyphs[g].advance, width = usual_stature(CHARSET[g]).width;
            advances = (point){lesser(advances.x, advance), greater(advances.y, advance)};
            if (is_capital(g) || is_small_letter(g))
                widths = (point){lesser(widths.x, width), greater(widths.y, width)};
        }
    return advances.y < 1.004f * advances.x && widths.y > 1.2f * widths.x ? advances.y : 0;
}

/* Whether H has four like serifs. Once tracing has rounded them, the model may see a hand. */
static bool is_serifed_type(const glyph *capital_h) {
    const float shortest = 10, inset = 3;
    polygon flat;
    polygon_from_outline(&flat, &capital_h->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    const float ends[] = {bounds.low.y + inset, bounds.high.y - inset};
    point reach = {INFINITY, 0}; /* the least and the most */
    for (int k = 0; is_drawn(capital_h) && k < 2; k++) {
        point serifs = polygon_span(&flat, ends[k]);
        point stems = polygon_span(&flat, 0.7f * ends[k] + 0.3f * ends[1 - k]);
        float left = stems.x - serifs.x, right = serifs.y - stems.y;
        reach =
            (point){lesser(reach.x, lesser(left, right)), greater(reach.y, greater(left, right))};
    }
    return reach.y > 0 && reach.x > shortest && reach.y < 1.5f * reach.x;
}

style gauge_style(const style_basis *basis, const exemplars *found) {
    const face *source = &found->face;
    style seen;
    float *measures = seen.measures;
    style_of_face(basis, source, &seen);
    for (int i = 0; i < COUNT_OF(STROKES); i++)
        if (isnan(measures[STROKES[i].which]))
            measures[STROKES[i].which] = stroke_by(source, &STROKES[i]);
    for (int i = 0; i < COUNT_OF(HEIGHTS); i++)
        fill_in(measures, HEIGHTS[i].which, height_by(source, &HEIGHTS[i]));
    fill_in(measures, MEASURE_STEM, measures[MEASURE_SMALL_STEM] / SMALL_STEM);
    fill_in(measures, MEASURE_STEM, stroke_by(source, &FIGURE_STEM));
    fill_in(measures, MEASURE_SMALL_STEM, measures[MEASURE_STEM] * SMALL_STEM);
    measures[MEASURE_MONOSPACED] = gauge_pitch(found) > 0 ? 1 : 0;
    /* These are means over letters that differ, so a part of them says something else. */
    if (count_drawn(source, U"OS") < 2)
        measures[MEASURE_ROUNDNESS] = NAN;
    if (count_drawn(source, U"EHL") < 3)
        measures[MEASURE_NODES] = NAN;
    if (found->unspaced[glyph_of('H')])
        measures[MEASURE_SPACING] = NAN;
    for (int k = 0; k < LATENT_SIZE && 2 * count_drawn(source, LATENT_CHARACTERS) < LATENT_GLYPHS;
         k++)
        seen.latent[k] = NAN;
    for (int t = 0; t < TRAIT_COUNT; t++)
        seen.traits[t] = NAN;
    if (is_serifed_type(face_glyph(source, 'H'))) {
        static const char *const OTHER_KINDS[] = {"sans", "script", "handwriting", "brush",
                                                  "marker"};
        seen.traits[trait_named("serif")] = 1;
        for (int i = 0; i < COUNT_OF(OTHER_KINDS); i++)
            seen.traits[trait_named(OTHER_KINDS[i])] = 0;
    }
    return seen;
}

void gauge_pen(const exemplars *found, float measures[MEASURE_COUNT]) {
    char32_t all[ALPHANUMERIC_COUNT + 1] = {0};
    memcpy(all, CHARSET, ALPHANUMERIC_COUNT * sizeof *all);
    float upright = stroke_by(&found->face, &(stand_in){MEASURE_STEM, all, 1, 0, 0.6f, 1, 0.7f});
    float level = stroke_by(&found->face, &(stand_in){MEASURE_HAIRLINE, all, 1, 0, 0, 0.2f, 0.6f});
    if (!(level > EVEN_PEN * upright))
        return;
    measures[MEASURE_STEM] = measures[MEASURE_SMALL_STEM] = upright;
    measures[MEASURE_HAIRLINE] = level;
}
