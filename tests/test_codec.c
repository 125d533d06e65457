/* Real fonts through the reader and the codec, and properties of the grammar. */
#include "support.h"

#include "codec/pen.h"
#include "font/measure.h"
#include "formats/font_reader.h"

#include FT_OUTLINE_H

enum { PAGE = 1024, ORIGIN = 300 };

/* FreeType's own picture of a source glyph, at the face's scale and stood upright. */
static void render_source(FT_Face font, char32_t character, float slant, uint8_t *pixels) {
    assert_int_equal(FT_Load_Char(font, 'H', FT_LOAD_NO_SCALE), 0);
    float scale = 64.f * CAP_HEIGHT / (float)font->glyph->metrics.horiBearingY * 0x1p16f;
    assert_int_equal(FT_Load_Char(font, character, FT_LOAD_NO_SCALE), 0);
    FT_Outline *shape = &font->glyph->outline;
    FT_Outline_Transform(shape,
                         &(FT_Matrix){lrintf(scale), lrintf(-slant * scale), 0, lrintf(scale)});
    FT_Outline_Translate(shape, lrintf(64 * (ORIGIN + slant * SLANT_PIVOT)), 64L * ORIGIN);
    FT_Bitmap page = {
        PAGE, PAGE, -PAGE, memset(pixels, 0, (size_t)PAGE * PAGE), 256, FT_PIXEL_MODE_GRAY};
    assert_int_equal(FT_Outline_Get_Bitmap(font->glyph->library, shape, &page), 0);
}

static float overlap_with_source(const glyph *decoded, const uint8_t *pixels) {
    polygon flat;
    polygon_from_outline(&flat, &decoded->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    float both = 0, either = 0;
    for (int y = (int)bounds.low.y - 9; y < (int)bounds.high.y + 9; y += 3)
        for (int x = (int)bounds.low.x - 9; x < (int)bounds.high.x + 9; x += 3) {
            bool ours = polygon_winding(&flat, (point){(float)x + 0.5f, (float)y + 0.5f}, -1) == 1;
            bool theirs = pixels[(y + ORIGIN) * PAGE + x + ORIGIN] > 127;
            both += ours && theirs ? 1.f : 0;
            either += ours || theirs ? 1.f : 0;
        }
    return both / either;
}

static void a_real_font_round_trips(void **state) {
    face *source = read_face(*state);
    font_reader reader;
    assert_true(font_reader_open(&reader, *state, NULL));
    uint8_t *pixels = malloc((size_t)PAGE * PAGE);
    float mean = 0;
    for (int g = 0; g < KERNEL_COUNT; g++) {
        glyph_rows rows;
        glyph decoded;
        assert_true(rows_encode(&rows, &source->glyphs[g]));
        assert_true(rows_valid(rows.rows, rows.count));
        rows_decode(&decoded, rows.rows, rows.count);
        assert_near(decoded.advance, source->glyphs[g].advance, 1.5);
        render_source(reader.font, CHARSET[g], source->slant, pixels);
        float overlap = overlap_with_source(&decoded, pixels);
        assert_near(overlap, 1, 0.25);
        mean += overlap / KERNEL_COUNT;
    }
    assert_near(mean, 1, 0.06);
    free(pixels);
    font_reader_close(&reader);
    free(source);
}

static void measures_tell_real_fonts_apart(void **state) {
    (void)state;
    const char *const paths[] = {SANS_FONT, BOLD_FONT, SERIF_FONT, MONO_FONT, OBLIQUE_FONT};
    enum { SANS, BOLD, SERIF, MONO, OBLIQUE };
    float measures[COUNT_OF(paths)][MEASURE_COUNT];
    for (int i = 0; i < COUNT_OF(paths); i++) {
        face *source = read_face(paths[i]);
        face_measure(source, measures[i]);
        free(source);
        assert_int_equal(measures[i][MEASURE_MONOSPACED], i == MONO);
        assert_int_equal(measures[i][MEASURE_SERIF] > 20, i == SERIF);
        assert_near(measures[i][MEASURE_SLANT], i == OBLIQUE ? tanf(11 * DEGREE) : 0, 0.005);
    }
    const float scale = CAP_HEIGHT / 1493.f; /* the figures below are in the fonts' own units */
    assert_near(measures[SANS][MEASURE_STEM], 202 * scale, 1);
    assert_near(measures[BOLD][MEASURE_STEM], 385 * scale, 1);
    assert_near(measures[SANS][MEASURE_X_HEIGHT], 1120 * scale, 1);
    assert_true(measures[SERIF][MEASURE_HAIRLINE] < 0.7f * measures[SANS][MEASURE_HAIRLINE]);
}

static void free_form_rows_hold_the_same_shape(void **state) {
    (void)state;
    face *source = read_face(SERIF_FONT);
    random_stream random = {0};
    int moved_starts = 0;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
        glyph_rows loose = {0}, canonical = {0};
        glyph decoded;
        assert_true(rows_encode_freely(&loose, &source->glyphs[g], &random) &&
                    rows_encode(&canonical, &source->glyphs[g]));
        assert_int_equal(loose.rows[0].field[FIELD_COMMAND], MOVE);
        moved_starts += loose.rows[0].field[FIELD_Y] != canonical.rows[1].field[FIELD_Y];
        rows_decode(&decoded, loose.rows, loose.count);
        assert_true(outline_overlap(&decoded.shape, &source->glyphs[g].shape) > 0.88f);
    }
    assert_true(moved_starts > ALPHANUMERIC_COUNT / 2);
    free(source);
}

static void wide_bearings_survive_and_oversize_is_refused(void **state) {
    (void)state;
    face *source = read_face(SANS_FONT);
    glyph mark = *face_glyph(source, U'´'), decoded;
    glyph_rows rows;
    outline_shift(&mark.shape, (point){-200, 0});
    mark.advance = 0;
    assert_true(rows_encode(&rows, &mark));
    rows_decode(&decoded, rows.rows, rows.count);
    assert_near(outline_node_bounds(&decoded.shape).low.x, outline_node_bounds(&mark.shape).low.x,
                0.5);
    outline_shift(&mark.shape, (point){0, 200});
    assert_false(rows_encode(&rows, &mark));
    free(source);
}

static row random_row(const pen *state, random_stream *random, float closing) {
    float weights[COMMAND_COUNT];
    for (command c = 0; c < COMMAND_COUNT; c++)
        weights[c] = !command_allowed(state->drawn.rows, state->drawn.count, c) ? 0
                     : c > CURVE                                                ? closing
                                                                                : 1;
    int chosen = random_choice(random, weights, COMMAND_COUNT);
    assert_true(chosen >= 0);
    row next = {{chosen, (int)state->start.x, (int)state->start.y}};
    for (field f = FIELD_X; f < FIELD_COUNT; f++)
        if (command_uses(chosen, f))
            next.field[f] = random_below(random, FIELD_SIZES[f]);
    return next;
}

static void every_walk_of_the_grammar_ends_as_closed_contours(void **state) {
    (void)state;
    random_stream random = {0};
    for (int trial = 0; trial < 500; trial++) {
        pen walker;
        pen_start(&walker);
        for (row next = {{HEADER}}; next.field[FIELD_COMMAND] != END;) {
            next = random_row(&walker, &random, trial % 2 ? 0.3f : 1e-3f);
            pen_advance(&walker, &next);
        }
        assert_true(rows_valid(walker.drawn.rows, walker.drawn.count));
        assert_false(rows_valid(walker.drawn.rows, walker.drawn.count - 1));
        glyph decoded;
        rows_decode(&decoded, walker.drawn.rows, walker.drawn.count);
        assert_int_equal(decoded.shape.contour_count, walker.contour_count);
        assert_int_equal(decoded.shape.node_count, walker.segment_count);
        assert_true(isfinite(decoded.advance));
    }
}

static void the_pen_knows_the_far_side_of_a_stem(void **state) {
    (void)state;
    const row rows[] = {
        {{HEADER, 30, 368}}, {{MOVE, 10, 128}}, {{LINE, 10, 368}}, {{LINE, 40, 368}}};
    pen stem;
    pen_start(&stem);
    for (int i = 0; i < COUNT_OF(rows); i++)
        pen_advance(&stem, &rows[i]);
    assert_int_equal(stem.clearance, 30);
    assert_near(distance(stem.guide.from, (point){10, 128}), 0, 0);
    uint8_t across[GRID], down[GRID];
    pen_survey(&stem, 0, 200, across);
    pen_survey(&stem, 1, 35, down);
    assert_int_equal(across[35], 25);
    assert_int_equal(across[5], CLEARANCE_CLASSES - 1); /* on the paper's side */
    assert_int_equal(down[200], 25);
    assert_int_equal(down[128], 25 + CLEARANCE_CLASSES);
    assert_true(pen_would_cross(&stem, &(row){{LINE, 0, 200}}));
    assert_false(pen_would_cross(&stem, &(row){{LINE, 40, 128}}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_real_font_round_trips, SANS_FONT),
        cmocka_unit_test_prestate(a_real_font_round_trips, SERIF_FONT),
        cmocka_unit_test_prestate(a_real_font_round_trips, OBLIQUE_FONT),
        cmocka_unit_test_prestate(a_real_font_round_trips, POSTSCRIPT_FONT),
        cmocka_unit_test(measures_tell_real_fonts_apart),
        cmocka_unit_test(free_form_rows_hold_the_same_shape),
        cmocka_unit_test(wide_bearings_survive_and_oversize_is_refused),
        cmocka_unit_test(every_walk_of_the_grammar_ends_as_closed_contours),
        cmocka_unit_test(the_pen_knows_the_far_side_of_a_stem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
