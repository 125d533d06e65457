/* Texts in order, each with a direction that stands for its meaning. Texts that mean much the same
 * point much the same way. */
#pragma once

#include "base/tensor_file.h"

enum { WIDEST_MEANING = 1024 };

/* All zeros is an empty lexicon. */
typedef struct {
    int count, width;
    buffer texts;    /* each ended by a NUL */
    buffer starts;   /* uint32_t[count], into the texts */
    buffer meanings; /* int8_t[count][width] */
} lexicon;

/* Texts must come in strcmp's order. The meaning's largest value becomes `steps`, at most 127. */
void lexicon_add(lexicon *words, const char *text, const float *meaning, int steps);
bool lexicon_failed(const lexicon *words);
void lexicon_release(lexicon *words);

static inline const char *lexicon_text(const lexicon *words, int index) {
    return (const char *)words->texts.data + ((const uint32_t *)words->starts.data)[index];
}

/* The index of the first text that is not before this one. */
int lexicon_place(const lexicon *words, const char *text);
/* The text's index, or -1. */
int lexicon_find(const lexicon *words, const char *text);

/* At unit length. */
void lexicon_meaning(const lexicon *words, int index, float *meaning);
/* The cosine between two meanings. */
float lexicon_likeness(const lexicon *words, int index, int other);

/* As the tensors NAME.texts and NAME.meanings, which an empty lexicon does without. */
void lexicon_write(const lexicon *words, const char *name, tensor_writer *writer);
bool lexicon_read(lexicon *words, const char *name, const tensor_file *file, fontogen_error *error);
