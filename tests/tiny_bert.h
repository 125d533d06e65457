/* A tiny BERT model, and what its reference implementation makes of some texts. */
#pragma once

#include "support.h"

#include "base/tensor_file.h"

#include <stdio.h>

enum { WIDTH = 16, MOST_TOKENS = 12, MINILM_WIDTH = 384 };

typedef struct {
    const char *name;
    int rows, columns;
} reference_tensor;

typedef struct {
    const char *text;
    int32_t tokens[2][MOST_TOKENS]; /* with case folded, and kept; padded with 0 */
    float second_state[WIDTH], vector[WIDTH], minilm_vector[WIDTH];
} reference_text;

#include "bert_reference.inc"

static float weight_at(int tensor_index, int i) {
    return (float)((i * i * 31 + i * 17 + tensor_index * 59) % 101 - 50) / 80;
}

/* Into the folder "bert". */
static void write_bert(const char *prefix) {
    shell("mkdir -p bert && echo '%s' | tr ' ' '\\n' > bert/vocab.txt", VOCABULARY);
    write_text("bert/config.json", CONFIG);
    tensor_writer writer = tensor_writer_start();
    for (int t = 0; t < COUNT_OF(TENSORS); t++) {
        float values[2 * WIDTH * WIDTH];
        for (int i = 0; i < COUNT_OF(values); i++)
            values[i] = weight_at(t, i);
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%s%s", prefix, TENSORS[t].name);
        tensor_writer_add(&writer, name, TENSOR_F32, TENSORS[t].rows, TENSORS[t].columns, values);
    }
    buffer bytes = {0};
    tensor_writer_finish(&writer, "bert", 1, &bytes);
    assert_true(file_write("bert/model.safetensors", &bytes, NULL));
    buffer_release(&bytes);
}
