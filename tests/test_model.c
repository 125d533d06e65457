/* Whole networks: gradients, cached decoding, and the model file. */
#include "support.h"

#include "draw/decoder.h"
#include "model/critic.h"
#include "model/prior.h"
#include "train/optimiser.h"

static const style LOOK = {
    .measures = {30, 25, 28, 180, 190, 220, 160, 0, 60, 80, 0, 250, -70, 240, 0, 0.9f, 10, 1}};

/* Small, and random throughout: a fresh model's zero matrices would hide most paths. */
static fontogen_model *random_model(const compute_ops *ops, activation kind,
                                    position_kind positions) {
    fontogen_model *model = calloc(1, sizeof *model);
    fontogen_error error;
    model_define(
        model, &(model_shape){{64, 2, 32, 48, kind, positions, 0}, prior_shape(2), critic_shape()});
    for (network n = 0; n < NETWORK_COUNT; n++) {
        parameters *all = &model->parameters[n];
        for (int t = 0; t < all->count; t++)
            all->tensors[t].habit.spread = greater(all->tensors[t].habit.spread, 0.05f);
        assert_ok(parameters_randomise(all, 1, &error), &error);
    }
    for (int m = 0; m < MEASURE_COUNT; m++)
        model->basis.measure_spread[m] = 50;
    model->vocabulary = json_pack("{sisi}", "bold", 0, "sans", 1);
    model->families = json_pack("[s]", "Some Family");
    model->licence = json_string("OFL-1.1");
    assert_ok(model_place(model, ops, &error), &error);
    return model;
}

static const compute_ops *fastest_f32_ops(void) {
    return cpu_ops(cpu_ops(0)->number_size == sizeof(float) ? 0 : 1);
}

static glyph_rows rows_of(const face *source, int glyph_index) {
    glyph_rows rows;
    assert_true(rows_encode(&rows, &source->glyphs[glyph_index]));
    return rows;
}

/* Every sequence starts with the references A and B; the first then has `third`, as a C. */
static outline_batch *make_batch(const fontogen_model *model, const face *source,
                                 const glyph_rows *third) {
    outline_batch *batch = calloc(1, sizeof *batch);
    for (int s = 0; s < SEQUENCES; s++) {
        style_inputs(&model->basis, &LOOK, batch->styles[s]);
        int first = s * SEQUENCE_ROWS;
        for (int g = 0, at = first; at < first + SEQUENCE_ROWS; g += g < 2 ? 1 : 1 + s) {
            glyph_rows rows = third && s == 0 && g == 2 ? *third : rows_of(source, g);
            at = outline_batch_add(batch, at, &rows, &(commission){g, false, &LOOK});
            if (g == 1)
                batch->positions[first].shared = at - first;
        }
    }
    return batch;
}

static pass learning_pass(const fontogen_model *model, network which) {
    pass on = {model->ops, model->stream, model->weights[which], .dropout = 0.1f};
    on.gradients = pass_floats(&on, model->parameters[which].size, 1);
    return on;
}

/* Moves each tensor along its own gradient, where the loss must rise by the gradient's length. */
static void check_gradients(const pass *on, const parameters *all, float (*loss)(void *),
                            void *context) {
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++) {
        float *weights = (float *)on->weights + t->offset, *gradient = on->gradients + t->offset;
        int size = (int)tensor_size(t);
        float length = sqrtf(dot_product(gradient, gradient, size)),
              step = lesser(0.004f / length, 0.1f);
        if (strstr(t->name, "key.free")) /* no glyph of the batch is free-form */
            continue;
        assert_true(length > 0);
        add_scaled(weights, gradient, step / length, size);
        float above = loss(context);
        add_scaled(weights, gradient, -2 * step / length, size);
        float below = loss(context);
        add_scaled(weights, gradient, step / length, size);
        check_near((above - below) / (2 * step), length, 0.02 * length + 1e-4, t->name, __FILE__,
                   __LINE__);
    }
}

typedef struct {
    fontogen_model *model;
    pass on;
    outline_state outlines;
    outline_batch *batch;
    perceptron_state prior;
} experiment;

static float outline_loss(void *context) {
    experiment *e = context;
    outline_net_load(&e->on, &e->model->outlines, &e->outlines, e->batch);
    outline_net_forward(&e->on, &e->model->outlines, &e->outlines);
    return pass_read(&e->on, e->outlines.loss);
}

static void outline_gradients_match_finite_differences(void **state) {
    bool classic = *state != NULL;
    experiment e = {random_model(fastest_f32_ops(), classic ? GELU : SQUARED_RELU,
                                 classic ? POSITIONS_LEARNED : POSITIONS_ROTARY)};
    face *source = read_face(SERIF_FONT);
    e.on = learning_pass(e.model, OUTLINES);
    e.batch = make_batch(e.model, source, NULL);
    outline_state_create(&e.outlines, &e.on, &e.model->outlines, BATCH_ROWS, SEQUENCES);
    outline_loss(&e);
    outline_net_backward(&e.on, &e.model->outlines, &e.outlines);
    check_gradients(&e.on, &e.model->parameters[OUTLINES], outline_loss, &e);
    free(e.batch);
    free(source);
    fontogen_model_destroy(e.model);
}

static float prior_loss(void *context) {
    enum { COUNT = OPS_ALIGNMENT * PRIOR_SIZE };
    experiment *e = context;
    float inputs[COUNT], weights[COUNT], loss = 0;
    int32_t bags[OPS_ALIGNMENT * BAG_SIZE];
    random_stream random = {0};
    for (int i = 0; i < COUNT; i++) {
        inputs[i] = random_normal(&random);
        weights[i] = random_uniform(&random);
    }
    for (int i = 0; i < COUNT_OF(bags); i++)
        bags[i] = i % BAG_SIZE < 2 ? random_below(&random, 3) - 1 : -1;
    perceptron_load(&e->on, &e->model->prior, &e->prior, inputs, bags);
    perceptron_forward(&e->on, &e->model->prior, &e->prior);
    e->on.ops->squared_error(e->on.stream, &loss, e->prior.doutput, e->prior.output, inputs,
                             weights, 1.f / COUNT, COUNT);
    return loss;
}

static void perceptron_gradients_match_finite_differences(void **state) {
    (void)state;
    experiment e = {random_model(fastest_f32_ops(), SQUARED_RELU, POSITIONS_ROTARY)};
    e.on = learning_pass(e.model, PRIOR);
    e.prior = perceptron_state_create(&e.on, &e.model->prior, OPS_ALIGNMENT);
    prior_loss(&e);
    perceptron_backward(&e.on, &e.model->prior, &e.prior);
    check_gradients(&e.on, &e.model->parameters[PRIOR], prior_loss, &e);
    fontogen_model_destroy(e.model);
}

/* What the training pass makes of the third glyph's commands, nodes and angles. */
static float training_log_likelihood(const fontogen_model *model, const face *source,
                                     const glyph_rows *third) {
    experiment e = {(fontogen_model *)model, learning_pass(model, OUTLINES),
                    .batch = make_batch(model, source, third)};
    e.on.dropout = 0;
    outline_state_create(&e.outlines, &e.on, &model->outlines, BATCH_ROWS, SEQUENCES);
    float sum = 0;
    int first = e.batch->positions[0].shared;
    float scores[MAX_CLASSES];
    outline_loss(&e);
    outline_net_trunk(&e.on, &model->outlines, &e.outlines, NULL);
    for (field f = 0; f < FIELD_TENSION_OUT; f++) {
        const choice *shape = &model->outlines.heads[f].shape;
        outline_net_field(&e.on, &model->outlines, &e.outlines, f);
        for (int r = first; r < first + third->count; r++) {
            model->ops->log_probabilities(e.on.stream, shape, scores,
                                          e.outlines.logits + (size_t)r * choice_columns(shape),
                                          &e.batch->views[f == FIELD_Y][r], 1);
            int target = e.batch->positions[r].targets[f];
            sum += target < 0 ? 0 : scores[target];
        }
    }
    free(e.batch);
    return sum;
}

enum { DRAWINGS = 70 }; /* more than a decoder has slots */

static drawing *draw_many(const fontogen_model *model, const face *source, const glyph_rows *held,
                          int at_once) {
    drawing_board board = {LOOK, {1, 0, 1}};
    drawing_board_start(&board, model, model->stream);
    decoder *drawer = decoder_create(model, model->stream, &board, MOST_SLOTS);
    for (int g = 0; g < 2; g++) {
        glyph_rows reference = rows_of(source, g);
        assert_true(decoder_add_reference(drawer, &board, g, &reference));
    }
    drawing *drawings = calloc(DRAWINGS, sizeof *drawings);
    for (int i = 0; i < DRAWINGS; i++)
        drawings[i] = (drawing){2, i, held};
    decoder_draw(drawer, &(drawing_queue){drawings, DRAWINGS, 0}, at_once);
    decoder_destroy(drawer);
    return drawings;
}

static void cached_decoding_equals_the_training_pass(void **state) {
    (void)state;
    face *source = read_face(SANS_FONT);
    for (int rank = 0; cpu_ops(rank); rank++) {
        fontogen_model *model = random_model(cpu_ops(rank), SQUARED_RELU, POSITIONS_ROTARY);
        drawing *wide = draw_many(model, source, NULL, DRAWINGS),
                *narrow = draw_many(model, source, NULL, 21);
        for (int i = 0; i < DRAWINGS; i++) {
            assert_true(rows_valid(wide[i].drawn.rows, wide[i].drawn.count));
            assert_true(wide[i].log_likelihood == narrow[i].log_likelihood);
            assert_memory_equal(wide[i].drawn.rows, narrow[i].drawn.rows,
                                wide[i].drawn.count * sizeof(row));
        }
        for (int i = 0; i < DRAWINGS; i += DRAWINGS / 2 - 1) {
            float expected = training_log_likelihood(model, source, &wide[i].drawn);
            assert_near(wide[i].log_likelihood, expected,
                        -expected * (model->ops->number_size == sizeof(float) ? 1e-5 : 1e-3));
        }
        free(wide);
        free(narrow);
        fontogen_model_destroy(model);
    }
    free(source);
}

static void a_held_drawing_keeps_the_commands(void **state) {
    (void)state;
    fontogen_model *model = random_model(cpu_ops(0), SQUARED_RELU, POSITIONS_ROTARY);
    face *source = read_face(SANS_FONT);
    glyph_rows held = rows_of(source, 2);
    drawing *drawings = draw_many(model, source, &held, DRAWINGS);
    for (const drawing *d = drawings; d < drawings + DRAWINGS; d++) {
        assert_int_equal(d->drawn.count, held.count);
        for (int r = 0; r < held.count; r++)
            assert_int_equal(d->drawn.rows[r].field[FIELD_COMMAND],
                             held.rows[r].field[FIELD_COMMAND]);
    }
    free(drawings);
    free(source);
    fontogen_model_destroy(model);
}

static void a_model_file_round_trips_and_refuses_damage(void **state) {
    (void)state;
    fontogen_error error;
    fontogen_model *model = random_model(cpu_ops(0), GELU, POSITIONS_LEARNED);
    assert_ok(model_save(model, "first", &error), &error);
    fontogen_model *loaded = model_load("first", &error);
    assert_ok(loaded && model_save(loaded, "second", &error), &error);
    assert_true(same_contents("first", "second"));
    assert_int_equal(loaded->outlines.shape.activation, GELU);
    const parameters *exact = &model->parameters[OUTLINES];
    for (const tensor *t = exact->tensors; t < exact->tensors + exact->count; t++)
        for (size_t i = t->offset; i < t->offset + tensor_size(t); i++)
            assert_near(from_bfloat(loaded->parameters[OUTLINES].values[i]),
                        from_bfloat(exact->values[i]), t->habit.spread / 25);
    const struct {
        const char *spoil, *message;
    } cases[] = {
        {"head -c 1000 first", "truncated"},
        {"head -c -1 first", "truncated"},
        {"head -c 4 first", "not a Fontogen model"},
        {"head -c -9 first; echo scribble", "checksum"},
        {"LC_ALL=C sed 's/\"version\":\"2\"/\"version\":\"9\"/' first", "format version 9"},
        {"LC_ALL=C sed 's/\"shape\":\\[192,64\\]/\"shape\":[999,64]/' first",
         "outlines.key.step_x"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell("(%s) > bad", cases[i].spoil);
        assert_null(fontogen_model_open("bad", &error));
        assert_int_equal(error.status, FONTOGEN_BAD_FILE);
        assert_holds(error.message, cases[i].message);
    }
    fontogen_model_destroy(model);
    fontogen_model_destroy(loaded);
}

/* Version 1 held every weight as BF16, as checkpoints still do. */
static void a_version_1_model_opens_whole(void **state) {
    (void)state;
    fontogen_error error;
    fontogen_model *model = random_model(cpu_ops(0), GELU, POSITIONS_ROTARY);
    tensor_writer writer = tensor_writer_start();
    model_write(model, EXACT, &writer);
    assert_int_equal(json_object_size(writer.settings), 8); /* those of version 1, and no more */
    buffer bytes = {0};
    tensor_writer_finish(&writer, "model", 1, &bytes);
    assert_ok(file_write("old", &bytes, &error), &error);
    fontogen_model *loaded = model_load("old", &error);
    assert_ok(loaded != NULL, &error);
    for (network n = 0; loaded && n < NETWORK_COUNT; n++)
        assert_memory_equal(loaded->parameters[n].values, model->parameters[n].values,
                            model->parameters[n].size * sizeof(bfloat));
    assert_true(loaded && json_equal(loaded->vocabulary, model->vocabulary));
    buffer_release(&bytes);
    fontogen_model_destroy(model);
    fontogen_model_destroy(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outline_gradients_match_finite_differences),
        cmocka_unit_test_prestate(outline_gradients_match_finite_differences,
                                  "with the other block options"),
        cmocka_unit_test(perceptron_gradients_match_finite_differences),
        cmocka_unit_test(cached_decoding_equals_the_training_pass),
        cmocka_unit_test(a_held_drawing_keeps_the_commands),
        scratch_test(a_model_file_round_trips_and_refuses_damage),
        scratch_test(a_version_1_model_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
