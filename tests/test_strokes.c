/* Following a glyph's strokes, writing them again with pens, and the effects that line them. */
#include "support.h"

#include "effects/ductus.h"
#include "effects/effects.h"
#include "effects/pens.h"
#include "effects/repair.h"
#include "font/reshape.h"
#include "outline/overlap.h"
#include "outline/stroke.h"

#define LIGHT_FONT DEJAVU "DejaVuSans-ExtraLight.ttf"

static polygon *flattened(const glyph *source) {
    static polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_FITTING);
    return &flat;
}

static float thickness(const glyph *source, float least_upright, float most_upright, float share) {
    strokes found = {0};
    strokes_add(&found, flattened(source), 4);
    return strokes_quantile(&found, least_upright, most_upright, share);
}

static void a_ductus_runs_straight_through_junctions(void **state) {
    (void)state;
    const struct {
        char character;
        int paths, rings;
    } cases[] = {{'l', 1}, {'S', 1}, {'O', 1, 1}, {'T', 2}, {'X', 2}, {'t', 2}, {'H', 3}};
    face *source = read_face(LIGHT_FONT);
    ductus *found = malloc(sizeof *found);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const polygon *flat = flattened(face_glyph(source, cases[i].character));
        assert_true(ductus_find(found, flat, 16, false));
        assert_int_equal(found->count, cases[i].paths);
        int rings = 0;
        for (const pen_path *path = found->paths; path < found->paths + found->count; path++) {
            rings += path->closed;
            for (int k = 0; k < path->count; k++)
                assert_int_equal(polygon_winding(flat, path->discs[k].at, -1), 1);
        }
        assert_int_equal(rings, cases[i].rings);
    }
    free(found);
    free(source);
}

static void a_pen_keeps_the_letter_and_gives_its_own_weight(void **state) {
    (void)state;
    face *source = read_face(LIGHT_FONT);
    finish_plan plan = plan_of(source);
    plan.stem = plan.small_stem = plan.hairline = 22;
    plan.pen = POINTED_PEN;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
        glyph written = source->glyphs[g];
        assert_true(pen_write(&plan, &written, g));
        assert_near(thickness(&written, 0, 1, 0.2f), 21, 2);
        assert_near(thickness(&written, 0, 1, 0.6f), 21, 2);
        assert_int_equal(written.shape.contour_count, source->glyphs[g].shape.contour_count);
        assert_true(outline_overlap(&written.shape, &source->glyphs[g].shape) > 0.45f);
    }
    plan.hairline = 6;
    glyph swelling = *face_glyph(source, 'O');
    assert_true(pen_write(&plan, &swelling, glyph_of('O')));
    assert_near(thickness(&swelling, 0.95f, 1, 0.5f), 21, 2.5);
    assert_near(thickness(&swelling, 0, 0.05f, 0.5f), 6, 1.5);
    free(source);
}

static void a_pen_keeps_a_bar_that_is_shorter_than_it_is_wide(void **state) {
    (void)state;
    const box parts[] = {{{0, 0}, {30, 240}}, {{44, 0}, {74, 240}}, {{10, 105}, {60, 135}}};
    polygon narrow;
    polygon_clear(&narrow);
    for (const box *b = parts; b < parts + COUNT_OF(parts); b++) {
        polygon_move(&narrow, b->low);
        polygon_line(&narrow, (point){b->low.x, b->high.y});
        polygon_line(&narrow, b->high);
        polygon_line(&narrow, (point){b->high.x, b->low.y});
    }
    glyph written = {100};
    finish_plan plan = {30, 30, 30, 170, .pen = POINTED_PEN};
    assert_true(polygon_remove_overlaps(&narrow) && glyph_refit(&written, &narrow));
    assert_true(pen_write(&plan, &written, glyph_of('H')));
    assert_int_equal(written.shape.contour_count, 1);
}

static void a_broad_nib_breaks_curves_and_loses_no_stroke(void **state) {
    (void)state;
    face *source = read_face(LIGHT_FONT);
    finish_plan plan = plan_of(source);
    plan.stem = plan.small_stem = 32;
    plan.pen = BROAD_NIB;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
        glyph written = source->glyphs[g];
        assert_true(pen_write(&plan, &written, g));
        point size = box_size(outline_node_bounds(&written.shape));
        point sketched = box_size(outline_node_bounds(&source->glyphs[g].shape));
        assert_near(size.y, sketched.y, 40);
        assert_true(size.x > 0.85f * sketched.x);
        assert_int_equal(polygon_crossings(flattened(&written), 1), 0);
    }
    glyph o = *face_glyph(source, 'o');
    assert_true(pen_write(&plan, &o, glyph_of('o')));
    for (int i = 0; i < o.shape.node_count; i++)
        assert_false(o.shape.nodes[i].curved);
    assert_near(thickness(&o, 0.99f, 1, 0.5f), 32, 1);
    free(source);
}

static void a_light_diagonal_gets_the_weight_of_the_stems(void **state) {
    (void)state;
    face *source = read_face(SERIF_FONT);
    finish_plan plan = plan_of(source);
    for (const char *c = "VSvs"; *c; c++) {
        int g = glyph_of(*c);
        glyph changed = source->glyphs[g];
        float own = is_capital(g) ? plan.stem : plan.small_stem;
        assert_true(reshape_glyph(&plan, (reshaping){0.72f, 1, 1, 1}, &changed, g));
        assert_true(thickness(&changed, 0, 1, 0.85f) < 0.85f * own);
        even_weight(&plan, &changed, g);
        assert_near(thickness(&changed, 0, 1, 0.85f) / own, 0.96, 0.09);
    }
    free(source);
}

static void effects_add_and_take_ink_where_they_should(void **state) {
    (void)state;
    face *source = read_face(BOLD_FONT);
    finish_plan plan = plan_of(source);
    const glyph *plain = face_glyph(source, 'I');
    box bounds = outline_node_bounds(&plain->shape);
    point middle = between(bounds.low, bounds.high, 0.5f);
    glyph lined = *plain, shaded = *plain, worn = *plain;
    glyph_cut_inline(&plan, &lined, glyph_of('I'));
    assert_int_equal(polygon_winding(flattened(&lined), middle, -1), 0);
    assert_int_equal(polygon_winding(flattened(&lined), (point){bounds.low.x + 8, middle.y}, -1),
                     1);
    glyph_cast_shadow(&plan, &shaded);
    const float offsets[] = {-3, 3, 16, 40}; /* the stem, the gap, the shadow, and paper */
    for (int i = 0; i < COUNT_OF(offsets); i++)
        assert_int_equal(
            polygon_winding(flattened(&shaded), (point){bounds.high.x + offsets[i], middle.y}, -1),
            i % 2 == 0);
    glyph_roughen(&plan, &worn, glyph_of('I'));
    assert_true(worn.shape.node_count > 40);
    assert_near(outline_overlap(&worn.shape, &plain->shape), 0.94, 0.045);
    free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ductus_runs_straight_through_junctions),
        cmocka_unit_test(a_pen_keeps_the_letter_and_gives_its_own_weight),
        cmocka_unit_test(a_pen_keeps_a_bar_that_is_shorter_than_it_is_wide),
        cmocka_unit_test(a_broad_nib_breaks_curves_and_loses_no_stroke),
        cmocka_unit_test(a_light_diagonal_gets_the_weight_of_the_stems),
        cmocka_unit_test(effects_add_and_take_ink_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
