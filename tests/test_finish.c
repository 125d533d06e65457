/* Finishing and effects, on a real font's glyphs that were put wrong on purpose. */
#include "support.h"

#include "assembly/repertoire.h"
#include "effects/effects.h"
#include "effects/repair.h"
#include "font/derive.h"
#include "outline/offset.h"
#include "outline/stroke.h"

typedef struct {
    face *source;
    float measures[MEASURE_COUNT];
    finish_plan plan;
} subject;

static int load_subject(void **state) {
    subject *s = malloc(sizeof *s);
    s->source = read_face(*state);
    face_measure(s->source, s->measures);
    s->plan = finish_plan_for(s->measures, false);
    *state = s;
    return 0;
}

static int release_subject(void **state) {
    subject *s = *state;
    free(s->source);
    free(s);
    return 0;
}

static box bounds_of(const face *source, char32_t character) {
    return outline_node_bounds(&face_glyph(source, character)->shape);
}

static void stray_heights_and_stems_come_back(void **state) {
    subject *s = *state;
    random_stream random = {0};
    for (const char *c = "BDEFHLPRTUhlmnpru"; *c; c++) {
        glyph spoiled = *face_glyph(s->source, *c);
        float lift = random_between(&random, -5, 5), scale = random_between(&random, 0.97f, 1.03f);
        outline_embolden(&spoiled.shape, (point){random_between(&random, -2.5f, 2.5f), 0});
        outline_transform(&spoiled.shape, &(transform){1, 0, scale, {0, lift}});
        finish_glyph(&s->plan, &spoiled, glyph_of(*c));
        box bounds = outline_node_bounds(&spoiled.shape), right = bounds_of(s->source, *c);
        assert_near(bounds.low.y, right.low.y, right.low.y ? 2 : 0.01);
        assert_near(bounds.high.y, right.high.y, right.high.y == CAP_HEIGHT ? 0.01 : 2);
        polygon flat;
        strokes found = {0};
        polygon_from_outline(&flat, &spoiled.shape, FOR_MEASURING);
        strokes_add(&found, &flat, 4);
        assert_near(strokes_quantile(&found, 0.9999f, 1, 0.5f),
                    *c < 'a' ? s->plan.stem : s->plan.small_stem, 0.5);
    }
}

static void repair_mends_only_what_is_broken(void **state) {
    subject *s = *state;
    glyph sound = *face_glyph(s->source, 'O'), crossed = sound;
    glyph_repair(&sound);
    assert_memory_equal(&sound, face_glyph(s->source, 'O'), sizeof sound);
    outline_append(&crossed.shape, &face_glyph(s->source, 'H')->shape);
    outline before = crossed.shape;
    glyph_repair(&crossed);
    polygon flat;
    polygon_from_outline(&flat, &crossed.shape, FOR_FITTING);
    assert_int_equal(polygon_crossings(&flat, 1) + polygon_misdirected(&flat), 0);
    assert_true(outline_overlap(&before, &crossed.shape) > 0.95f);
}

static void derived_glyphs_resemble_the_designers(void **state) {
    subject *s = *state;
    face *built = malloc(sizeof *built);
    bool wanted[GLYPH_COUNT], to_draw[GLYPH_COUNT];
    memset(wanted, true, sizeof wanted);
    derive_sources(wanted, to_draw);
    for (int g = 0; g < GLYPH_COUNT; g++)
        built->glyphs[g] = to_draw[g] ? s->source->glyphs[g] : (glyph){0};
    assert_false(is_drawn(face_glyph(built, ')')));
    derive_glyphs(built, &s->plan);
    for (int g = 0; g < GLYPH_COUNT; g++) {
        if (glyph_among(g, U"ªº")) /* the designer underlines them */
            continue;
        glyph_repair(&built->glyphs[g]);
        box ours = bounds_of(built, CHARSET[g]), theirs = bounds_of(s->source, CHARSET[g]);

        char name[GLYPH_NAME_SIZE];
        name_character(CHARSET[g], name);
        check_near(built->glyphs[g].shape.contour_count, s->source->glyphs[g].shape.contour_count,
                   0, name, __FILE__, __LINE__);
        check_near(ours.high.y, theirs.high.y, 0.15 * CAP_HEIGHT, name, __FILE__, __LINE__);
        check_near(box_size(ours).x / box_size(theirs).x, 1, 0.4, name, __FILE__, __LINE__);
    }
    free(built);
}

static void apply(subject *s, effect which) {
    bool chosen[EFFECT_COUNT] = {0};
    chosen[which] = true;
    effects_prepare(chosen, s->measures);
    s->plan = finish_plan_for(s->measures, false);
    effects_apply(chosen, &s->plan, s->source);
}

static void pixels_lie_on_one_grid(void **state) {
    subject *s = *state;
    apply(s, PIXELS);
    float cell = s->plan.hairline;
    for (const glyph *g = s->source->glyphs; g < s->source->glyphs + KERNEL_COUNT; g++) {
        assert_true(is_drawn(g));
        assert_near(remainderf(g->advance, cell), 0, 0.01);
        for (const node *n = g->shape.nodes; n < g->shape.nodes + g->shape.node_count; n++)
            assert_near(fabsf(remainderf(n->at.x, cell)) + fabsf(remainderf(n->at.y, cell)) +
                            (n->curved ? 1.f : 0),
                        0, 0.01);
    }
    assert_int_equal(face_glyph(s->source, 'E')->shape.node_count, 12);
}

static void a_stencil_has_no_islands(void **state) {
    subject *s = *state;
    apply(s, STENCIL);
    for (const char *c = "ABDEHLOPRabdegopq0689"; *c; c++) {
        polygon flat;
        polygon_from_outline(&flat, &face_glyph(s->source, *c)->shape, FOR_MEASURING);
        check_near(flat.contour_count > 1 || strchr("ae689", *c), true, 0, (char[]){*c, 0},
                   __FILE__, __LINE__);
        for (int k = 0; k < flat.contour_count; k++)
            assert_true(polygon_contour_area(&flat, flat.contours[k]) > 0);
    }
}

static void a_hollow_glyph_is_paper_where_it_was_ink(void **state) {
    subject *s = *state;
    apply(s, HOLLOW);
    polygon flat;
    polygon_from_outline(&flat, &face_glyph(s->source, 'I')->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    assert_int_equal(polygon_winding(&flat, between(bounds.low, bounds.high, 0.5f), -1), 0);
    assert_int_equal(polygon_winding(&flat, (point){bounds.low.x + 2, 100}, -1), 1);
}

#define ON(test, font)                                                                             \
    cmocka_unit_test_prestate_setup_teardown(test, load_subject, release_subject, font)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON(stray_heights_and_stems_come_back, SANS_FONT),
        ON(repair_mends_only_what_is_broken, SANS_FONT),
        ON(derived_glyphs_resemble_the_designers, SANS_FONT),
        ON(pixels_lie_on_one_grid, SANS_FONT),
        ON(a_stencil_has_no_islands, BOLD_FONT),
        ON(a_hollow_glyph_is_paper_where_it_was_ink, BOLD_FONT),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
