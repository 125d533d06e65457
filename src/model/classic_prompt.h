/* The classic recipe's prompts: the states of a pretrained BERT for a text's first tokens. */
#pragma once

#include "base/numbers.h"
#include "base/tensor_file.h"
#include "text/bert.h"

enum { PROMPT_ROWS = SPARSE_BLOCK }; /* so that the prompt is attention's global block */

/* Tells one BERT model from another: a classic model understands only the one that it learned from.
 */
typedef struct {
    int vocabulary_size, width, checksum;
} bert_identity;

bert_identity bert_identify(const bert *encoder);
/* `what` names the owner of `found`, for the message. */
bool bert_identity_check(const bert_identity *expected, const bert_identity *found,
                         const char *what, fontogen_error *error);

/* The settings that classic models and datasets share: their glyphs, tokens and BERT. */
void classic_settings_write(const bert_identity *identity, tensor_writer *writer);
bool classic_settings_read(bert_identity *identity, const tensor_file *file, fontogen_error *error);

/* Fills in states[texts][PROMPT_ROWS][width]. Rows past a text's end are zero. */
bool prompts_encode(const bert *encoder, const json_t *texts, int threads, bfloat *states,
                    fontogen_error *error);
