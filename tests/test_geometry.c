/* Properties of the geometry, over seeded random shapes. */
#include "support.h"

#include "outline/fit.h"
#include "outline/offset.h"
#include "outline/overlap.h"
#include "outline/quadratic.h"
#include "outline/raster.h"
#include "outline/stroke.h"
#include "outline/tidy.h"

enum { TRIALS = 200 };

static point random_point(random_stream *random, float reach) {
    float x = random_between(random, 0, reach);
    return (point){x, random_between(random, 0, reach)};
}

static void add_ellipse(outline *shape, point centre, point radii, bool hole) {
    const float pull = 0.5523f;
    node nodes[4];
    for (int i = 0; i < 4; i++) {
        point way = {roundf(cosf((float)i * PI / 2)), -roundf(sinf((float)i * PI / 2))};
        point at = plus(centre, (point){way.x * radii.x, way.y * radii.y});
        point handle = {pull * way.y * radii.x, -pull * way.x * radii.y};
        nodes[i] = (node){minus(at, handle), at, plus(at, handle), true};
    }
    assert_true(outline_add_contour(shape, nodes, 4));
    if (hole)
        outline_reverse_contour(shape, shape->contours[shape->contour_count - 1]);
}

/* An O with the same thickness at its four extremes. */
static outline random_ring(random_stream *random, float thickness) {
    outline ring = {0};
    point centre = random_point(random, 50),
          radii = plus(random_point(random, 30), (point){90, 90});
    add_ellipse(&ring, centre, radii, false);
    add_ellipse(&ring, centre, minus(radii, (point){thickness, thickness}), true);
    return ring;
}

static float measured_thickness(const outline *shape, float least_upright, float most_upright) {
    polygon flat;
    strokes found = {0};
    polygon_from_outline(&flat, shape, FOR_FITTING);
    strokes_add(&found, &flat, 5);
    return strokes_quantile(&found, least_upright, most_upright, 0.5f);
}

static void a_ring_is_refitted_with_its_eight_extrema(void **state) {
    (void)state;
    random_stream random = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        float thickness = random_between(&random, 8, 50);
        outline ring = random_ring(&random, thickness), fitted;
        polygon flat;
        polygon_from_outline(&flat, &ring, FOR_FITTING);
        assert_true(fit_outline(&fitted, &flat, 1));
        outline_tidy(&fitted, 1);
        assert_int_equal(fitted.node_count, 8);
        assert_near((1 - outline_overlap(&ring, &fitted)) * thickness / 2, 0,
                    0.5); /* an edge's mean error */
    }
}

static void coverage_adds_up_to_the_area(void **state) {
    (void)state;
    random_stream random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        outline ring = random_ring(&random, random_between(&random, 1, 50));
        polygon flat;
        polygon_from_outline(&flat, &ring, FOR_MEASURING);
        int side = 1 + random_below(&random, MAX_RASTER_SIDE);
        float coverage[MAX_RASTER_SIDE * MAX_RASTER_SIDE], sum = 0;
        rasterise(&flat, (box){{-150, -150}, {250, 250}}, side, coverage);
        for (int i = 0; i < side * side; i++)
            sum += coverage[i];
        assert_near(sum * 400 * 400 / (float)(side * side) / polygon_area(&flat), 1, 1e-3);
    }
}

static void emboldening_adds_what_was_asked(void **state) {
    (void)state;
    random_stream random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        float thickness = random_between(&random, 12, 40);
        outline ring = random_ring(&random, thickness);
        assert_near(measured_thickness(&ring, 0, 1), thickness, 1);
        point amount = minus(random_point(&random, 8), (point){3, 3});
        outline_embolden(&ring, amount);
        assert_near(measured_thickness(&ring, 0.97f, 1), thickness + 2 * amount.x, 0.7);
        assert_near(measured_thickness(&ring, 0, 0.03f), thickness + 2 * amount.y, 0.7);
    }
}

static void removing_overlaps_keeps_the_fill(void **state) {
    (void)state;
    random_stream random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        polygon tangle = {0};
        for (int i = 0; i < 12; i++)
            (i % 4 ? polygon_line : polygon_move)(&tangle, random_point(&random, 200));
        polygon clean = tangle;
        assert_true(polygon_remove_overlaps(&clean));
        for (int probe = 0; probe < 50; probe++) {
            point at = random_point(&random, 200);
            assert_int_equal(polygon_winding(&clean, at, -1),
                             polygon_winding(&tangle, at, -1) != 0);
        }
    }
}

static void crossings_are_counted_like_all_pairs(void **state) {
    (void)state;
    random_stream random = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        polygon tangle = {0};
        int count = 4 + random_below(&random, 40), expected = 0;
        for (int i = 0; i < count; i++)
            (i ? polygon_line : polygon_move)(&tangle, random_point(&random, 200));
        const point *p = tangle.points;
        for (int i = 0; i < count; i++)
            for (int j = i + 2; j < count - (i == 0); j++)
                expected += edges_meet(p[i], p[i + 1], p[j], p[(j + 1) % count]);
        assert_int_equal(polygon_crossings(&tangle, 10000), expected);
    }
}

static void mirroring_keeps_ink_on_the_right(void **state) {
    (void)state;
    outline ring = random_ring(&(random_stream){5}, 20);
    polygon flat;
    outline_transform(&ring, &(transform){-1, 0.2f, 1, {7, 0}});
    polygon_from_outline(&flat, &ring, FOR_MEASURING);
    assert_int_equal(polygon_misdirected(&flat), 0);
    polygon_reverse_contour(&flat, flat.contours[1]);
    assert_int_equal(polygon_misdirected(&flat), 1);
}

static void quadratic_splines_stay_near_their_cubics(void **state) {
    (void)state;
    random_stream random = {6};
    for (int trial = 0; trial < TRIALS; trial++) {
        cubic curve;
        for (int i = 0; i < 4; i++)
            curve.p[i] = plus(random_point(&random, 150), (point){100.f * (float)i, 0});
        point controls[MAX_SPLINE_CONTROLS];
        int count = quadratic_spline(&curve, 0.7f, controls);
        assert_near(turn_between(minus(controls[0], curve.p[0]), minus(curve.p[1], curve.p[0])), 0,
                    1e-3);
        assert_near(
            turn_between(minus(curve.p[3], controls[count - 1]), minus(curve.p[3], curve.p[2])), 0,
            1e-3);
        for (int i = 1; i < count; i++)
            assert_near(distance(between(controls[i - 1], controls[i], 0.5f),
                                 cubic_at(&curve, (float)i / (float)count)),
                        0, 0.71);
    }
}

static void tidying_leaves_a_rectangle_of_four_true_lines(void **state) {
    (void)state;
    const point corners[] = {{0, 0}, {0.2f, 100}, {0.9f, 200}, {29, 200}, {30, 199}, {30, 0.4f}};
    node nodes[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++)
        nodes[i] = corner_node(corners[i]);
    outline shape = {0};
    outline_add_contour(&shape, nodes, COUNT_OF(nodes));
    outline_tidy(&shape, 1.5f);
    assert_int_equal(shape.node_count, 4);
    for (int i = 0; i < 4; i++) {
        point edge = minus(shape.nodes[(i + 1) % 4].at, shape.nodes[i].at);
        assert_near(edge.x * edge.y, 0, 1e-2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_is_refitted_with_its_eight_extrema),
        cmocka_unit_test(coverage_adds_up_to_the_area),
        cmocka_unit_test(emboldening_adds_what_was_asked),
        cmocka_unit_test(removing_overlaps_keeps_the_fill),
        cmocka_unit_test(crossings_are_counted_like_all_pairs),
        cmocka_unit_test(mirroring_keeps_ink_on_the_right),
        cmocka_unit_test(quadratic_splines_stay_near_their_cubics),
        cmocka_unit_test(tidying_leaves_a_rectangle_of_four_true_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
