/* Prompts to words, and sampling a value. */
#include "support.h"

#include "draw/sample.h"
#include "model/words.h"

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
    const struct CMUnitTest tests[] = {cmocka_unit_test(spellings_of_one_meaning_agree),
                                       cmocka_unit_test(phrases_match_whole_words),
                                       cmocka_unit_test(sampling_follows_its_options)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
