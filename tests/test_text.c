/* BERT beside its reference implementation, and the word table that is distilled from it.
 * FONTOGEN_MINILM may name a folder that holds all-MiniLM-L6-v2, to check that too. */
#include "tiny_bert.h"

#include "model/reading.h"
#include "model/spelling.h"
#include "text/bert.h"
#include "train/dataset.h"

#include <stdio.h>

/* The texts, over and over. */
static json_t *reference_texts(int count) {
    json_t *texts = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(texts, json_string(TEXTS[i % COUNT_OF(TEXTS)].text));
    return texts;
}

static void tokens_match_the_reference(void **state) {
    (void)state;
    write_bert("");
    for (int cased = 0; cased < 2; cased++) {
        bert encoder;
        fontogen_error error;
        assert_ok(bert_open(&encoder, "bert", cpu_ops(0), &error), &error);
        for (int t = 0; t < COUNT_OF(TEXTS); t++) {
            buffer tokens = {0};
            wordpiece_encode(&encoder.pieces, TEXTS[t].text, encoder.most_tokens, &tokens);
            buffer_extend(&tokens, sizeof TEXTS[t].tokens[cased] - tokens.size);
            assert_memory_equal(tokens.data, TEXTS[t].tokens[cased], tokens.size);
            buffer_release(&tokens);
        }
        bert_release(&encoder);
        write_text("bert/tokenizer_config.json", "\uFEFF{\"do_lower_case\": false}\r\n");
        shell("sed -i 's/$/\\r/' bert/vocab.txt");
    }
}

static void keep_second_state(int index, const float *states, int tokens, int width, void *kept) {
    (void)tokens;
    memcpy((float *)kept + (size_t)index * width, states + width, width * sizeof *states);
}

static void states_match_the_reference_on_every_back_end(void **state) {
    (void)state;
    enum { COUNT = 150 }; /* several batches */
    json_t *texts = reference_texts(COUNT);
    for (int rank = 0; cpu_ops(rank); rank++) {
        write_bert(rank % 2 ? "bert." : "");
        bert encoder;
        fontogen_error error;
        float seconds[COUNT][WIDTH] = {0}, vectors[COUNT][WIDTH] = {0};
        assert_ok(bert_open(&encoder, "bert", cpu_ops(rank), &error) &&
                      bert_encode(&encoder, texts, 2, keep_second_state, seconds, &error) &&
                      bert_embed(&encoder, texts, 1, vectors[0], &error),
                  &error);
        double tolerance = cpu_ops(rank)->number_size == sizeof(float) ? 2e-5 : 0.02;
        for (int t = 0; t < COUNT; t++)
            for (int i = 0; i < WIDTH; i++) {
                assert_near(seconds[t][i], TEXTS[t % COUNT_OF(TEXTS)].second_state[i], tolerance);
                assert_near(vectors[t][i], TEXTS[t % COUNT_OF(TEXTS)].vector[i], tolerance);
            }
        bert_release(&encoder);
    }
    json_decref(texts);
}

static void the_real_model_matches_the_reference(void **state) {
    (void)state;
    const char *folder = getenv("FONTOGEN_MINILM");
    if (!folder)
        skip();
    bert encoder;
    fontogen_error error;
    json_t *texts = reference_texts(COUNT_OF(TEXTS));
    float vectors[COUNT_OF(TEXTS)][MINILM_WIDTH];
    assert_ok(bert_open(&encoder, folder, cpu_ops(0), &error), &error);
    assert_int_equal(encoder.width, MINILM_WIDTH);
    assert_ok(bert_embed(&encoder, texts, 0, vectors[0], &error), &error);
    for (int t = 0; t < COUNT_OF(TEXTS); t++)
        for (int i = 0; i < WIDTH; i++)
            assert_near(vectors[t][i], TEXTS[t].minilm_vector[i], 0.002);
    json_decref(texts);
    bert_release(&encoder);
}

static void a_damaged_folder_is_refused(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"rm config.json", "config.json"},
        {"echo { > config.json", "config.json, line"},
        {"sed -i s/bert/roberta/ config.json", "does not describe a BERT"},
        {"sed -i s/16/24/ config.json", "multiples of 16"},
        {"sed -i s/32/48/ config.json", "layer.0.intermediate.dense.weight"},
        {"echo extra >> vocab.txt", "word_embeddings"},
        {"echo bold > vocab.txt", "[CLS]"},
        {"truncate -s -9 model.safetensors", "layer.1.output.LayerNorm.bias"},
        {"echo pointer > model.safetensors", "not a safetensors file"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_bert("");
        shell("cd bert && %s", cases[i][0]);
        bert encoder;
        fontogen_error error;
        assert_false(bert_open(&encoder, "bert", cpu_ops(0), &error));
        assert_holds(error.message, cases[i][1]);
        bert_release(&encoder);
    }
}

static void a_model_carries_the_words_of_its_dataset(void **state) {
    (void)state;
    write_bert("");
    shell("mkdir in && cp " SANS_FONT " in/a.ttf && echo 'bold, sans' > in/a.txt");
    write_text("list", "\uFEFFunreadable\r\nProper\r\n");
    fontogen_dataset_options embedding = {.threads = 1, .bert = "bert", .words = "list"};
    fontogen_error error;
    assert_false(fontogen_build_dataset("in", "bert/vocab.txt", &embedding, NULL, &error));
    assert_holds(error.message, "will not overwrite");
    assert_ok(fontogen_build_dataset("in", "data", &embedding, NULL, &error), &error);
    embedding.threads = 2;
    assert_ok(fontogen_build_dataset("in", "again", &embedding, NULL, &error), &error);
    assert_true(same_contents("data", "again"));
    dataset data;
    assert_ok(dataset_read(&data, "data", &error), &error);
    assert_true(lexicon_find(&data.captions, "bold, sans") >= 0);
    dataset_release(&data);
    fontogen_train_options options = fontogen_default_train_options();
    options.width = 32;
    options.depth = options.prior_steps = 1;
    options.steps = options.critic_steps = 0;
    assert_ok(fontogen_train("data", "model", &options, &error), &error);
    fontogen_model *model = model_load("model", &error);
    const char *const words[] = {"bold", "cafe", "sans", "unreadable"};
    assert_int_equal(model->lexicon.count, COUNT_OF(words));
    for (int i = 0; i < COUNT_OF(words); i++)
        assert_int_equal(lexicon_find(&model->lexicon, words[i]), i);
    fontogen_model_destroy(model);
}

/* "Ghoul" is near two words of the vocabulary, and "ledger" is near none. */
static fontogen_model *model_of_words(void) {
    const struct {
        const char *text;
        float meaning[3];
    } entries[] = {{"bake", {0, 0, 1}},      {"ghost", {1, 0.2f, 0}}, {"ghoul", {1, 0, 0}},
                   {"gold", {0, 0, 1}},      {"ledger", {0, 0, 1}},   {"party", {0, 1, 0}},
                   {"spooky", {1, -0.3f, 0}}};
    fontogen_model *model = calloc(1, sizeof *model);
    model->vocabulary = json_pack("{si si si si si}", "bold", 0, "spooky", 1, "party", 2, "ghost",
                                  3, "calligraphy", 4);
    model->lexicon.width = 3;
    for (int i = 0; i < COUNT_OF(entries); i++)
        lexicon_add(&model->lexicon, entries[i].text, entries[i].meaning, INT8_MAX);
    return model;
}

static void an_unseen_word_borrows_from_its_neighbours(void **state) {
    (void)state;
    fontogen_model *model = model_of_words();
    buffer ignored = {0};
    reading read = read_words(model, " bold ghoul ledger no-party ", &ignored);
    assert_string_equal(buffer_text(&ignored), "ledger");
    assert_int_equal(read.versions, STAND_INS);
    assert_memory_equal(read.bags[0].rows, ((int32_t[]){0, 3, -1}), 3 * sizeof(int32_t));
    assert_memory_equal(read.bags[1].rows, ((int32_t[]){0, 1, -1}), 3 * sizeof(int32_t));
    assert_int_equal(read.denied.rows[0], 2);
    buffer_release(&ignored);
    fontogen_model_destroy(model);
}

static void slips_are_corrected_and_real_words_are_not(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"Blod, bokd", "bold , bold "}, {"gold", "gold "},     {"baking parties", "bake party "},
        {"caligrapy", "calligraphy "},  {"ledgre", "ledger "}, {"ghostparty", "ghost party "},
        {"bod xqzzyk", "bod xqzzyk "}};
    fontogen_model *model = model_of_words();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        buffer corrected = {0};
        spelling_correct(model, cases[i][0], &corrected);
        assert_string_equal(buffer_text(&corrected), cases[i][1]);
        buffer_release(&corrected);
    }
    fontogen_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(tokens_match_the_reference),
        scratch_test(states_match_the_reference_on_every_back_end),
        cmocka_unit_test(the_real_model_matches_the_reference),
        scratch_test(a_damaged_folder_is_refused),
        scratch_test(a_model_carries_the_words_of_its_dataset),
        cmocka_unit_test(an_unseen_word_borrows_from_its_neighbours),
        cmocka_unit_test(slips_are_corrected_and_real_words_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
