/* Training tiny models on a tiny corpus. */
#include "support.h"

#include "draw/imagine.h"
#include "model/traits.h"

typedef struct {
    const char *stop_stage;
    int stop_step;
    int first_step, last_step; /* of the outlines */
    double first_loss, last_loss;
} watcher;

static bool watch(const fontogen_train_status *status, void *user) {
    watcher *seen = user;
    if (strcmp(status->stage, "outlines") == 0) {
        if (!seen->first_step) {
            seen->first_step = status->step;
            seen->first_loss = status->loss;
        }
        seen->last_step = status->step;
        seen->last_loss = status->loss;
    }
    return !seen->stop_stage || strcmp(status->stage, seen->stop_stage) != 0 ||
           status->step != seen->stop_step;
}

static fontogen_train_options tiny_run(watcher *seen) {
    fontogen_train_options options = fontogen_default_train_options();
    options.width = 32;
    options.depth = 1;
    options.steps = 6;
    options.prior_steps = options.critic_steps = 3;
    options.accumulation = options.threads = 2;
    options.checkpoint_every = 2;
    options.dropout = 0.1;
    options.report = watch;
    options.user = seen;
    return options;
}

static void make_dataset(const char *fonts) {
    shell("mkdir in && cp %s in", fonts);
    assert_true(fontogen_build_dataset("in", "data", NULL, NULL, NULL));
}

static void train(const char *output, const fontogen_train_options *options) {
    fontogen_error error;
    assert_ok(fontogen_train("data", output, options, &error), &error);
}

static void interrupt(fontogen_train_options options, const char *stage, int step) {
    fontogen_error error;
    options.user = &(watcher){stage, step};
    assert_false(fontogen_train("data", "resumed", &options, &error));
    assert_int_equal(error.status, FONTOGEN_CANCELLED);
    assert_false(file_exists("resumed"));
}

static void a_tiny_model_learns_a_tiny_corpus(void **state) {
    (void)state;
    make_dataset(BOLD_FONT);
    watcher seen = {0};
    fontogen_train_options options = tiny_run(&seen);
    options.width = 64;
    options.steps = options.checkpoint_every = 250;
    options.prior_steps = options.critic_steps = 60;
    options.accumulation = 1;
    options.learning_rate = 3;
    options.dropout = 0;
    train("model", &options);
    assert_true(seen.last_loss < seen.first_loss / 4);
    fontogen_error error;
    fontogen_model *model = fontogen_model_open("model", &error);
    fontogen_options drawing = fontogen_default_options();
    drawing.glyphs = "HELTO";
    fontogen_font *font = fontogen_generate(model, "", &drawing, &error);
    assert_ok(font && fontogen_font_save(font, "drawn.ttf", &error), &error);
    face *drawn = read_face("drawn.ttf"), *taught = read_face(BOLD_FONT);
    float overlap = 0;
    for (const char *c = drawing.glyphs; *c; c++)
        overlap +=
            outline_overlap(&face_glyph(drawn, *c)->shape, &face_glyph(taught, *c)->shape) / 5;
    assert_near(overlap, 1, 0.3);
    assert_string_equal(json_string_value(model->licence), "unknown");
    free(drawn);
    free(taught);
    fontogen_font_destroy(font);
    fontogen_model_destroy(model);
}

static void an_interrupted_run_reaches_the_same_weights(void **state) {
    (void)state;
    make_dataset(SANS_FONT " " SERIF_FONT);
    watcher straight = {0}, resumed = {0};
    fontogen_train_options options = tiny_run(&straight);
    train("straight", &options);
    interrupt(options, "prior", 2);
    interrupt(options, "critic", 3);
    interrupt(options, "outlines", 3);
    /* A version 1 checkpoint differs in its number alone. */
    shell("LC_ALL=C sed -i 's/\"version\":\"2\"/\"version\":\"1\"/' resumed.checkpoint");
    options.user = &resumed;
    train("resumed", &options);
    assert_int_equal(resumed.first_step, 4);
    assert_true(same_contents("straight", "resumed"));
    assert_true(same_contents("straight.loss.csv", "resumed.loss.csv"));
    assert_false(file_exists("resumed.checkpoint"));
    shell(
        "grep -q '^outlines,6,[0-9]' straight.loss.csv && [ $(grep -c polyline straight.loss.svg) = 6 ]");
}

static void a_resumed_run_may_change_its_accumulation_but_not_its_identity(void **state) {
    (void)state;
    make_dataset(SANS_FONT);
    watcher seen = {0};
    fontogen_train_options options = tiny_run(&seen);
    interrupt(options, "outlines", 3);
    fontogen_error error;
    options.seed = 1;
    assert_false(fontogen_train("data", "resumed", &options, &error));
    assert_holds(error.message, "another seed");
    options.seed = 0;
    options.accumulation = 1;
    train("resumed", &options);
    assert_int_equal(seen.first_step, 4);
    assert_int_equal(seen.last_step, 6);
}

static void training_goes_on_from_the_built_in_model(void **state) {
    (void)state;
    shell("mkdir in && cp " SANS_FONT " in/a.ttf && echo zorblax > in/a.txt");
    assert_true(fontogen_build_dataset("in", "data", NULL, NULL, NULL));
    watcher seen = {0};
    fontogen_train_options options = tiny_run(&seen);
    options.from = "builtin";
    options.steps = options.accumulation = 1;
    options.critic_steps = 0;
    train("tuned", &options);
    assert_true(seen.first_loss < 6); /* a fresh model starts near 17 */
    fontogen_model *builtin = model_load(NULL, NULL);
    assert_true(model_save(builtin, "untuned", NULL));
    fontogen_model_destroy(builtin);
    fontogen_model *before = model_load("untuned", NULL), *after = model_load("tuned", NULL);
    assert_non_null(json_object_get(after->vocabulary, "zorblax"));
    assert_true(json_equal(json_object_get(after->vocabulary, "serif"),
                           json_object_get(before->vocabulary, "serif")));
    assert_int_equal(after->lexicon.count, before->lexicon.count);
    assert_memory_equal(&after->basis, &before->basis, sizeof after->basis);
    assert_memory_equal(after->parameters[CRITIC].values, before->parameters[CRITIC].values,
                        before->parameters[CRITIC].size * sizeof(bfloat));
    assert_memory_not_equal(after->parameters[OUTLINES].values, before->parameters[OUTLINES].values,
                            before->parameters[OUTLINES].size * sizeof(bfloat));
    fontogen_error error;
    options.from = "tuned";
    assert_false(fontogen_train("data", "./tuned", &options, &error));
    assert_holds(error.message, "will not overwrite");
    fontogen_model_destroy(before);
    fontogen_model_destroy(after);
}

static style imagine(const fontogen_model *model, const char *words, uint64_t seed) {
    buffer ignored = {0};
    style look;
    assert_true(imagine_style(model, words, seed, &look, &ignored, NULL));
    assert_int_equal(ignored.size, 0);
    return look;
}

static void a_tuned_prior_favours_the_new_fonts_and_keeps_its_words(void **state) {
    (void)state;
    make_dataset(MONO_FONT);
    fontogen_train_options options = fontogen_default_tuning_options();
    options.steps = 0;
    options.prior_steps = 120;
    train("tuned", &options);
    fontogen_model *model = fontogen_model_open("tuned", NULL);
    float monospaced = 0, technos = 0;
    for (int seed = 0; seed < 6; seed++) {
        style look = imagine(model, " ", seed);
        monospaced += look.measures[MEASURE_MONOSPACED] * (float)has_trait(&look, "sans");
        look = imagine(model, " robot ", seed);
        technos += (float)has_trait(&look, "techno");
    }
    assert_true(monospaced >= 5 && technos >= 5);
    fontogen_model_destroy(model);
}

static void one_network_can_start_afresh(void **state) {
    (void)state;
    make_dataset(SANS_FONT);
    fontogen_train_options options = tiny_run(&(watcher){0});
    train("first", &options);
    options.from = "first";
    options.afresh = "outlines";
    options.width = 64;
    options.prior_steps = options.critic_steps = 0;
    train("second", &options);
    fontogen_model *first = model_load("first", NULL), *second = model_load("second", NULL);
    assert_int_equal(second->outlines.shape.width, 64);
    assert_memory_equal(second->parameters[PRIOR].values, first->parameters[PRIOR].values,
                        first->parameters[PRIOR].size * sizeof(bfloat));
    const char *const refusals[][2] = {{"outlines,prior", "no steps"},
                                       {"outline", "not \"outline\""}};
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        fontogen_error error;
        options.afresh = refusals[i][0];
        assert_false(fontogen_train("data", "third", &options, &error));
        assert_holds(error.message, refusals[i][1]);
    }
    fontogen_model_destroy(first);
    fontogen_model_destroy(second);
}

static void a_plateau_stops_the_run(void **state) {
    (void)state;
    shell("mkdir in && echo family,lineage,split > in/families.csv && for n in 0 1 2 3 4 5 6 7; do "
          "mkdir -p in/fonts/$n && ln -s " MONO_FONT
          " in/fonts/$n/f.ttf && echo $n,$n,train >> in/families.csv; done");
    assert_true(fontogen_build_dataset("in", "data", NULL, NULL, NULL));
    watcher seen = {0};
    fontogen_train_options options = tiny_run(&seen);
    options.prior_steps = options.critic_steps = 0;
    options.steps = 12;
    options.checkpoint_every = options.patience = 1;
    options.learning_rate = 100; /* far too high to go on improving */
    train("model", &options);
    assert_in_range(seen.last_step, 2, 11);
    assert_true(file_exists("model"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_tiny_model_learns_a_tiny_corpus),
        scratch_test(an_interrupted_run_reaches_the_same_weights),
        scratch_test(a_resumed_run_may_change_its_accumulation_but_not_its_identity),
        scratch_test(training_goes_on_from_the_built_in_model),
        scratch_test(a_tuned_prior_favours_the_new_fonts_and_keeps_its_words),
        scratch_test(one_network_can_start_afresh),
        scratch_test(a_plateau_stops_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
