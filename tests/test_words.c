/* Prompts to words, words to styles, and sampling a value. */
#include "support.h"

#include "draw/brief.h"
#include "draw/imagine.h"
#include "draw/sample.h"
#include "model/traits.h"
#include "model/words.h"

static fontogen_model *model;

static void spellings_of_one_meaning_agree(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"Semi-Bold, SANS-SERIF", " semibold sans "},
        {"semi bold sans serif", " semibold sans "},
        {"semibold\twith no serifs", " semibold sans "},
        {"a font for old style Cafés", " oldstyle cafe "},
        {"ｓｃｉ－ｆｉ!", " scifi "},
        {"not too italic", " no-italic "},
        {"very bold glass", " extrabold glass "},
        {"super thin, a little bit wide", " hairline semiwide "},
        {"very playful, slightly slanted", " very playful semiitalic "},
        {"I don’t want bold or italic letters", " no-bold no-italic letter "},
        {"no, bold", " bold "},
        {"children's wide spacing, large x-height", " children letterspaced largexheight "},
        {"", " "},
        {"?! …", " "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        buffer words = {0};
        words_normalise(cases[i][0], &words);
        assert_string_equal(buffer_text(&words), cases[i][1]);
        buffer_release(&words);
    }
}

static void phrases_match_whole_words(void **state) {
    (void)state;
    assert_true(words_contain(" fat face serif ", "slab|fat face"));
    assert_false(words_contain(" semiserif serifed ", "serif"));
    assert_false(words_contain(" fat , face ", "fat face"));
}

static void a_brief_parts_effects_from_the_plain_face(void **state) {
    (void)state;
    const struct {
        const char *prompt, *words;
        effect asked;
    } cases[] = {{"army stencil", " army bold ", STENCIL},
                 {"Thin, outlined serif", " thin serif ", HOLLOW},
                 {"light 8-bit arcade", " light squarish sans ", PIXELS},
                 {"serif in ALL CAPS", " serif ", CAPITALS},
                 {"uppercase and lowercase", " lowercase ", EFFECT_COUNT},
                 {"mono for code", " monospaced code regular ", EFFECT_COUNT},
                 {"not outlined", " no-outlined ", EFFECT_COUNT},
                 {"military", " military bold ", STENCIL},
                 {"military, no stencil", " military no-stencil ", EFFECT_COUNT},
                 {"wide western", " wide semibold slab ", WESTERN},
                 {"gothic", " medium sans no-squarish no-techno ", TEXTURA},
                 {"gothic sans", " gothic sans ", EFFECT_COUNT},
                 {"blod itallic sans sreif", " bold italic sans ", EFFECT_COUNT}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        brief read = brief_read(model, cases[i].prompt);
        assert_string_equal(buffer_text(&read.words), cases[i].words);
        for (effect e = 0; e < EFFECT_COUNT; e++)
            assert_int_equal(read.effects[e], e == cases[i].asked);
        buffer_release(&read.words);
    }
}

static style imagine(const char *prompt, uint64_t seed) {
    brief read = brief_read(model, prompt);
    buffer ignored = {0};
    style look;
    assert_true(imagine_style(model, buffer_text(&read.words), seed, &look, &ignored, NULL));
    assert_string_equal(buffer_text(&ignored), "");
    buffer_release(&read.words);
    return look;
}

static void degrees_and_denials_are_in_order(void **state) {
    (void)state;
    const struct {
        measure which;
        const char *rising[4];
    } cases[] = {
        {MEASURE_STEM, {"very thin", "thin", "slightly thin", "regular"}},
        {MEASURE_STEM, {"a poster, not bold", "slightly bold", "bold", "very bold"}},
        {MEASURE_O_WIDTH, {"very narrow", "narrow", "slightly narrow", "not narrow"}},
        {MEASURE_O_WIDTH, {"not wide", "slightly wide", "wide", "very wide"}},
        {MEASURE_SLANT, {"script, not italic", "slightly italic", "italic sans", "very italic"}}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        for (int k = 1; k < COUNT_OF(cases[i].rising); k++)
            assert_true(imagine(cases[i].rising[k - 1], i).measures[cases[i].which] <
                        imagine(cases[i].rising[k], i).measures[cases[i].which]);
}

static void a_named_kind_wins_over_a_use(void **state) {
    (void)state;
    style look = imagine("a wedding invitation with no serifs", 0);
    assert_true(has_trait(&look, "sans") && !has_trait(&look, "serif"));
    look = imagine("friendly, not rounded", 0);
    assert_false(has_trait(&look, "rounded"));
}

static void uses_unseen_words_and_slips_choose_the_kind(void **state) {
    (void)state;
    enum { SEEDS = 6 };
    const struct {
        const char *prompt, *trait_name;
        bool unseen; /* by the prior: only the lexicon or the spelling can explain it */
    } cases[] = {{"wedding invitation", "script"}, {"a logo for a surf shop", "script"},
                 {"a law firm", "serif"},          {"a children's toy", "rounded"},
                 {"galactic", "techno", true},     {"ballerina", "script", true},
                 {"gemoetric", "geometric", true}, {"handwritting", "handwriting", true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int met = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            style look = imagine(cases[i].prompt, seed);
            met += has_trait(&look, cases[i].trait_name);
        }
        assert_in_range(met, SEEDS / 2 + 1, SEEDS);
        assert_false(cases[i].unseen && json_object_get(model->vocabulary, cases[i].prompt));
    }
}

static void known_values_hold_and_steer_the_rest(void **state) {
    (void)state;
    style known, samples[IMAGINED_STYLES];
    memset(&known, 0xFF, sizeof known); /* NaN */
    known.measures[MEASURE_STEM] = 70;
    assert_true(imagine_around(model, "", &known, 0, samples, NULL, NULL));
    float small_stem = 0;
    for (int s = 0; s < IMAGINED_STYLES; s++) {
        assert_near(samples[s].measures[MEASURE_STEM], 70, 0.1);
        small_stem += samples[s].measures[MEASURE_SMALL_STEM] / IMAGINED_STYLES;
    }
    assert_near(small_stem, 60, 15);
}

static void a_prompt_that_means_nothing_is_told_apart(void **state) {
    (void)state;
    const char *const understood[] = {"", "bold xqzzyk", "not italic", "outline"};
    const char *const meaningless[] = {"xqzzyk vvkqj", "a very", "🎃", "太字"};
    for (int i = 0; i < COUNT_OF(understood); i++) {
        assert_true(fontogen_prompt_understood(model, understood[i]));
        assert_false(fontogen_prompt_understood(model, meaningless[i]));
    }
}

static float share_of_value(int value, sampling how) {
    enum { DRAWS = 20000 };
    const float log_probabilities[] = {logf(0.2f), logf(0.5f), -INFINITY, logf(0.3f)};
    random_stream random = {0};
    int hits = 0;
    for (int i = 0; i < DRAWS; i++)
        hits +=
            sample_value(log_probabilities, COUNT_OF(log_probabilities), &how, &random) == value;
    return (float)hits / DRAWS;
}

static void sampling_follows_its_options(void **state) {
    (void)state;
    assert_near(share_of_value(0, (sampling){1, 0, 1}), 0.2, 0.015);
    assert_near(share_of_value(2, (sampling){2, 0, 1}), 0, 0);
    assert_near(share_of_value(1, (sampling){0.5f, 0, 1}), 0.25 / 0.38, 0.015);
    assert_near(share_of_value(1, (sampling){0, 0, 1}), 1, 0);
    assert_near(share_of_value(3, (sampling){1, 2, 1}), 0.375, 0.015);
    assert_near(share_of_value(3, (sampling){1, 0, 0.7f}), 0.375, 0.015);
    assert_near(share_of_value(1, (sampling){1, 0, 0.4f}), 1, 0);
    assert_int_equal(
        sample_value((float[]){NAN, NAN}, 2, &(sampling){1, 0, 1}, &(random_stream){0}), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_one_meaning_agree),
        cmocka_unit_test(phrases_match_whole_words),
        cmocka_unit_test(a_brief_parts_effects_from_the_plain_face),
        cmocka_unit_test(degrees_and_denials_are_in_order),
        cmocka_unit_test(a_named_kind_wins_over_a_use),
        cmocka_unit_test(uses_unseen_words_and_slips_choose_the_kind),
        cmocka_unit_test(known_values_hold_and_steer_the_rest),
        cmocka_unit_test(a_prompt_that_means_nothing_is_told_apart),
        cmocka_unit_test(sampling_follows_its_options)};
    model = fontogen_model_open(NULL, NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    fontogen_model_destroy(model);
    return failed;
}
