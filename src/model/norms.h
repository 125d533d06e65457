/* Norms: how the sizes of a face's letters and figures go together, as one Gaussian over them and
 * the face's measurements. Given any few glyphs, it forecasts the sizes of the others. */
#pragma once

#include "base/tensor_file.h"
#include "font/measure.h"
#include "outline/polygon.h"

/* The width and the ink are logarithms, and the heights are in cap heights. */
typedef enum { SIZE_WIDTH, SIZE_INK, SIZE_BOTTOM, SIZE_TOP, SIZE_KINDS } size_kind;

enum { CENSUS_SIZE = ALPHANUMERIC_COUNT * SIZE_KINDS + MEASURE_COUNT };

/* Unknown values are NaN. */
typedef union {
    struct {
        float glyphs[ALPHANUMERIC_COUNT][SIZE_KINDS];
        float measures[MEASURE_COUNT]; /* eased */
    };
    float all[CENSUS_SIZE];
} census;

void glyph_sizes(const glyph *source, float sizes[SIZE_KINDS]);
census census_of(const face *source, const float measures[MEASURE_COUNT]);

typedef struct {
    bool known; /* false in a model that was trained without them, or on too few faces */
    float mean[CENSUS_SIZE], covariance[CENSUS_SIZE][CENSUS_SIZE];
} norms;

typedef struct {
    census likeliest, spread; /* the spread is a standard deviation */
} forecast;

/* The norms must be known. False without memory. */
bool norms_forecast(const norms *all, const census *seen, forecast *result);

/* How unlike the forecast a letter's or figure's sizes are: 0 or more, in nats. */
float forecast_surprise(const forecast *expected, const polygon *drawn, int glyph_index);

void norms_write(const norms *all, tensor_writer *writer);
bool norms_read(norms *all, const tensor_file *file, fontogen_error *error);
