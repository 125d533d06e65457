#include "text/lexicon.h"

#include "base/vectors.h"

#include <stdio.h>

enum { NAME_SIZE = 64 };

static const int8_t *steps_of(const lexicon *words, int index) {
    return (const int8_t *)words->meanings.data + (size_t)index * words->width;
}

void lexicon_add(lexicon *words, const char *text, const float *meaning, int steps) {
    buffer_append(&words->starts, &(uint32_t){(uint32_t)words->texts.size}, sizeof(uint32_t));
    buffer_append(&words->texts, text, strlen(text) + 1);
    int8_t *rounded = buffer_extend(&words->meanings, words->width);
    if (!lexicon_failed(words)) {
        round_to_steps(rounded, meaning, steps, words->width);
        words->count++;
    }
}

bool lexicon_failed(const lexicon *words) {
    return words->texts.failed || words->starts.failed || words->meanings.failed;
}

void lexicon_release(lexicon *words) {
    buffer_release(&words->texts);
    buffer_release(&words->starts);
    buffer_release(&words->meanings);
    *words = (lexicon){0};
}

int lexicon_place(const lexicon *words, const char *text) {
    int low = 0, high = words->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(lexicon_text(words, middle), text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int lexicon_find(const lexicon *words, const char *text) {
    int place = lexicon_place(words, text);
    return place < words->count && strcmp(lexicon_text(words, place), text) == 0 ? place : -1;
}

void lexicon_meaning(const lexicon *words, int index, float *meaning) {
    for (int i = 0; i < words->width; i++)
        meaning[i] = steps_of(words, index)[i];
    scale_to_length(meaning, 1, words->width);
}

VECTORISED float lexicon_likeness(const lexicon *words, int index, int other) {
    const int8_t *a = steps_of(words, index), *b = steps_of(words, other);
    int ab = 0, aa = 0, bb = 0;
#pragma omp simd reduction(+ : ab, aa, bb)
    for (int i = 0; i < words->width; i++) {
        ab += a[i] * b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
    }
    return ab ? (float)ab / sqrtf((float)aa * (float)bb) : 0;
}

typedef struct {
    char texts[NAME_SIZE], meanings[NAME_SIZE];
} tensor_names;

static tensor_names name_tensors(const char *name) {
    tensor_names names;
    snprintf(names.texts, NAME_SIZE, "%s.texts", name);
    snprintf(names.meanings, NAME_SIZE, "%s.meanings", name);
    return names;
}

void lexicon_write(const lexicon *words, const char *name, tensor_writer *writer) {
    tensor_names names = name_tensors(name);
    if (!words->count)
        return;
    tensor_writer_add(writer, names.texts, TENSOR_U8, words->texts.size, 1, words->texts.data);
    tensor_writer_add(writer, names.meanings, TENSOR_I8, words->count, words->width,
                      words->meanings.data);
}

bool lexicon_read(lexicon *words, const char *name, const tensor_file *file,
                  fontogen_error *error) {
    tensor_names names = name_tensors(name);
    size_t size = tensor_file_rows(file, names.texts),
           count = tensor_file_rows(file, names.meanings),
           width = tensor_file_columns(file, names.meanings);
    if (!size && !count)
        return true;
    const char *texts = tensor_file_find(file, names.texts, TENSOR_U8, size, 1, NULL);
    const void *meanings = tensor_file_find(file, names.meanings, TENSOR_I8, count, width, NULL);
    if (!texts || !meanings || !size || size > INT32_MAX || texts[size - 1] ||
        width > WIDEST_MEANING)
        return tensor_file_fail(file, name, error);
    buffer_append(&words->texts, texts, size);
    buffer_append(&words->meanings, meanings, count * width);
    for (uint32_t at = 0; at < size; at += (uint32_t)strlen(texts + at) + 1)
        buffer_append(&words->starts, &at, sizeof at);
    if (lexicon_failed(words))
        return fail_memory(error);
    if (words->starts.size != count * sizeof(uint32_t))
        return tensor_file_fail(file, name, error);
    words->count = (int)count;
    words->width = (int)width;
    return true;
}
