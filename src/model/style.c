#include "model/style.h"

#include <stdlib.h>

/* A measure is eased as log(value + offset); NaN keeps it linear. */
static const float LOG_OFFSETS[MEASURE_COUNT] = {
    [MEASURE_STEM] = 2,        [MEASURE_HAIRLINE] = 2,        [MEASURE_SMALL_STEM] = 2,
    [MEASURE_X_HEIGHT] = NAN,  [MEASURE_H_WIDTH] = 0,         [MEASURE_O_WIDTH] = 0,
    [MEASURE_N_WIDTH] = 0,     [MEASURE_SERIF] = 16,          [MEASURE_SPACING] = NAN,
    [MEASURE_SPACE] = 16,      [MEASURE_SLANT] = NAN,         [MEASURE_ASCENDER] = NAN,
    [MEASURE_DESCENDER] = NAN, [MEASURE_FIGURE_HEIGHT] = NAN, [MEASURE_MONOSPACED] = NAN,
    [MEASURE_ROUNDNESS] = NAN, [MEASURE_NODES] = 0,           [MEASURE_PIECES] = 0};

static const float OUTLIER = 5;     /* in standard deviations */
static const float TRAIT_SCALE = 3; /* traits are rare, so a present one stands well out */
enum { IMPUTING_ROUNDS = 6, COMPONENT_COUNT = LATENT_SIZE * PORTRAIT_SIZE };

void face_portrait(const face *source, float portrait[PORTRAIT_SIZE]) {
    for (int g = 0; g < LATENT_GLYPHS; g++, portrait += THUMBNAIL_SIZE) {
        const glyph *pictured = face_glyph(source, LATENT_CHARACTERS[g]);
        if (is_drawn(pictured))
            glyph_thumbnail(pictured, portrait);
        else
            for (int i = 0; i < THUMBNAIL_SIZE; i++)
                portrait[i] = NAN;
    }
}

void style_project(const style_basis *basis, const float portrait[PORTRAIT_SIZE],
                   float latent[LATENT_SIZE]) {
    float guess[PORTRAIT_SIZE] = {0}, centred[PORTRAIT_SIZE];
    bool partial = true;
    /* Missing thumbnails are filled with what the latent so far implies, a few times over. */
    for (int round = 0; round < IMPUTING_ROUNDS && partial; round++) {
        partial = false;
        for (int i = 0; i < PORTRAIT_SIZE; i++) {
            partial |= isnan(portrait[i]);
            centred[i] = isnan(portrait[i]) ? guess[i] : portrait[i] - basis->portrait_mean[i];
            guess[i] = 0;
        }
        for (int k = 0; k < LATENT_SIZE; k++) {
            latent[k] = dot_product(basis->components[k], centred, PORTRAIT_SIZE);
            add_scaled(guess, basis->components[k], latent[k], PORTRAIT_SIZE);
        }
    }
    for (int k = 0; k < LATENT_SIZE; k++)
        latent[k] = clamp(latent[k] / basis->latent_spread[k], -OUTLIER, OUTLIER);
}

void style_of_face(const style_basis *basis, const face *source, style *found) {
    float portrait[PORTRAIT_SIZE];
    face_measure(source, found->measures);
    face_portrait(source, portrait);
    style_project(basis, portrait, found->latent);
}

float measure_eased(measure which, float value) {
    float offset = LOG_OFFSETS[which];
    return isnan(offset) || isnan(value) ? value : logf(greater(value + offset, 1));
}

float measure_from_eased(measure which, float eased) {
    return isnan(LOG_OFFSETS[which]) ? eased : expf(eased) - LOG_OFFSETS[which];
}

void style_to_vector(const style_basis *basis, const style *source, float vector[STYLE_SIZE]) {
    for (int m = 0; m < MEASURE_COUNT; m++) {
        float score = (measure_eased(m, source->measures[m]) - basis->measure_mean[m]) /
                      basis->measure_spread[m];
        vector[m] = isnan(score) ? NAN : clamp(score, -OUTLIER, OUTLIER);
    }
    memcpy(vector + MEASURE_COUNT, source->latent, sizeof source->latent);
    for (int t = 0; t < TRAIT_COUNT; t++)
        vector[MEASURE_COUNT + LATENT_SIZE + t] = TRAIT_SCALE * source->traits[t];
}

void style_from_vector(const style_basis *basis, const float vector[STYLE_SIZE], style *result) {
    for (int m = 0; m < MEASURE_COUNT; m++) {
        float score = isnan(vector[m]) ? NAN : clamp(vector[m], -OUTLIER, OUTLIER);
        float eased = score * basis->measure_spread[m] + basis->measure_mean[m];
        result->measures[m] = measure_from_eased(m, eased);
    }
    memcpy(result->latent, vector + MEASURE_COUNT, sizeof result->latent);
    for (int t = 0; t < TRAIT_COUNT; t++)
        result->traits[t] = vector[MEASURE_COUNT + LATENT_SIZE + t] / TRAIT_SCALE;
}

static const struct {
    const char *name;
    size_t offset, size;
} VECTORS[] = {
    {"basis.measure_mean", offsetof(style_basis, measure_mean), MEASURE_COUNT},
    {"basis.measure_spread", offsetof(style_basis, measure_spread), MEASURE_COUNT},
    {"basis.latent_spread", offsetof(style_basis, latent_spread), LATENT_SIZE},
    {"basis.portrait_mean", offsetof(style_basis, portrait_mean), PORTRAIT_SIZE},
};

void style_basis_write(const style_basis *basis, tensor_writer *writer) {
    for (int v = 0; v < COUNT_OF(VECTORS); v++)
        tensor_writer_add(writer, VECTORS[v].name, TENSOR_F32, 1, VECTORS[v].size,
                          (const char *)basis + VECTORS[v].offset);
    bfloat *stored = malloc(COMPONENT_COUNT * sizeof *stored);
    writer->data.failed |= !stored;
    if (!stored)
        return;
    for (int i = 0; i < COMPONENT_COUNT; i++)
        stored[i] = to_bfloat(basis->components[i / PORTRAIT_SIZE][i % PORTRAIT_SIZE]);
    tensor_writer_add(writer, "basis.components", TENSOR_BF16, LATENT_SIZE, PORTRAIT_SIZE, stored);
    free(stored);
}

bool style_basis_read(style_basis *basis, const tensor_file *file, fontogen_error *error) {
    for (int v = 0; v < COUNT_OF(VECTORS); v++)
        if (!tensor_file_copy_within(file, VECTORS[v].name, 1, VECTORS[v].size, LARGEST_MEASURE,
                                     (float *)((char *)basis + VECTORS[v].offset), error))
            return false;
    const char *stored =
        tensor_file_find(file, "basis.components", TENSOR_BF16, LATENT_SIZE, PORTRAIT_SIZE, error);
    for (int k = 0; stored && k < LATENT_SIZE; k++) {
        bfloat component[PORTRAIT_SIZE];
        memcpy(component, stored + k * sizeof component, sizeof component);
        for (int i = 0; i < PORTRAIT_SIZE; i++)
            basis->components[k][i] = from_bfloat(component[i]);
    }
    return stored != NULL;
}
