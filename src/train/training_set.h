/* A dataset made ready to learn from: each face's style, and how often each face and glyph is
 * drawn. */
#pragma once

#include "model/style.h"
#include "train/dataset.h"

typedef struct {
    dataset data;
    style *styles;
    float *weights[2]; /* by split: SPLIT_TRAIN and SPLIT_VALIDATION. Test faces are in neither. */
    double *totals[2]; /* the running sums of the weights */
    bool has_validation;
    float glyph_weights[GLYPH_COUNT];
} training_set;

/* Leaves the latents unknown. */
bool training_set_open(training_set *set, const char *path, fontogen_error *error);
/* Puts the test faces in the place of the validation faces. */
bool training_set_validate_on_test(training_set *set, fontogen_error *error);
bool training_set_project(training_set *set, const style_basis *basis, fontogen_error *error);
void training_set_release(training_set *set);

/* A face of the split, by its weight; -1 if the split is empty. */
int training_set_pick(const training_set *set, split side, random_stream *random);
/* The same, at a share of the way through the split's weight, from 0 to under 1. */
int training_set_face_at(const training_set *set, split side, double share);
/* The weights of the glyphs that a face has. */
void training_set_glyphs(const training_set *set, int face_index, float weights[GLYPH_COUNT]);
