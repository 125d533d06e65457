#include "model/norms.h"

#include "base/least_squares.h"
#include "model/style.h"
#include "outline/polygon.h"

#include <stdlib.h>

static const char MEAN[] = "norms.mean", COVARIANCE[] = "norms.covariance";
static const float OUTLIER = 5; /* in standard deviations */

void glyph_sizes(const glyph *source, float sizes[SIZE_KINDS]) {
    polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    bool drawn = is_drawn(source);
    sizes[SIZE_WIDTH] = drawn ? logf(greater(box_size(bounds).x, 1)) : NAN;
    sizes[SIZE_INK] = drawn ? logf(greater(fabsf(polygon_area(&flat)), 1)) : NAN;
    sizes[SIZE_BOTTOM] = drawn ? bounds.low.y / CAP_HEIGHT : NAN;
    sizes[SIZE_TOP] = drawn ? bounds.high.y / CAP_HEIGHT : NAN;
}

census census_of(const face *source, const float measures[MEASURE_COUNT]) {
    census taken;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        glyph_sizes(&source->glyphs[g], taken.glyphs[g]);
    for (measure m = 0; m < MEASURE_COUNT; m++)
        taken.measures[m] = measure_eased(m, measures[m]);
    return taken;
}

static double inner(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static float within_reason(const norms *all, int which, float deviation) {
    float most = OUTLIER * sqrtf(greater(all->covariance[which][which], 0));
    return clamp(deviation, -most, most);
}

bool norms_forecast(const norms *all, const census *seen, forecast *result) {
    int known[CENSUS_SIZE];
    size_t count = 0;
    for (int i = 0; i < CENSUS_SIZE; i++)
        if (isfinite(seen->all[i]))
            known[count++] = i;
    /* Rows: the known values' covariance, every value's with them, and their deviations. */
    size_t rows = count + CENSUS_SIZE + 1;
    double *system = calloc(rows * count + 1, sizeof *system);
    if (!system)
        return false;
    double *deviations = system + (rows - 1) * count;
    for (size_t k = 0; k < count; k++) {
        const float *with = all->covariance[known[k]];

        for (size_t r = 0; r < count + CENSUS_SIZE; r++)
            system[r * count + k] = with[r < count ? (size_t)known[r] : r - count];
        deviations[k] = within_reason(all, known[k], seen->all[known[k]] - all->mean[known[k]]);
    }
    cholesky(system, count, rows);
    for (int i = 0; i < CENSUS_SIZE; i++) {
        const double *row = system + (count + i) * count;
        result->likeliest.all[i] =
            all->mean[i] + within_reason(all, i, (float)inner(row, deviations, count));
        result->spread.all[i] =
            sqrtf(greater(all->covariance[i][i] - (float)inner(row, row, count), 0));
    }
    free(system);
    return true;
}

/* By Cauchy's distribution, since designers do give a letter an unusual form. */
float forecast_surprise(const forecast *expected, const glyph *drawn, int glyph_index) {
    const float least_spread = 0.01f;
    float sizes[SIZE_KINDS], sum = 0;
    glyph_sizes(drawn, sizes);
    for (size_kind k = 0; k < SIZE_KINDS; k++) {
        float off = (sizes[k] - expected->likeliest.glyphs[glyph_index][k]) /
                    (expected->spread.glyphs[glyph_index][k] + least_spread);
        sum += log1pf(off * off);
    }
    return sum;
}

void norms_write(const norms *all, tensor_writer *writer) {
    if (!all->known)
        return;
    tensor_writer_add(writer, MEAN, TENSOR_F32, 1, CENSUS_SIZE, all->mean);
    tensor_writer_add(writer, COVARIANCE, TENSOR_F32, CENSUS_SIZE, CENSUS_SIZE, all->covariance);
}

bool norms_read(norms *all, const tensor_file *file, fontogen_error *error) {
    all->known = tensor_file_rows(file, COVARIANCE) > 0;
    return !all->known ||
           (tensor_file_copy_within(file, MEAN, 1, CENSUS_SIZE, LARGEST_MEASURE, all->mean,
                                    error) &&
            tensor_file_copy_within(file, COVARIANCE, CENSUS_SIZE, CENSUS_SIZE, LARGEST_MEASURE,
                                    (float *)all->covariance, error));
}
