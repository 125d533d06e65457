/* The classic recipe: training on a dataset's longest fonts, sampling, and what its peer needs. */
#include "bench.h"

#include "compute/sparse.h"
#include "draw/sample.h"

#include <time.h>

enum { PARITY_TOKENS = 1500 }; /* past the window, and short enough for dense attention */

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static int padded_length(const dataset *data, int index) {
    int count = ((const token_face *)data->classic.faces.data)[index].count;
    return family_split(dataset_family_of(data, index)) == SPLIT_TRAIN ? round_up(count, LOGIT_ROWS)
                                                                       : 0;
}

void write_longest_fonts(char **words) {
    dataset all;
    must(dataset_read(&all, words[0], &problem) &&
         recipe_check(words[0], all.recipe, CLASSIC, &problem));
    dataset kept = {all.families, .recipe = CLASSIC,
                    .classic = {.bert = all.classic.bert, all.classic.prompts}};
    int longest = 0;
    for (int i = 0; i < dataset_face_count(&all); i++)
        longest = max_int(longest, padded_length(&all, i));
    for (int i = 0; i < dataset_face_count(&all); i++) {
        if (padded_length(&all, i) < longest)
            continue;
        const token_face *stored = (const token_face *)all.classic.faces.data + i;
        buffer_append(&kept.faces, dataset_face_at(&all, i), sizeof(dataset_face));
        for (int g = 0; g < GLYPH_COUNT; g++) {
            glyph_rows rows;
            dataset_rows(&all, i, g, &rows);
            buffer_append(&kept.rows, rows.rows, rows.count * sizeof(row));
        }
        buffer_append(&kept.classic.faces, stored, sizeof *stored);
        buffer_append(&kept.classic.tokens, (font_token *)all.classic.tokens.data + stored->first,
                      stored->count * sizeof(font_token));
    }
    must(dataset_write(&kept, words[1], &problem));
    printf("{\"fonts\": %d, \"tokens\": %d}\n", dataset_face_count(&kept), longest);
    kept.families = NULL;
    kept.classic.prompts = NULL;
    dataset_release(&kept);
    dataset_release(&all);
}

static bool note_step(const fontogen_train_status *status, void *steps) {
    return json_array_append_new(steps, json_pack("{sf sf sf}", "loss", status->loss, "wall",
                                                  omp_get_wtime(), "cpu", cpu_seconds())) == 0;
}

void measure_classic_training(char **words) {
    fontogen_train_options options = fontogen_default_classic_options();
    options.width = number_in(words[2]);
    options.depth = number_in(words[3]);
    options.steps = options.checkpoint_every = number_in(words[4]);
    options.accumulation = options.threads = number_in(words[5]);
    options.device = device;
    options.report = note_step;
    options.user = json_array();
    must(fontogen_train(words[0], words[1], &options, &problem));
    json_t *report = json_pack("{so}", "steps", options.user);
    json_dumpf(report, stdout, 0);
    json_decref(report);
}

typedef struct {
    fontogen_model *model;
    dataset data;
    classic_example example;
    pass on;
    classic_state state;
    float logits[CLASSIC_LOGITS];
} classic_rig;

/* For decoding, after the prompt of the dataset's first font. */
static void rig_open(classic_rig *rig, char **words) {
    rig->model = fontogen_model_open_on(words[1], device, &problem);
    must(rig->model && dataset_read(&rig->data, words[0], &problem) &&
         recipe_check(words[0], rig->data.recipe, CLASSIC, &problem) &&
         recipe_check(words[1], rig->model->recipe, CLASSIC, &problem));
    rig->example = token_set_example(&rig->data.classic, 0, &(random_stream){0});
    rig->on = model_pass(rig->model, OUTLINES, rig->model->stream);
    classic_state_create(&rig->state, &rig->on, &rig->model->classic);
    must(rig->on.ops->finish(rig->on.stream) || fail_memory(&problem));
    classic_net_take_prompt(&rig->on, &rig->model->classic, &rig->state, rig->example.prompt);
}

static void rig_close(classic_rig *rig) {
    dataset_release(&rig->data);
    fontogen_model_destroy(rig->model);
}

void measure_classic_sampler(char **words) {
    static classic_rig rig;
    rig_open(&rig, words);
    random_stream random = {0};
    double wall = omp_get_wtime(), cpu = cpu_seconds();
    for (int place = 0, next = 0; place < min_int(number_in(words[2]), MOST_FONT_TOKENS); place++) {
        classic_net_take(&rig.on, &rig.model->classic, &rig.state, place, (font_token)next,
                         rig.logits);
        next = sample_value(rig.logits, VOCABULARY_SIZE, &(sampling){0.6f, 0, 1, true}, &random);
        must(next >= 0 || fail(&problem, FONTOGEN_FAILED, "the model's logits are not finite"));
    }
    printf("{\"wall\": %g, \"cpu\": %g, \"parameters\": %zu}\n", omp_get_wtime() - wall,
           cpu_seconds() - cpu, rig.model->parameters[OUTLINES].size);
    rig_close(&rig);
}

/* For the font's first tokens: the loss, its gradients, and the cached logits after the last. */
static void add_classic_results(tensor_writer *writer, classic_rig *rig) {
    const classic_net *net = &rig->model->classic;
    const parameters *all = &rig->model->parameters[OUTLINES];
    classic_example example = rig->example;
    example.count = min_int(example.count, PARITY_TOKENS);
    tensor_writer_set(writer, "checked_tokens", json_integer(example.count));
    for (int place = 0; place < example.count; place++)
        classic_net_take(&rig->on, net, &rig->state, place, example.tokens[place], rig->logits);
    tensor_writer_add(writer, "cached_logits", TENSOR_F32, 1, CLASSIC_LOGITS, rig->logits);
    rig->on.packed = NULL;
    rig->on.gradients = pass_floats(&rig->on, all->size, 1);
    classic_state_create(&rig->state, &rig->on, net);
    must(rig->on.ops->finish(rig->on.stream) || fail_memory(&problem));
    classic_net_load(&rig->on, net, &rig->state, &example);
    classic_net_run(&rig->on, net, &rig->state, true);
    add_floats(writer, &rig->on, "loss", rig->state.loss, 1, 1);
    add_gradients(writer, &rig->on, all);
}

void write_classic_example(char **words) {
    static classic_rig rig;
    rig_open(&rig, words);
    block_links links[CLASSIC_ROWS / SPARSE_BLOCK];
    sparse_links_choose(links, COUNT_OF(links), CLASSIC_WINDOW);
    tensor_writer writer = tensor_writer_start();
    tensor_writer_add(&writer, "links", TENSOR_U8, COUNT_OF(links), sizeof *links, links);
    tensor_writer_add(&writer, "tokens", TENSOR_U8, rig.example.count, sizeof(font_token),
                      rig.example.tokens);
    tensor_writer_add(&writer, "states", TENSOR_BF16, PROMPT_ROWS, rig.data.classic.bert.width,
                      rig.example.prompt);
    if (strcmp(words[3], "results") == 0)
        add_classic_results(&writer, &rig);
    save_examples(&writer, words[2]);
    rig_close(&rig);
}
