/* Measuring a model on fonts that it was not trained on. */
#pragma once

#include "base.h"

enum { FONTOGEN_MAX_FIGURES = 24, FONTOGEN_MAX_EVALUATED = 200 };

typedef struct {
    bool test;         /* use the test split, which is for final figures, in place of validation */
    int fonts;         /* how many to make, each described as one held-out family is */
    uint64_t seed;     /* of those fonts */
    const char *sheet; /* a PNG to draw them in, or NULL */
    int threads;
    fontogen_progress progress;
    void *user;
} fontogen_evaluate_options;

fontogen_evaluate_options fontogen_default_evaluate_options(void);

typedef struct {
    const char *name, *meaning; /* static text */
    double value;
    double baseline; /* the same for the designers' fonts, or as `meaning` says; else NaN */
} fontogen_figure;

typedef struct {
    int count;
    fontogen_figure figures[FONTOGEN_MAX_FIGURES];
} fontogen_evaluation;

/* NULL options are the defaults. */
bool fontogen_evaluate(const fontogen_model *model, const char *dataset_path,
                       const fontogen_evaluate_options *options, fontogen_evaluation *result,
                       fontogen_error *error);
