/* Changing real faces' proportions by geometry. */
#include "support.h"

#include "base/items.h"
#include "base/least_squares.h"
#include "font/proportions.h"

static const char32_t KEPT[] = U"BCDEHLOSUaeghilnosuvxz8";

static void bounds_bind_only_when_broken(void **state) {
    (void)state;
    buffer wishes = {0};
    APPEND_ITEM(wish, &wishes, 1, 1, false, 1, {0}, {1});
    APPEND_ITEM(wish, &wishes, 2, 1, false, 1, {1}, {1});
    APPEND_ITEM(wish, &wishes, -5, 1e4f, true, 1, {0}, {1});
    APPEND_ITEM(wish, &wishes, 3, 1e4f, true, 2, {1, 0}, {1, -1});
    float solution[2];
    assert_true(least_squares(&wishes, 2, solution));
    assert_near(solution[0], 0, 1e-3);
    assert_near(solution[1], 3, 1e-3);
    buffer_release(&wishes);
}

static face *sample_of(const char *path, finish_plan *plan) {
    face *read = read_face(path);
    float measures[MEASURE_COUNT];
    face_measure(read, measures);
    *plan = finish_plan_for(measures, false);
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (!glyph_among(g, KEPT))
            outline_clear(&read->glyphs[g].shape);
    return read;
}

static void check_glyph(const glyph *before, const glyph *after, bool same_heights) {
    assert_int_equal(after->shape.node_count, before->shape.node_count);
    polygon flat, old;
    polygon_from_outline(&flat, &after->shape, FOR_FITTING);
    polygon_from_outline(&old, &before->shape, FOR_FITTING);
    assert_int_equal(polygon_crossings(&flat, 1), 0);
    for (int c = 0; c < flat.contour_count; c++) { /* no counter closes */
        float area = polygon_contour_area(&old, old.contours[c]);
        assert_true(area > 0 || polygon_contour_area(&flat, flat.contours[c]) < 0.15f * area);
    }
    if (same_heights && after->shape.contour_count == 1) {
        assert_near(polygon_bounds(&flat).low.y, polygon_bounds(&old).low.y, 0.5);
        assert_near(polygon_bounds(&flat).high.y, polygon_bounds(&old).high.y, 0.5);
    }
}

static float fullness(const glyph *bowl) {
    polygon flat;
    polygon_from_outline(&flat, &bowl->shape, FOR_FITTING);
    point size = box_size(polygon_bounds(&flat));
    return greater(polygon_contour_area(&flat, flat.contours[0]),
                   polygon_contour_area(&flat, flat.contours[1])) /
           (size.x * size.y);
}

static void check_reshaping(const char *path, proportions asked) {
    finish_plan plan;
    face *before = sample_of(path, &plan), *after = malloc(sizeof *after);
    *after = *before;
    assert_true(face_set_proportions(after, &plan, asked, 1));
    float measures[MEASURE_COUNT];
    face_measure(after, measures);
    proportions found = proportions_of(measures);
    assert_near(found.stem, asked.stem, 1);
    if (!isnan(asked.contrast))
        assert_near(found.contrast, asked.contrast, 0.05);
    if (!isnan(asked.width))
        assert_near(found.width, asked.width, 3);
    if (!isnan(asked.x_height))
        assert_near(found.x_height, asked.x_height, 2);
    for (const char32_t *c = KEPT; *c; c++)
        check_glyph(face_glyph(before, *c), face_glyph(after, *c), isnan(asked.x_height));
    /* A bowl stays as full in its box as it was, and neither sags to a diamond nor swells square.
     */
    assert_near(fullness(face_glyph(after, 'O')), fullness(face_glyph(before, 'O')), 0.025);
    if (plan.pitch)
        assert_near(face_glyph(after, 'i')->advance, face_glyph(before, 'H')->advance, 1);
    free(before);
    free(after);
}

static void weights_keep_nodes_heights_and_counters(void **state) {
    (void)state;
    const float stems[] = {10, 20, 54, 70};
    for (int i = 0; i < COUNT_OF(stems); i++) {
        check_reshaping(SANS_FONT, (proportions){stems[i], NAN, NAN, NAN});
        check_reshaping(SERIF_FONT, (proportions){stems[i], NAN, NAN, NAN});
    }
    check_reshaping(MONO_FONT, (proportions){50, NAN, NAN, NAN});
}

static void other_proportions_leave_the_stems(void **state) {
    (void)state;
    check_reshaping(SANS_FONT, (proportions){32, NAN, 150, NAN});
    check_reshaping(SANS_FONT, (proportions){32, NAN, 270, 160});
    check_reshaping(SANS_FONT, (proportions){32, 0.6f, NAN, 200});
    check_reshaping(SERIF_FONT, (proportions){32, 0.1f, NAN, NAN});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_bind_only_when_broken),
        cmocka_unit_test(weights_keep_nodes_heights_and_counters),
        cmocka_unit_test(other_proportions_leave_the_stems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
