/* What a dataset holds for the classic recipe: each face as tokens, and its prompts as BERT saw
 * them. */
#pragma once

#include "base/items.h"
#include "base/random.h"
#include "model/classic_net.h"

typedef enum { BY_CATEGORY, BY_KEYWORDS, BY_NAME, BY_NOTHING, PROMPT_KIND_COUNT } prompt_kind;

typedef struct {
    int count; /* of tokens */
    int prompts[PROMPT_KIND_COUNT];
    size_t first; /* in a set that was read */
} token_face;

/* All zeros for another recipe. */
typedef struct {
    buffer faces, tokens; /* of token_face, one for each of the dataset's faces, and of token */
    bert_identity bert;
    parameters *prompts; /* one tensor: [prompts * PROMPT_ROWS][bert.width] */
} token_set;

/* Adds another set's faces, before either has prompts. */
void token_set_append(token_set *set, const token_set *more);
/* Lays out the prompts' tensor, without values. False if memory ran out. */
bool token_set_define_prompts(token_set *set, int count);

/* A face under one of its prompts, in the article's mix of them. */
classic_example token_set_example(const token_set *set, int face_index, random_stream *random);

void token_set_write(const token_set *set, tensor_writer *writer);
bool token_set_read(token_set *set, int faces, const tensor_file *file, fontogen_error *error);
void token_set_release(token_set *set);
