/* A style: what a whole face has in common. It has measurements, a shape latent (principal
 * components of a few glyphs' thumbnails) and traits (see traits.h). Any part may be unknown. */
#pragma once

#include "base/random.h"
#include "base/tensor_file.h"
#include "font/measure.h"

#define LATENT_CHARACTERS U"AEGKMQRSaegknrty1247"

enum {
    LATENT_GLYPHS = 20,
    PORTRAIT_SIZE = LATENT_GLYPHS * THUMBNAIL_SIZE,
    LATENT_SIZE = 32,
    TRAIT_COUNT = 40,
    STYLE_SIZE = MEASURE_COUNT + LATENT_SIZE + TRAIT_COUNT,
};

/* Unknown values are NaN. */
typedef struct {
    float measures[MEASURE_COUNT];
    float latent[LATENT_SIZE]; /* of unit variance over the training faces */
    float traits[TRAIT_COUNT]; /* 0 or 1 */
} style;

/* What styles are expressed against. A model keeps the basis of the data that first trained it. */
typedef struct {
    float measure_mean[MEASURE_COUNT], measure_spread[MEASURE_COUNT]; /* of eased measures */
    float latent_spread[LATENT_SIZE];
    float portrait_mean[PORTRAIT_SIZE];
    float components[LATENT_SIZE][PORTRAIT_SIZE]; /* orthonormal */
} style_basis;

/* The thumbnails of the LATENT_CHARACTERS; NaN for those that the face lacks. */
void face_portrait(const face *source, float portrait[PORTRAIT_SIZE]);
/* The latent that best explains the thumbnails that are there. */
void style_project(const style_basis *basis, const float portrait[PORTRAIT_SIZE],
                   float latent[LATENT_SIZE]);

/* Measures and projects a face. Its traits are left as they are. */
void style_of_face(const style_basis *basis, const face *source, style *found);

/* A measurement on the scale where equal steps look equal: mostly a logarithm. */
float measure_eased(measure which, float value);
float measure_from_eased(measure which, float eased);

/* To and from STYLE_SIZE numbers of about unit variance. NaN stays NaN. */
void style_to_vector(const style_basis *basis, const style *source, float vector[STYLE_SIZE]);
void style_from_vector(const style_basis *basis, const float vector[STYLE_SIZE], style *result);

void style_basis_write(const style_basis *basis, tensor_writer *writer);
bool style_basis_read(style_basis *basis, const tensor_file *file, fontogen_error *error);
