/* What the PyTorch peer works on: real batches, our logits and gradients for the first of them, and
 * the glyphs that the samplers redraw. */
#include "bench.h"

#include "base/file.h"
#include "font/kinship.h"
#include "train/course.h"

enum { BATCHES = 8 };

static void add_batch(tensor_writer *writer, const char *group, int index,
                      const outline_batch *batch, int rows) {
    char name[TENSOR_NAME_SIZE];
    snprintf(name, sizeof name, "%s.%d.styles", group, index);
    tensor_writer_add(writer, name, TENSOR_F32, SEQUENCES, STYLE_INPUTS, batch->styles);
    snprintf(name, sizeof name, "%s.%d.positions", group, index);
    tensor_writer_add(writer, name, TENSOR_U8, rows, sizeof(position), batch->positions);
    for (int axis = 0; axis < 2; axis++) {
        snprintf(name, sizeof name, "%s.%d.views.%d", group, index, axis);
        tensor_writer_add(writer, name, TENSOR_U8, rows, sizeof(choice_view), batch->views[axis]);
    }
}

void add_floats(tensor_writer *writer, const pass *on, const char *name, const float *values,
                size_t rows, size_t columns) {
    float *copy = malloc(rows * columns * sizeof *copy);
    must(copy || fail_memory(&problem));
    on->ops->download(on->stream, copy, values, rows * columns * sizeof *copy);
    tensor_writer_add(writer, name, TENSOR_F32, rows, columns, copy);
    free(copy);
}

void add_gradients(tensor_writer *writer, const pass *on, const parameters *all) {
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++)
        add_floats(writer, on, t->name, on->gradients + t->offset, t->rows, t->columns);
}

void save_examples(tensor_writer *writer, const char *path) {
    buffer file = {0};
    tensor_writer_finish(writer, "examples", 1, &file);
    must(file_write(path, &file, &problem));
    printf("{}\n");
    buffer_release(&file);
}

static void add_results(tensor_writer *writer, const fontogen_model *model,
                        const outline_batch *batch) {
    const outline_net *net = &model->outlines;
    const parameters *all = &model->parameters[OUTLINES];
    pass on = {model->ops, model->stream, model->weights[OUTLINES]};
    on.gradients = pass_floats(&on, all->size, 1);
    outline_state state;
    outline_state_create(&state, &on, net, BATCH_ROWS, SEQUENCES);
    must(on.ops->finish(on.stream) || fail_memory(&problem));
    outline_net_load(&on, net, &state, batch);
    outline_net_forward(&on, net, &state);
    outline_net_backward(&on, net, &state);
    add_gradients(writer, &on, all);
    outline_net_trunk(&on, net, &state, NULL);
    for (field f = 0; f < FIELD_COUNT; f++) {
        char name[TENSOR_NAME_SIZE];
        snprintf(name, sizeof name, "logits.%d", f);
        outline_net_field(&on, net, &state, f);
        add_floats(writer, &on, name, state.logits, BATCH_ROWS, net->heads[f].logits.rows);
    }
}

static json_t *layout(void) {
    json_t *field_keys = json_array(), *anchors = json_array();
    for (field f = 0; f <= FIELD_COUNT; f++)
        json_array_append_new(field_keys, json_integer(FIELD_KEYS[f]));
    for (const char32_t *c = ANCHORS; *c; c++)
        json_array_append_new(anchors, json_integer(glyph_of(*c)));
    return json_pack("{so so si}", "field_keys", field_keys, "anchors", anchors, "glyphs",
                     KERNEL_COUNT);
}

void write_examples(char **words) {
    static outline_batch batch;
    static face scratch;
    training_set set;
    fontogen_model *model = fontogen_model_open_on(words[1], device, &problem);
    must(model && training_set_open(&set, words[0], &problem) &&
         training_set_project(&set, &model->basis, &problem));
    tensor_writer writer = tensor_writer_start();
    tensor_writer_set(&writer, "layout", layout());
    for (int b = 0; b < BATCHES; b++) {
        outline_batch_make(&batch, &scratch,
                           &(lesson){model, &set, SPLIT_TRAIN, random_start(0, b)});
        add_batch(&writer, "batch", b, &batch, BATCH_ROWS);
        if (b == 0)
            add_results(&writer, model, &batch);
    }
    int chosen = typical_face(&set);
    for (int g = 0; g < KERNEL_COUNT; g++) {
        glyph_rows rows;
        dataset_rows(&set.data, chosen, g, &rows);
        add_batch(
            &writer, "glyph", g, &batch,
            outline_batch_add(&batch, 0, &rows, &(commission){g, false, &set.styles[chosen]}));
    }
    save_examples(&writer, words[2]);
    training_set_release(&set);
    fontogen_model_destroy(model);
}
