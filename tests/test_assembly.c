/* Assembly, on real fonts' glyphs in place of the model's. */
#include "support.h"

#include "assembly/assemble.h"
#include "assembly/repertoire.h"
#include "effects/effects.h"
#include "font/derive.h"
#include "outline/offset.h"

#define ITALIC_FONT "/usr/share/fonts/opentype/urw-base35/NimbusRoman-Italic.otf"
#define CHANCERY_FONT "/usr/share/fonts/opentype/urw-base35/Z003-MediumItalic.otf"

#define assert_of(condition, name) check_near(!!(condition), 1, 0, name, __FILE__, __LINE__)

typedef struct {
    face *source; /* only what the model would draw */
    finish_plan plan;
    assembly_options options;
    typeface made;
} subject;

static void keep_sources(face *source, const char *characters) {
    bool to_draw[GLYPH_COUNT];
    fontogen_error error;
    assert_ok(assemble_sources(characters, to_draw, &error), &error);
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (!to_draw[g])
            outline_clear(&source->glyphs[g].shape);
}

static int load_subject(void **state) {
    subject *s = calloc(1, sizeof *s);
    float measures[MEASURE_COUNT];
    s->source = read_face(*state);
    face_measure(s->source, measures);
    s->plan = finish_plan_for(measures, false);
    keep_sources(s->source, NULL);
    *state = s;
    return 0;
}

static int release_subject(void **state) {
    subject *s = *state;
    typeface_release(&s->made);
    free(s->source);
    free(s);
    return 0;
}

static const typeface *assemble_only(subject *s) {
    fontogen_error error;
    typeface_release(&s->made);
    assert_ok(assemble(s->source, &s->plan, 1, &s->options, &s->made, &error), &error);
    return &s->made;
}

static const typeface *assembled(subject *s) {
    derive_missing(s->source, &s->plan, s->options.fixed);
    finish_spacing(&s->plan, s->source);
    return assemble_only(s);
}

static const font_glyph *glyph_for(const typeface *font, char32_t character) {
    assert_true(typeface_find(font, character) > 0);
    return typeface_glyph(font, typeface_find(font, character));
}

static box ink_of(const typeface *font, char32_t character) {
    return typeface_bounds(font, typeface_find(font, character));
}

static int kerning_between(const typeface *font, char32_t first, char32_t second) {
    int a = glyph_for(font, first)->groups[AS_FIRST],
        b = glyph_for(font, second)->groups[AS_SECOND];
    FOR_EACH (const kerning_pair, pair, &font->kerning)
        if (pair->groups[AS_FIRST] == a && pair->groups[AS_SECOND] == b)
            return pair->amount;
    return 0;
}

static void add_glyph(polygon *flat, const typeface *font, int index, int x) {
    buffer steps = {0};
    typeface_trace(font, index, &steps);
    FOR_EACH (const path_step, step, &steps) {
        cubic curve = step_cubic(step);
        for (int i = 0; i < 4; i++)
            curve.p[i].x += (float)x;
        if (step->verb == MOVE_TO)
            polygon_move(flat, curve.p[0]);
        else
            polygon_curve(flat, &curve, (accuracy){60, 10 * DEGREE});
    }
    buffer_release(&steps);
}

static bool pair_touches(const typeface *font, char32_t first, char32_t second) {
    polygon flat;
    polygon_clear(&flat);
    add_glyph(&flat, font, typeface_find(font, first), 0);
    add_glyph(&flat, font, typeface_find(font, second),
              glyph_for(font, first)->advance + kerning_between(font, first, second));
    return polygon_crossings(&flat, 1);
}

/* The name of the glyph that a feature's first rule for a character gives. */
static const char *alternate(const typeface *font, const char *feature, char32_t character) {
    FOR_EACH (const substitution, rule, &font->substitutions)
        if (strcmp(rule->feature, feature) == 0 &&
            rule->inputs[0] == typeface_find(font, character))
            return typeface_glyph(font, rule->output)->name;
    return "";
}

static void assert_extrema_are_nodes(const typeface *font, int index) {
    buffer steps = {0};
    typeface_trace(font, index, &steps);
    FOR_EACH (const path_step, step, &steps) {
        cubic curve = step_cubic(step);
        box ends = box_with((box){curve.p[0], curve.p[0]}, curve.p[3]), whole = ends;
        for (int i = 1; i < 16; i++)
            whole = box_with(whole, cubic_at(&curve, (float)i / 16));
        assert_of(distance(box_size(whole), box_size(ends)) < 1, typeface_glyph(font, index)->name);
    }
    buffer_release(&steps);
}

static void all_of_latin_core_has_clean_outlines(void **state) {
    const typeface *font = assembled(*state);
    int encoded = 0;
    for (int g = 0; g < typeface_glyph_count(font); g++) {
        const font_glyph *each = typeface_glyph(font, g);
        polygon flat;
        polygon_clear(&flat);
        add_glyph(&flat, font, g, 0);
        encoded += each->character != 0;
        assert_int_equal(typeface_find_name(font, each->name), g);
        assert_of(flat.contour_count || is_among(each->character, U" \u00A0"), each->name);
        assert_of(!polygon_crossings(&flat, 1) && !polygon_misdirected(&flat), each->name);
        assert_of(each->is_mark == (each->advance == 0), each->name);
        assert_extrema_are_nodes(font, g);
        FOR_EACH (const path_point, p, &each->points)
            assert_of(p->kind != ON_CURVE || p->at.y == 0 || fabsf(p->at.y) > 2, each->name);
    }
    assert_int_equal(encoded, LATIN_CORE_COUNT);
}

static void marks_sit_by_their_anchors(void **state) {
    const typeface *font = assembled(*state);
    for (const char32_t *c = U"áèîõüåčőżĀĂÊÖÚÑİĺģ"; *c; c++) {
        const font_glyph *whole = glyph_for(font, *c);
        assert_int_equal(whole->component_count, 2);
        const component *parts = whole->components;
        const font_glyph *base = typeface_glyph(font, parts[0].glyph),
                         *mark = typeface_glyph(font, parts[1].glyph);
        assert_near(distance(plus(mark->mark_anchors[ANCHOR_TOP].at, parts[1].shift),
                             base->anchors[ANCHOR_TOP].at),
                    0, 0);
        box below = typeface_bounds(font, parts[0].glyph),
            above = typeface_bounds(font, parts[1].glyph);
        point middle = plus(between(above.low, above.high, 0.5f), parts[1].shift);
        point centre = between(below.low, below.high, 0.5f);
        check_near(above.low.y + parts[1].shift.y - below.high.y, 55, 45, whole->name, __FILE__,
                   __LINE__);
        check_near(middle.x, centre.x + font->slant * (middle.y - centre.y), 70, whole->name,
                   __FILE__, __LINE__);
        assert_int_equal(whole->advance, base->advance);
    }
    assert_string_equal(typeface_glyph(font, glyph_for(font, U'í')->components[0].glyph)->name,
                        "dotlessi");
    assert_string_equal(typeface_glyph(font, glyph_for(font, U'É')->components[1].glyph)->name,
                        "acutecomb.case");
    assert_near(ink_of(font, U'ď').high.y, ink_of(font, 'd').high.y, 3);
    assert_true(ink_of(font, U'ď').high.x > ink_of(font, 'd').high.x + 20);
}

static int contours_of(const typeface *font, char32_t character) {
    polygon flat;
    polygon_clear(&flat);
    add_glyph(&flat, font, typeface_find(font, character), 0);
    return flat.contour_count;
}

static void hooks_are_attached_and_commas_are_not(void **state) {
    const typeface *font = assembled(*state);
    for (const char32_t *c = U"ÇçŞşĄąĘęĮįŲųȘșȚțĶņĻ"; *c; c++) {
        spelling parts = spelling_of(*c);
        check_near(contours_of(font, *c),
                   contours_of(font, parts.base) + (parts.mark == COMMA_BELOW), 0,
                   glyph_for(font, *c)->name, __FILE__, __LINE__);
        assert_true(ink_of(font, *c).low.y < -120);
    }
}

static void kerning_closes_holes_and_nothing_collides(void **state) {
    static const char32_t AWKWARD[] = U"AKLTVYfgjrvy?(),’/ïìąįďľłäÆ7";
    const typeface *font = assembled(*state);
    for (const char32_t *pair = U"AVVAToLTYaP.L’"; *pair; pair += 2)
        assert_true(kerning_between(font, pair[0], pair[1]) < -25);
    for (const char32_t *pair = U"HHnnnoOH00"; *pair; pair += 2)
        assert_near(kerning_between(font, pair[0], pair[1]), 0, 15);
    assert_int_equal(glyph_for(font, U'Á')->groups[AS_FIRST],
                     glyph_for(font, 'A')->groups[AS_FIRST]);
    for (const char32_t *a = AWKWARD; *a; a++)
        for (const char32_t *b = AWKWARD; *b; b++)
            assert_of(!pair_touches(font, *a, *b), glyph_for(font, *a)->name);
}

static void stray_bearings_come_back_unless_fixed(void **state) {
    subject *s = *state;
    glyph *e = &s->source->glyphs[glyph_of('e')], *k = &s->source->glyphs[glyph_of('k')];
    float left = FONT_SCALE * outline_node_bounds(&e->shape).low.x,
          advance = FONT_SCALE * e->advance;
    outline_shift(&e->shape, (point){25, 0});
    k->advance = roundf(k->advance) + 40;
    s->options.fixed[glyph_of('k')] = true;
    const typeface *font = assembled(s);
    assert_near(ink_of(font, 'e').low.x, left, 25);
    assert_near(glyph_for(font, 'e')->advance, advance, 30);
    assert_near(glyph_for(font, U'ķ')->advance, FONT_SCALE * k->advance, 0);
}

static void features_lead_to_their_alternates(void **state) {
    subject *s = *state;
    s->source->glyphs[glyph_of('f')].advance -= 15; /* into the dot of i */
    s->options.fixed[glyph_of('f')] = true;
    const typeface *font = assembled(s);
    assert_string_equal(alternate(font, "ccmp", 'j'), "uni0237");
    assert_string_equal(alternate(font, "locl", U'ş'), "uni0219");
    assert_string_equal(alternate(font, "locl", 'i'), "i.loclTRK");
    assert_string_equal(alternate(font, "liga", 'f'), "f_i");
    box raised = typeface_bounds(font, typeface_find_name(font, alternate(font, "case", '-')));
    assert_near(raised.low.y + raised.high.y, font->cap_height, 2);
    for (char32_t c = '1'; c <= '9'; c++)
        assert_int_equal(
            typeface_glyph(font, typeface_find_name(font, alternate(font, "tnum", c)))->advance,
            glyph_for(font, '0')->advance);
}

static void a_monospaced_font_has_one_advance(void **state) {
    const typeface *font = assembled(*state);
    FOR_EACH (const font_glyph, each, &font->glyphs)
        assert_of(each->is_mark || each->advance == glyph_for(font, 'H')->advance, each->name);
    assert_int_equal(font->kerning.size, 0);
    assert_string_equal(alternate(font, "liga", 'f'), "");
}

static void a_subset_is_the_same_as_in_the_whole_font(void **state) {
    subject *s = *state;
    typeface whole;
    typeface_copy(&whole, assembled(s));
    s->options.characters = "TąVöŁ”f";
    keep_sources(s->source, s->options.characters);
    const typeface *part = assembled(s);
    assert_int_equal(typeface_find(part, 'o'), -1);
    for (const char32_t *a = U"TąVöŁ”f"; *a; a++) {
        buffer ours = {0}, theirs = {0};
        typeface_trace(part, typeface_find(part, *a), &ours);
        typeface_trace(&whole, typeface_find(&whole, *a), &theirs);
        assert_int_equal(ours.size, theirs.size);
        assert_memory_equal(ours.data, theirs.data, ours.size);
        buffer_release(&ours);
        buffer_release(&theirs);
        for (const char32_t *b = U"TąVöŁ”f"; *b; b++)
            assert_int_equal(kerning_between(part, *a, *b), kerning_between(&whole, *a, *b));
    }
    typeface_release(&whole);
}

static void assert_compatible(const font_glyph *a, const font_glyph *b) {
    assert_string_equal(a->name, b->name);
    assert_of(a->points.size == b->points.size && a->component_count == b->component_count,
              a->name);
    assert_memory_equal(a->groups, b->groups, sizeof a->groups);
    for (int i = 0; i < glyph_point_count(a); i++)
        assert_of(glyph_points(a)[i].kind == glyph_points(b)[i].kind, a->name);
}

static void masters_stay_compatible(void **state) {
    subject *s = *state;
    face *faces = malloc(2 * sizeof *faces);
    finish_plan plans[2] = {s->plan, s->plan};
    faces[0] = faces[1] = *s->source;
    faces[1].slant += 0.2f;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        outline_embolden(&faces[1].glyphs[g].shape, (point){10, 0});
        faces[1].glyphs[g].advance += 16;
    }
    plans[1].stem += 20;
    plans[1].small_stem += 20;
    for (int joined = 0; joined < 2; joined++) {
        typeface made[2];
        fontogen_error error;
        for (int m = 0; m < 2; m++)
            derive_glyphs(&faces[m], &plans[m]);
        assert_ok(assemble(faces, plans, 2, &(assembly_options){.joined = joined}, made, &error),
                  &error);
        assert_int_equal(made[0].glyphs.size, made[1].glyphs.size);
        assert_int_equal(made[0].kerning.size, made[1].kerning.size);
        for (int g = 0; g < typeface_glyph_count(made); g++)
            assert_compatible(typeface_glyph(&made[0], g), typeface_glyph(&made[1], g));
        typeface_release(&made[0]);
        typeface_release(&made[1]);
    }
    free(faces);
}

static void any_two_small_letters_of_a_script_meet(void **state) {
    static const char32_t LETTERS[] = U"abcdefghijklmnopqrstuvwxyzéłßø";
    subject *s = *state;
    s->options.joined = true;
    const typeface *font = assembled(s);
    for (const char32_t *a = LETTERS; *a; a++) {
        for (const char32_t *b = LETTERS; *b; b++)
            assert_of(pair_touches(font, *a, *b), glyph_for(font, *a)->name);
        assert_false(pair_touches(font, *a, '.'));
    }
}

static void a_pixel_font_keeps_to_its_grid(void **state) {
    subject *s = *state;
    const bool effects[EFFECT_COUNT] = {[PIXELS] = true};
    s->options.pixel = s->plan.hairline = s->plan.stem = CAP_HEIGHT / 9.f;
    s->plan.x_height = roundf(7 * s->plan.hairline);
    derive_glyphs(s->source, &s->plan);
    effects_apply(effects, &s->plan, s->source);
    const typeface *font = assemble_only(s);
    assert_int_equal(font->units_per_em % font->pixel, 0);
    FOR_EACH (const font_glyph, each, &font->glyphs) {
        assert_of(each->advance % font->pixel == 0, each->name);
        FOR_EACH (const path_point, p, &each->points)
            assert_of(!((int)p->at.x % font->pixel | (int)p->at.y % font->pixel), each->name);
        for (const component *c = each->components; c < each->components + each->component_count;
             c++)
            assert_of(!((int)c->shift.x % font->pixel | (int)c->shift.y % font->pixel), each->name);
    }
    FOR_EACH (const kerning_pair, pair, &font->kerning)
        assert_int_equal(pair->amount % font->pixel, 0);
}

static void a_face_of_capitals_has_no_small_letter(void **state) {
    subject *s = *state;
    s->options.capitals = true;
    const typeface *font = assembled(s);
    for (const char32_t *c = U"aßæøıéģďįđ"; *c; c++) {
        box small = ink_of(font, *c), capital = ink_of(font, capital_of(*c));
        assert_memory_equal(&small, &capital, sizeof small);
    }
}

static void characters_outside_latin_core_are_refused(void **state) {
    (void)state;
    bool to_draw[GLYPH_COUNT];
    fontogen_error error;
    assert_false(assemble_sources("abЖ", to_draw, &error));
    assert_holds(error.message, "U+0416");
    assert_false(assemble_sources(" \n", to_draw, &error));
}

#define ON(test, font)                                                                             \
    { #test " on " #font, test, load_subject, release_subject, font }
#define ON_EACH(test)                                                                              \
    ON(test, SANS_FONT), ON(test, BOLD_FONT), ON(test, POSTSCRIPT_FONT), ON(test, ITALIC_FONT)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(all_of_latin_core_has_clean_outlines),
        ON_EACH(marks_sit_by_their_anchors),
        ON_EACH(hooks_are_attached_and_commas_are_not),
        ON_EACH(kerning_closes_holes_and_nothing_collides),
        ON(stray_bearings_come_back_unless_fixed, SANS_FONT),
        ON(features_lead_to_their_alternates, POSTSCRIPT_FONT),
        ON(a_monospaced_font_has_one_advance, MONO_FONT),
        ON(a_subset_is_the_same_as_in_the_whole_font, SERIF_FONT),
        ON(masters_stay_compatible, SERIF_FONT),
        ON(any_two_small_letters_of_a_script_meet, CHANCERY_FONT),
        ON(any_two_small_letters_of_a_script_meet, OBLIQUE_FONT),
        ON(a_pixel_font_keeps_to_its_grid, SANS_FONT),
        ON(a_face_of_capitals_has_no_small_letter, SANS_FONT),
        cmocka_unit_test(characters_outside_latin_core_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
