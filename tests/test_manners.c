/* The effects that give a plain face a hand's waver or a western's spurs. */
#include "support.h"

#include "effects/effects.h"

static void a_waver_bends_letters_and_leaves_capitals_on_their_lines(void **state) {
    (void)state;
    face *source = read_face(SANS_FONT);
    finish_plan plan = plan_of(source);
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++) {
        const outline *plain = &source->glyphs[g].shape;
        glyph bent = source->glyphs[g];
        glyph_waver(&plan, &bent, g);
        polygon flat;
        polygon_from_outline(&flat, &bent.shape, FOR_MEASURING);
        assert_int_equal(polygon_crossings(&flat, 1), 0);
        assert_near(outline_overlap(&bent.shape, plain), 0.7, 0.29);
        if (is_capital(g)) {
            float give = glyph_among(g, U"BDEFHIKLPR") ? 0.6f : plan.overshoot;
            assert_near(polygon_bounds(&flat).low.y, outline_node_bounds(plain).low.y, give);
            assert_near(polygon_bounds(&flat).high.y, outline_node_bounds(plain).high.y, give);
        }
    }
    free(source);
}

static void most_faces_get_spurs_on_both_flanks_of_h_within_its_advance(void **state) {
    (void)state;
    enum { FACES = 20 };
    face *source = read_face(BOLD_FONT);
    finish_plan plan = plan_of(source);
    float plain_width = box_size(outline_node_bounds(&face_glyph(source, 'H')->shape)).x;
    int spurred = 0;
    for (int i = 0; i < FACES; i++, plan.descender--) {
        glyph h = *face_glyph(source, 'H');
        glyph_add_spurs(&plan, &h, glyph_of('H'));
        box bounds = outline_node_bounds(&h.shape);
        spurred += box_size(bounds).x > plain_width + 22;
        assert_true(bounds.low.x > 0 && bounds.high.x < h.advance);
        assert_int_equal(h.shape.contour_count, 1);
    }
    assert_in_range(spurred, FACES / 2, FACES - 1);
    free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_waver_bends_letters_and_leaves_capitals_on_their_lines),
        cmocka_unit_test(most_faces_get_spurs_on_both_flanks_of_h_within_its_advance)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
