/* Building datasets from each layout. */
#include "support.h"

#include "corpus/screen.h"
#include "train/conventions.h"
#include "train/prompts.h"

/* Its name differs between releases of the package. */
#define VARIABLE_FONT "$(dpkg -L fonts-inter-variable | grep -E 'Inter(-roman.var|Variable).ttf')"

typedef struct {
    training_set set;
    fontogen_dataset_summary summary;
    buffer skipped;
} built;

static void note_skipped(const char *path, const char *reason, void *user) {
    buffer_print(user, "%s: %s\n", path, reason);
}

static built build(const char *folder) {
    built result = {0};
    fontogen_error error;
    fontogen_dataset_options options = {.skipped = note_skipped, .user = &result.skipped};
    assert_ok(fontogen_build_dataset(folder, "out", &options, &result.summary, &error) &&
                  training_set_open(&result.set, "out", &error),
              &error);
    return result;
}

static void release(built *result) {
    training_set_release(&result->set);
    buffer_release(&result->skipped);
}

static void assert_family_has(const built *result, int face_index, const char *key,
                              const char *json) {
    char *found = json_dumps(json_object_get(dataset_family_of(&result->set.data, face_index), key),
                             JSON_ENCODE_ANY);
    assert_string_equal(found, json);
    free(found);
}

static void a_plain_folder_takes_every_format_and_survives_bad_fonts(void **state) {
    (void)state;
    shell(
        "mkdir -p in/deeper && cd in && cp " SANS_FONT
        " a.ttf && sfnt2woff a.ttf && woff2_compress a.ttf >/dev/null 2>&1 &&"
        "cp " POSTSCRIPT_FONT
        " deeper/b.OTF && head -c 3000 a.ttf > cut.ttf && : > empty.woff2 && cp a.ttf latin1.ttf");
    write_text("in/a.txt", "\uFEFFhumanist sans, airy\r\n");
    write_text("in/latin1.txt", "caf\xE9");
    built result = build("in");
    assert_int_equal(result.summary.faces, 4);
    assert_int_equal(result.summary.skipped, 3);
    assert_holds(buffer_text(&result.skipped), "cut.ttf is damaged");
    assert_holds(buffer_text(&result.skipped), "latin1.txt is not UTF-8");
    assert_family_has(&result, 0, "name", "\"DejaVu Sans\"");
    assert_family_has(&result, 0, "details", "[\"humanist sans\", \"airy\"]");
    assert_family_has(&result, 3, "descriptions", "[]");
    const dataset *data = &result.set.data;
    size_t size = dataset_face_at(data, 1)->first_row * sizeof(row);
    assert_memory_equal(data->rows.data, data->rows.data + size, size);
    assert_memory_equal(data->rows.data, data->rows.data + 2 * size, size);
    release(&result);
}

static void stored_rows_are_the_encoded_ones_at_any_thread_count(void **state) {
    (void)state;
    shell("mkdir in && cp " SERIF_FONT " " SANS_FONT " in");
    built result = build("in");
    face *source = read_face(SERIF_FONT);
    for (int g = 0; g < KERNEL_COUNT; g++) {
        glyph_rows expected, stored;
        assert_true(rows_encode(&expected, &source->glyphs[g]));
        dataset_rows(&result.set.data, 1, g, &stored);
        assert_int_equal(stored.count, expected.count);
        assert_memory_equal(stored.rows, expected.rows, stored.count * sizeof(row));
    }
    assert_true(fontogen_build_dataset("in", "again", &(fontogen_dataset_options){.threads = 1},
                                       NULL, NULL));
    assert_true(same_contents("out", "again"));
    fontogen_error error;
    shell("head -c -20 out > cut");
    assert_false(dataset_read(&(dataset){0}, "cut", &error));
    assert_holds(error.message, "truncated");
    free(source);
    release(&result);
}

static void a_google_checkout_gives_metadata_keywords_and_instances(void **state) {
    (void)state;
    shell("mkdir -p in/ofl/some && cp " VARIABLE_FONT " 'in/ofl/some/Some[wght].ttf'");
    write_text(
        "in/ofl/some/METADATA.pb",
        "# name: \"not this\"\nname: \"Caf\\303\\251 \\\"Text\\\"\"\nlicense: \"OFL\"\n"
        "category: \"SANS_SERIF\"\nfonts {\n  name: \"Other\"\n  copyright: \"(c) Someone\"\n}\n");
    write_text(
        "in/ofl/some/DESCRIPTION.en_us.html",
        "<p class=\"script\">This is a <b>geometric</b> sans-serif, drawn over many years to be friendly on screens.</p>");
    built result = build("in");
    assert_int_equal(result.summary.faces, 3);
    assert_family_has(&result, 0, "name", "\"Café \\\"Text\\\"\"");
    assert_family_has(&result, 0, "copyright", "\"(c) Someone\"");
    assert_family_has(&result, 0, "kinds", "[\"geometric\", \"sans\"]");
    assert_family_has(&result, 0, "moods", "[\"friendly\", \"screen\"]");
    assert_true(result.set.styles[2].measures[MEASURE_STEM] >
                3 * result.set.styles[0].measures[MEASURE_STEM]);
    release(&result);
}

static void make_corpus(void) {
    shell(
        "mkdir in && echo family,lineage,split,category > in/families.csv && for n in 0 1 2 3 4 5 6 7 8 9; do "
        "mkdir -p in/fonts/F$n && ln -s " BOLD_FONT " in/fonts/F$n/f.ttf && "
        "echo F$n,L$n,$([ $n = 9 ] && echo test || echo train),Display >> in/families.csv; done");
    write_text(
        "in/captions.csv",
        "family,form,feel,short\nF0,\"slab serif, thin, square dots\",\"calm, dry\",a label\nF9,secretive,,\n");
    write_text(
        "in/tags.csv",
        "family,axes,tag,score\nF0,,/Sans/Rounded,80\nF0,,/Theme/Pixel,10\nF0,,/Theme/Brush,n/a\n");
}

static void the_corpus_keeps_its_splits_apart(void **state) {
    (void)state;
    make_corpus();
    built result = build("in");
    assert_holds(buffer_text(&result.skipped), "its score is not a number");
    assert_int_equal(result.summary.test_faces, 1);
    assert_int_equal(result.summary.validation_faces, 1);
    assert_family_has(&result, 0, "kinds", "[\"slab serif\", \"Rounded Sans\"]");
    random_stream random = {0};
    for (int i = 0; i < 1000; i++) {
        split side = i % 2 ? SPLIT_TRAIN : SPLIT_VALIDATION;
        assert_int_equal(family_split(dataset_family_of(
                             &result.set.data, training_set_pick(&result.set, side, &random))),
                         side);
    }
    json_t *vocabulary = json_object();
    assert_true(vocabulary_extend(vocabulary, &result.set));
    assert_non_null(json_object_get(vocabulary, "display"));
    assert_null(json_object_get(vocabulary, "secretive"));
    json_decref(vocabulary);
    release(&result);
}

static void a_face_is_prompted_in_every_way_and_by_its_true_weight(void **state) {
    (void)state;
    make_corpus();
    built result = build("in");
    buffer all = {0};
    random_stream random = {0};
    for (int i = 0; i < 300; i++) {
        buffer_print(&all, "|");
        prompt_invent(dataset_family_of(&result.set.data, 0), result.set.styles, true, &random,
                      &all);
    }
    const char *const expected[] = {"display", "slab serif", "square dot", "calm",
                                    "label",   "bold",       "||"};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_holds(buffer_text(&all), expected[i]);
    assert_null(strstr(buffer_text(&all), "thin"));
    buffer_release(&all);
    release(&result);
}

static void a_convention_lends_its_words_to_the_faces_that_fit(void **state) {
    (void)state;
    make_corpus();
    write_text(
        "in/conventions.csv",
        "style,words\n\"slab bold, not italic\",\"ranch, rodeo\"\nslab thin,lace\nsecretive,spy\n");
    write_text("in/tags.csv",
               "family,tag,score\nF0,/Theme/Blackletter,100\nF1,/Theme/Blackletter,100\n");
    built result = build("in");
    assert_family_has(&result, 0, "kinds", "[\"slab serif\"]"); /* its caption knows better */
    assert_family_has(&result, 1, "kinds", "[\"Blackletter\"]");
    conventions matched;
    assert_true(conventions_match(&matched, &result.set));
    random_stream random = {0};
    for (int i = 0; i < 50; i++) {
        const convention *chosen = conventions_pick(&matched, &random);
        style look;
        assert_int_equal(convention_pick_face(chosen, &result.set, &random, &look), 0);
        assert_string_equal(json_string_value(json_array_get(chosen->phrases, 1)), "rodeo");
    }
    conventions_release(&matched);
    release(&result);
}

static void a_bad_table_is_refused_with_its_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"family;lineage;split\nA;A;train\n", "needs one column \"family\""},
        {"family,lineage,split\nA,A,tset\n", "must be train or test"},
        {"family,lineage,split\nA,A,train,more\n", "row 2 has more cells"},
        {"family,lineage,split\n\"A,A,train\n", "never closed"},
        {"family,lineage,split\n../A,A,train\n", "cannot name a folder"},
        {"family,lineage,split\nA,A,train\n", "no usable font"}};
    shell("mkdir in");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fontogen_error error;
        write_text("in/families.csv", cases[i][0]);
        assert_false(fontogen_build_dataset("in", "out", NULL, NULL, &error));
        assert_holds(error.message, cases[i][1]);
        assert_false(file_exists("out"));
    }
}

static void screening_drops_false_lowercase_and_placeholders(void **state) {
    (void)state;
    face *source = read_face(SANS_FONT);
    face_screen(source);
    for (int g = 0; g < KERNEL_COUNT; g++)
        assert_true(is_drawn(&source->glyphs[g]));
    for (int g = 0; is_capital(g); g++)
        source->glyphs[glyph_of('a') + g] = source->glyphs[g];
    for (const char *c = "@#%$"; *c; c++)
        source->glyphs[glyph_of(*c)] = *face_glyph(source, '&');
    face_screen(source);
    for (int g = 0; g < KERNEL_COUNT; g++)
        assert_int_equal(is_drawn(&source->glyphs[g]),
                         !is_lowercase(g) &&
                             !(CHARSET[g] < 128 && strchr("@#%$&", (int)CHARSET[g])));
    free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_plain_folder_takes_every_format_and_survives_bad_fonts),
        scratch_test(stored_rows_are_the_encoded_ones_at_any_thread_count),
        scratch_test(a_google_checkout_gives_metadata_keywords_and_instances),
        scratch_test(the_corpus_keeps_its_splits_apart),
        scratch_test(a_face_is_prompted_in_every_way_and_by_its_true_weight),
        scratch_test(a_convention_lends_its_words_to_the_faces_that_fit),
        scratch_test(a_bad_table_is_refused_with_its_cause),
        cmocka_unit_test(screening_drops_false_lowercase_and_placeholders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
