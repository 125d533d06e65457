/* Fitting norms, forecasting from them, and storing them. */
#include "support.h"

#include "model/model.h"

static census nothing_known(void) {
    census seen;
    for (int i = 0; i < CENSUS_SIZE; i++)
        seen.all[i] = NAN;
    return seen;
}

static void a_forecast_is_the_conditional_gaussian(void **state) {
    (void)state;
    norms *all = calloc(1, sizeof *all);
    for (int i = 0; i < CENSUS_SIZE; i++)
        for (int k = 0; k < CENSUS_SIZE; k++) /* a shared part of variance 3, and an own of 1 */
            all->covariance[i][k] = i == k ? 4 : 3;
    all->mean[9] = 10;
    census seen = nothing_known();
    forecast result;
    assert_true(norms_forecast(all, &seen, &result));
    assert_near(result.likeliest.all[9], 10, 0);
    assert_near(result.spread.all[9], 2, 1e-6);
    seen.all[0] = 1;
    seen.all[20] = 6;
    assert_true(norms_forecast(all, &seen, &result));
    assert_near(result.likeliest.all[9], 10 + 3. / 7 * (1 + 6), 1e-5);
    assert_near(result.spread.all[9], sqrt(4 - 18. / 7), 1e-5);
    free(all);
}

/* The mean error in the widths of the other letters, as forecast from the given ones. */
static float width_error(const norms *all, const char *font, const char *given) {
    face *source = read_face(font);
    census seen = nothing_known(), real = census_of(source, seen.measures);
    for (; *given; given++)
        memcpy(seen.glyphs[glyph_of(*given)], real.glyphs[glyph_of(*given)], sizeof *real.glyphs);
    forecast result;
    assert_true(all->known && norms_forecast(all, &seen, &result));
    float sum = 0;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        sum += fabsf(result.likeliest.glyphs[g][SIZE_WIDTH] - real.glyphs[g][SIZE_WIDTH]);
    free(source);
    return sum / ALPHANUMERIC_COUNT;
}

static void train_on_copies(int copies) {
    shell("mkdir -p in && for n in $(seq %d); do ln -sf " SANS_FONT
          " in/a$n.ttf && ln -sf " SERIF_FONT " in/b$n.ttf && ln -sf " BOLD_FONT
          " in/c$n.ttf; done",
          copies);
    fontogen_error error;
    fontogen_train_options options = fontogen_default_train_options();
    options.width = 32;
    options.depth = options.steps = options.prior_steps = options.critic_steps = 1;
    assert_ok(fontogen_build_dataset("in", "data", NULL, NULL, &error), &error);
    assert_ok(fontogen_train("data", "model", &options, &error), &error);
}

static void training_fits_norms_where_there_are_faces_enough(void **state) {
    (void)state;
    train_on_copies(1);
    fontogen_model *model = model_load("model", NULL);
    assert_false(model->norms.known);
    fontogen_model_destroy(model);
    train_on_copies(34);
    model = model_load("model", NULL);
    assert_true(width_error(&model->norms, SERIF_FONT, "") > 0.05f);
    assert_true(width_error(&model->norms, SERIF_FONT, "HOna") < 0.01f);
    fontogen_model_destroy(model);
}

static void the_built_in_norms_learn_from_four_letters(void **state) {
    (void)state;
    fontogen_model *model = model_load(NULL, NULL);
    assert_true(width_error(&model->norms, BOLD_FONT, "HOna") <
                0.5f * width_error(&model->norms, BOLD_FONT, ""));
    fontogen_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forecast_is_the_conditional_gaussian),
        scratch_test(training_fits_norms_where_there_are_faces_enough),
        cmocka_unit_test(the_built_in_norms_learn_from_four_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
