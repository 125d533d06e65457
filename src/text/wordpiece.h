/* BERT's tokeniser: text is split at spaces and punctuation, and each word into the longest pieces
 * that the vocabulary holds. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <jansson.h>

typedef struct {
    json_t *tokens; /* each piece's number, in the order of the file */
    int count;
    bool folds_case; /* and strips accents */
    int32_t opening, closing, unknown;
} wordpiece;

/* From a vocab.txt. */
bool wordpiece_read(wordpiece *pieces, const char *path, bool folds_case, fontogen_error *error);
void wordpiece_release(wordpiece *pieces);

/* Appends the int32 tokens of UTF-8 text between [CLS] and [SEP]: `most` in all, at most. */
void wordpiece_encode(const wordpiece *pieces, const char *text, int most, buffer *tokens);
