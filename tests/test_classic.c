/* The classic recipe: its codec, its network, and the way from a folder of fonts to a new one. */
#include "tiny_bert.h"

#include "compute/sparse.h"
#include "corpus/tokenise.h"
#include "formats/font_object.h"
#include "train/optimiser.h"
#include "train/start.h"

static token_set tokens_of(const char *path) {
    font_reader reader;
    token_set set = {0};
    assert_true(font_reader_open(&reader, path, NULL));
    assert_int_equal(tokenise_face(&set, &reader, 26), 26);
    font_reader_close(&reader);
    return set;
}

static void check_round_trip(const char *path, int curve) {
    token_set set = tokens_of(path);
    face *source = read_face(path);
    const font_token *next = (const font_token *)set.tokens.data;
    int curves = 0;
    for (int g = 0; g < CLASSIC_GLYPHS; g++) {
        glyph_tokens read = {1, {*next++}};
        assert_int_equal(read.tokens[0], g);
        for (;; read.tokens[read.count++] = *next++) {
            assert_true(token_allowed(&read, MOST_GLYPH_TOKENS, *next));
            curves += *next == curve;
            if (*next < CLASSIC_GLYPHS || *next == TOKEN_EOS)
                break;
        }
        polygon decoded, expected;
        outline shape = face_glyph(source, CLASSIC_CHARACTERS[g])->shape;
        tokens_decode(&read, &decoded);
        outline_shift(
            &shape, (point){polygon_bounds(&decoded).low.x - outline_node_bounds(&shape).low.x, 0});
        polygon_from_outline(&expected, &shape, FOR_FITTING);
        assert_true(polygon_area(&decoded) > 0 && ink_overlap(&decoded, &expected) > 0.8);
    }
    assert_true(*next == TOKEN_EOS && curves > 100);
    free(source);
    token_set_release(&set);
}

static void glyphs_survive_the_codec(void **state) {
    (void)state;
    assert_int_equal(VOCABULARY_SIZE, 22547);
    check_round_trip(BOLD_FONT, TOKEN_QUADRATIC);
    check_round_trip(POSTSCRIPT_FONT, TOKEN_CUBIC);
}

static void the_grammar_has_no_dead_end(void **state) {
    (void)state;
    random_stream random = {1};
    for (int walk = 0; walk < 2000; walk++) {
        int limit = FEWEST_GLYPH_TOKENS + walk % 40, next = 0;
        glyph_tokens drawn = {0};
        while (next != TOKEN_EOS) {
            assert_true(drawn.count < limit);
            drawn.tokens[drawn.count++] = (font_token)next;
            float allowed[FIRST_POINT + 1] = {0};
            for (int t = TOKEN_MOVE; t <= FIRST_POINT; t++)
                allowed[t] = token_allowed(&drawn, limit, t);
            assert_true((next = random_choice(&random, allowed, FIRST_POINT + 1)) >= 0);
        }
        assert_int_equal(drawn.tokens[drawn.count - 1], TOKEN_CLOSE);
    }
}

static void a_row_sees_a_bounded_number_of_keys(void **state) {
    (void)state;
    block_links links[CLASSIC_ROWS / SPARSE_BLOCK];
    sparse_links_choose(links, COUNT_OF(links), CLASSIC_WINDOW);
    for (int index = SPARSE_BLOCK - 1; index < CLASSIC_ROWS; index += SPARSE_BLOCK) {
        key_span spans[MOST_SPANS];
        int keys = 0, count = sparse_spans(&(sparsity){CLASSIC_WINDOW, links}, index, spans);
        for (int s = 0; s < count; s++)
            keys += spans[s].count;
        assert_int_equal(spans[0].first, 0);
        assert_int_equal(keys, min_int(index + 1, (1 + 2 + 60) * SPARSE_BLOCK));
    }
}

static void the_full_size_is_as_documented(void **state) {
    (void)state;
    static parameters all;
    static classic_net net = {.bert.width = 384};
    fontogen_train_options options = fontogen_default_classic_options();
    transformer_shape shape = classic_shape(&options);
    classic_net_define(&net, &all, &shape);
    assert_int_equal(shape.width / shape.head_size, 8);
    assert_int_equal(all.size, 73776640);
}

typedef struct {
    parameters all;
    classic_net net;
    pass on;
    classic_state state;
    token_set font;
    bfloat prompt[PROMPT_ROWS * WIDTH];
} network_rig;

/* A small network in f32, with no weight at zero. */
static network_rig *rig_create(void) {
    network_rig *rig = calloc(1, sizeof *rig);
    int last = 0;
    while (cpu_ops(last + 1))
        last++;
    rig->on.ops = cpu_ops(last);
    rig->on.stream = rig->on.ops->stream_create();
    rig->net.bert.width = WIDTH;
    classic_net_define(&rig->net, &rig->all,
                       &(transformer_shape){32, 2, 32, 64, GELU, POSITIONS_SINE});
    for (int t = 0; t < rig->all.count; t++)
        rig->all.tensors[t].habit.spread = 0.2f;
    assert_true(parameters_randomise(&rig->all, 1, NULL));
    rig->on.weights = parameters_upload(&rig->all, rig->on.ops, rig->on.stream);
    rig->on.gradients = pass_floats(&rig->on, rig->all.size, 1);
    classic_state_create(&rig->state, &rig->on, &rig->net);
    rig->font = tokens_of(SERIF_FONT);
    for (int i = 0; i < COUNT_OF(rig->prompt); i++)
        rig->prompt[i] = to_bfloat(weight_at(0, i));
    return rig;
}

static void rig_destroy(network_rig *rig) {
    rig->on.ops->stream_destroy(rig->on.stream);
    parameters_release(&rig->all);
    token_set_release(&rig->font);
    free(rig);
}

static float loss_of(network_rig *rig, int tokens, bool learn) {
    classic_example example = {rig->prompt, (const font_token *)rig->font.tokens.data, tokens};
    classic_net_load(&rig->on, &rig->net, &rig->state, &example);
    classic_net_run(&rig->on, &rig->net, &rig->state, learn);
    return pass_read(&rig->on, rig->state.loss);
}

/* Each tensor is moved along its own gradient, under dropout. */
static void gradients_match_finite_differences(void **state) {
    (void)state;
    enum { TOKENS = 40 };
    const float step = 0.03f;
    network_rig *rig = rig_create();
    rig->on.dropout = 0.1f;
    loss_of(rig, TOKENS, true);
    for (const tensor *t = rig->all.tensors; t < rig->all.tensors + rig->all.count; t++) {
        float *weights = (float *)rig->on.weights + t->offset,
              *slope = rig->on.gradients + t->offset;
        int size = (int)tensor_size(t);
        float length = sqrtf(dot_product(slope, slope, size));
        add_scaled(weights, slope, step / length, size);
        float above = loss_of(rig, TOKENS, false);
        add_scaled(weights, slope, -2 * step / length, size);
        assert_near((above - loss_of(rig, TOKENS, false)) / (2 * step), length, 0.02 * length);
        add_scaled(weights, slope, step / length, size);
    }
    rig_destroy(rig);
}

/* Far enough for the window to move and for random blocks to be picked. */
static void decoding_matches_the_whole_sequence(void **state) {
    (void)state;
    enum { TOKENS = 5 * LOGIT_ROWS };
    static float logits[CLASSIC_LOGITS];
    static classic_state decoding;
    network_rig *rig = rig_create();
    assert_true(ITEM_COUNT(font_token, &rig->font.tokens) > TOKENS);
    loss_of(rig, TOKENS, false);
    rig->on.gradients = NULL;
    classic_state_create(&decoding, &rig->on, &rig->net);
    classic_net_take_prompt(&rig->on, &rig->net, &decoding, rig->prompt);
    for (int place = 0; place < TOKENS - 1; place++)
        classic_net_take(&rig->on, &rig->net, &decoding, place,
                         ((font_token *)rig->font.tokens.data)[place],
                         place == TOKENS - 2 ? logits : NULL);
    for (int v = 0; v < CLASSIC_LOGITS; v++)
        assert_near(logits[v], rig->state.logits[(LOGIT_ROWS - 1) * CLASSIC_LOGITS + v], 1e-3);
    rig_destroy(rig);
}

static void build_dataset(void) {
    fontogen_error error;
    write_bert("");
    shell("mkdir fonts && cp %s fonts/a.ttf && echo 'sans, plain' > fonts/a.txt", BOLD_FONT);
    assert_false(fontogen_build_dataset(
        "fonts", "data", &(fontogen_dataset_options){.recipe = "classic"}, NULL, &error));
    assert_holds(error.message, "--bert");
    fontogen_dataset_options options = {.bert = "bert", .recipe = "classic"};
    assert_ok(fontogen_build_dataset("fonts", "data", &options, NULL, &error), &error);
}

static void prompts_come_in_the_articles_mix(void **state) {
    (void)state;
    enum { DRAWS = 4000 };
    dataset data;
    build_dataset();
    assert_true(dataset_read(&data, "data", NULL));
    const token_set *set = &data.classic;
    assert_int_equal(set->bert.vocabulary_size, 19);
    const double expected[PROMPT_KIND_COUNT] = {0.6, 0.2, 0.15, 0.05};
    double shares[PROMPT_KIND_COUNT] = {0};
    random_stream random = {0};
    assert_int_equal(set->prompts->tensors[0].rows, PROMPT_KIND_COUNT * PROMPT_ROWS);
    for (int i = 0; i < DRAWS; i++)
        shares[(token_set_example(set, 0, &random).prompt - set->prompts->values) / PROMPT_ROWS /
               WIDTH] += 1. / DRAWS;
    for (prompt_kind kind = 0; kind < PROMPT_KIND_COUNT; kind++)
        assert_near(shares[kind], expected[kind], 0.02);
    dataset_release(&data);
}

typedef struct {
    int stop_at;
    double first, last;
} watcher;

static bool watch(const fontogen_train_status *status, void *user) {
    watcher *seen = user;
    *(status->step == 1 ? &seen->first : &seen->last) = status->loss;
    return status->step != seen->stop_at;
}

static void train_model(void) {
    fontogen_error error;
    watcher seen = {0};
    fontogen_train_options options = fontogen_default_classic_options();
    options.width = 32;
    options.depth = options.accumulation = 1;
    options.steps = 3;
    options.learning_rate = 30;
    options.report = watch;
    options.user = &seen;
    assert_false(fontogen_train("data", "model", NULL, &error));
    assert_holds(error.message, "classic recipe");
    assert_ok(fontogen_train("data", "model", &options, &error), &error);
    assert_true(seen.last < seen.first - 0.1);
    seen.stop_at = 1;
    assert_false(fontogen_train("data", "resumed", &options, &error));
    assert_ok(fontogen_train("data", "resumed", &options, &error), &error);
    assert_true(same_contents("model", "resumed"));
    options.from = "builtin";
    assert_false(fontogen_train("data", "other", &options, &error));
    assert_holds(error.message, "segment recipe");
}

static void refuse_font(const fontogen_model *model, fontogen_options options, const char *cause) {
    fontogen_error error;
    assert_null(fontogen_generate(model, "sans", &options, &error));
    assert_holds(error.message, cause);
}

static void a_trained_model_writes_valid_fonts(void **state) {
    (void)state;
    fontogen_error error;
    build_dataset();
    train_model();
    fontogen_model *model = fontogen_model_open("model", &error);
    assert_ok(model, &error);
    fontogen_options options = fontogen_default_options_for(model);
    refuse_font(model, options, "--bert");
    options.bert = "bert";
    for (int i = 0; i < 2; i++) {
        fontogen_font *font = fontogen_generate(model, "bold, sans", &options, &error);
        assert_ok(font && fontogen_font_save(font, i ? "again.ttf" : "font.ttf", &error), &error);
        for (const char *c = CLASSIC_CHARACTERS; *c; c++)
            assert_true(glyph_point_count(
                            typeface_glyph(&font->design, typeface_find(&font->design, *c))) >= 3);
        fontogen_font_destroy(font);
    }
    shell("ots-sanitize font.ttf > /dev/null && cmp font.ttf again.ttf");
    assert_null(fontogen_generate_family(model, "sans", &options, NULL, &error));
    assert_holds(error.message, "classic model");
    options.glyphs = "Ab";
    refuse_font(model, options, "draws only");
    options.glyphs = NULL;
    shell("sed -i '$d' bert/vocab.txt");
    refuse_font(model, options, "bert");
    fontogen_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_survive_the_codec),
        cmocka_unit_test(the_grammar_has_no_dead_end),
        cmocka_unit_test(a_row_sees_a_bounded_number_of_keys),
        cmocka_unit_test(the_full_size_is_as_documented),
        cmocka_unit_test(gradients_match_finite_differences),
        cmocka_unit_test(decoding_matches_the_whole_sequence),
        scratch_test(prompts_come_in_the_articles_mix),
        scratch_test(a_trained_model_writes_valid_fonts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
