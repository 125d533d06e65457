/* Letterforms, nearest neighbours and fontogen_evaluate, on a corpus of Debian's fonts. */
#include "support.h"

#include "eval/neighbours.h"
#include "train/cluster.h"

static void make_dataset(void) {
    shell("mkdir in && echo family,lineage,split,category > in/families.csv && n=0 && "
          "for font in " SANS_FONT " " SERIF_FONT " " BOLD_FONT " " POSTSCRIPT_FONT "; do "
          "n=$((n + 1)); mkdir -p in/fonts/F$n && cp $font in/fonts/F$n && "
          "echo F$n,L$n,$([ $n = 4 ] && echo test || echo train),Serif >> in/families.csv; done");
    fontogen_error error;
    assert_ok(fontogen_build_dataset("in", "data", NULL, NULL, &error), &error);
}

static void a_letter_in_the_wrong_place_is_found_out(void **state) {
    (void)state;
    make_dataset();
    training_set set;
    assert_true(training_set_open(&set, "data", NULL));
    face *shown = read_face(SERIF_FONT);
    int k = glyph_of('k'), e = glyph_of('e');
    shown->glyphs[k] = *face_glyph(shown, 'h');

    letterforms *forms = calloc(1, sizeof *forms);
    assert_near(letterforms_compare(forms, &shown->glyphs[e], e).own, 0, 0);
    assert_true(cluster_letterforms(forms, &set, NULL));
    resemblance right = letterforms_compare(forms, &shown->glyphs[e], e);
    resemblance wrong = letterforms_compare(forms, &shown->glyphs[k], k);
    assert_true(right.own > 0.97f && right.rival < 0.9f);
    assert_true(wrong.rival > 0.97f && wrong.own < 0.9f);

    reading *read = malloc(sizeof *read);
    reading_start(read, shown);
    assert_true(readings_compare(read, 1, &set, 1, NULL));
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        assert_int_equal(read->legible[g], g != k);
    assert_string_equal(
        family_text(dataset_family_of(&set.data, read->neighbours[0].face_index), "name"), "F2");
    assert_true(read->neighbours[0].likeness > 0.99f && read->neighbours[1].likeness < 0.9f);
    free(read);
    free(forms);
    free(shown);
    training_set_release(&set);
}

static double figure(const fontogen_evaluation *result, const char *name) {
    for (int i = 0; i < result->count; i++)
        if (strcmp(result->figures[i].name, name) == 0)
            return result->figures[i].value;
    return NAN;
}

static void the_built_in_model_is_measured_on_the_split_asked_for(void **state) {
    (void)state;
    make_dataset();
    fontogen_error error;
    fontogen_evaluation result;
    fontogen_model *model = fontogen_model_open(NULL, NULL);
    fontogen_evaluate_options options = fontogen_default_evaluate_options();
    options.fonts = 1;
    options.sheet = "sheet.png";
    assert_false(fontogen_evaluate(model, "data", &options, &result, &error));
    assert_holds(error.message, "no face in its validation split");
    options.test = true;
    assert_ok(fontogen_evaluate(model, "data", &options, &result, &error), &error);
    assert_near(figure(&result, "loss"), 4.5, 2.5);
    assert_near(figure(&result, "codec_error"), 0.3, 0.2);
    assert_true(figure(&result, "misread") < 15);
    assert_near(figure(&result, "copies"), 0, 0);
    assert_true(file_exists("sheet.png"));
    fontogen_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_letter_in_the_wrong_place_is_found_out),
        scratch_test(the_built_in_model_is_measured_on_the_split_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
