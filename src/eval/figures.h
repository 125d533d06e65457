/* The parts of an evaluation. Each adds its figures for the set's validation faces. */
#pragma once

#include "model/model.h"
#include "train/training_set.h"

#include <assert.h>

static inline void add_figure(fontogen_evaluation *result, const char *name, double value,
                              double baseline, const char *meaning) {
    assert(result->count < FONTOGEN_MAX_FIGURES);
    result->figures[result->count++] = (fontogen_figure){name, meaning, value, baseline};
}

bool evaluate_loss(const fontogen_model *model, const training_set *set,
                   fontogen_evaluation *result, fontogen_error *error);
void evaluate_codec(const training_set *set, fontogen_evaluation *result);
bool evaluate_prompts(const fontogen_model *model, const training_set *set,
                      const fontogen_evaluate_options *options, fontogen_evaluation *result,
                      fontogen_error *error);
bool evaluate_completion(const fontogen_model *model, const training_set *set,
                         const fontogen_evaluate_options *options, fontogen_evaluation *result,
                         fontogen_error *error);
