/* The prior: a flow model that carries noise to a style, steered by the words of a prompt. */
#pragma once

#include "model/model.h"

enum { PRIOR_SIZE = 96 }; /* a style vector, then features of the flow's time */

/* A fine-tuned model has this word, and reads it into every prompt. It stands for the new fonts. */
#define HOUSE_WORD "*"
/* This one joins it where there is no other, since the lack of a word is hard to learn from a sum.
 */
#define HOUSE_ALONE_WORD "**"

/* As a record, it also has the house word before the name of each trait of those fonts. */
bool house_has_trait(const json_t *vocabulary, const char *trait_name);

perceptron_shape prior_shape(int words);

/* Rows of the word table, padded with -1. */
typedef struct {
    int32_t rows[BAG_SIZE];
} word_bag;

word_bag bag_empty(void);
/* False if the bag is full. A row counts once. */
bool bag_add(word_bag *bag, int32_t row_index);
/* The words of normalised text that the vocabulary has. */
word_bag bag_of_words(const json_t *vocabulary, const char *words);

/* Completes an input whose first STYLE_SIZE values are the point reached at `time`, from 0 to 1. */
void prior_set_time(float input[PRIOR_SIZE], float time);

/* Each sample moves by a weighted sum of the ways in which several bags would take it. */
typedef struct {
    int samples, voices;  /* samples is a multiple of OPS_ALIGNMENT */
    const word_bag *bags; /* [voices][samples] */
    const float *shares;  /* [voices], adding up to 1 */
    float noise;          /* the starting points' spread */
    uint64_t key;
    const float *low, *high; /* [STYLE_SIZE]: a box that the samples must end in; NULL for none, NaN
                                for an open side */
} flow;

typedef struct {
    float vector[STYLE_SIZE];
    float strain; /* how far the box pushed it on its way */
} flow_sample;

/* The model must be placed. False if memory ran out. */
bool prior_sample(const fontogen_model *model, const flow *asked, flow_sample *samples);
