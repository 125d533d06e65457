#include "train/basis.h"

#include "base/vectors.h"

#include <stdlib.h>

enum { MOST_PORTRAITS = 2000 };          /* ample for 32 components */
static const float LEAST_SPREAD = 0.05f; /* for a few fonts that agree on something */

typedef float portrait[PORTRAIT_SIZE];

static void fit_measures(style_basis *basis, const style *styles, const float *weights, int count) {
    for (int m = 0; m < MEASURE_COUNT; m++) {
        double total = 1e-9, sum = 0, squares = 0;
        for (int i = 0; i < count; i++) {
            double value = measure_eased(m, styles[i].measures[m]);
            if (!isnan(value)) {
                total += weights[i];
                sum += weights[i] * value;
                squares += weights[i] * value * value;
            }
        }
        double mean = sum / total;
        basis->measure_mean[m] = (float)mean;
        basis->measure_spread[m] =
            greater((float)sqrt(fabs(squares / total - mean * mean)), LEAST_SPREAD);
    }
}

/* Subtracts the mean, which also stands in for missing thumbnails. */
static void centre(portrait *portraits, int count, portrait mean) {
    portrait present = {0};
    memset(mean, 0, sizeof present);
    for (int p = 0; p < count; p++)
        for (int i = 0; i < PORTRAIT_SIZE; i++)
            if (!isnan(portraits[p][i]))
                mean[i] += (portraits[p][i] - mean[i]) / ++present[i];
    for (int p = 0; p < count; p++)
        for (int i = 0; i < PORTRAIT_SIZE; i++)
            portraits[p][i] = isnan(portraits[p][i]) ? 0 : portraits[p][i] - mean[i];
}

static bool find_components(style_basis *basis, portrait *portraits, int count) {
    float variances[LATENT_SIZE];
    if (!principal_components(
            &(component_task){(float *)portraits, count, PORTRAIT_SIZE, LATENT_SIZE},
            (float *)basis->components, variances))
        return false;
    for (int k = 0; k < LATENT_SIZE; k++) {
        basis->latent_spread[k] = greater(sqrtf(variances[k]), LEAST_SPREAD);
        for (int i = 0; i < PORTRAIT_SIZE; i++) /* as a model file will hold it */
            basis->components[k][i] = from_bfloat(to_bfloat(basis->components[k][i]));
    }
    return true;
}

bool basis_fit(style_basis *basis, const dataset *data, const style *styles, const float *weights,
               fontogen_error *error) {
    int faces = dataset_face_count(data), count = min_int(4 * faces, MOST_PORTRAITS);
    fit_measures(basis, styles, weights, faces);
    portrait *portraits = malloc(count * sizeof *portraits);
    face *decoded = malloc(sizeof *decoded);
    bool ok = portraits && decoded;
    random_stream random = {0};
    for (int p = 0; ok && p < count; p++) {
        dataset_decode(data, random_choice(&random, weights, faces), LATENT_CHARACTERS, decoded);
        face_portrait(decoded, portraits[p]);
    }
    if (ok) {
        centre(portraits, count, basis->portrait_mean);
        ok = find_components(basis, portraits, count);
    }
    free(portraits);
    free(decoded);
    return ok || fail_memory(error);
}
