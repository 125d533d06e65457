#include "model/norms.h"

#include "base/least_squares.h"
#include "model/style.h"

#include <stdlib.h>

static const char MEAN[] = "norms.mean", COVARIANCE[] = "norms.covariance";
static const float OUTLIER = 5; /* in standard deviations */

static void polygon_sizes(const polygon *flat, float sizes[SIZE_KINDS]) {
    box bounds = polygon_bounds(flat);
    sizes[SIZE_WIDTH] = logf(greater(box_size(bounds).x, 1));
    sizes[SIZE_INK] = logf(greater(fabsf(polygon_area(flat)), 1));
    sizes[SIZE_BOTTOM] = bounds.low.y / CAP_HEIGHT;
    sizes[SIZE_TOP] = bounds.high.y / CAP_HEIGHT;
}

void glyph_sizes(const glyph *source, float sizes[SIZE_KINDS]) {
    for (size_kind k = 0; k < SIZE_KINDS; k++)
        sizes[k] = NAN;
    if (!is_drawn(source))
        return;
    polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_MEASURING);
    polygon_sizes(&flat, sizes);
}

census census_of(const face *source, const float measures[MEASURE_COUNT]) {
    census taken;
    for (int g = 0; g < ALPHANUMERIC_COUNT; g++)
        glyph_sizes(&source->glyphs[g], taken.glyphs[g]);
    for (measure m = 0; m < MEASURE_COUNT; m++)
        taken.measures[m] = measure_eased(m, measures[m]);
    return taken;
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
            all->mean[i] + within_reason(all, i, (float)dot_doubles(row, deviations, count));
        result->spread.all[i] =
            sqrtf(greater(all->covariance[i][i] - (float)dot_doubles(row, row, count), 0));
    }
    free(system);
    return true;
}

/* By Cauchy's distribution, since designers do give a letter an unusual form. */
float forecast_surprise(const forecast *expected, const polygon *drawn, int glyph_index) {
    const float least_spread = 0.01f;
    float sizes[SIZE_KINDS], sum = 0;
    polygon_sizes(drawn, sizes);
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
