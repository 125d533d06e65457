#include "make/likeness.h"

#include "draw/demands.h"
#include "font/proportions.h"
#include "formats/font_reader.h"
#include "model/traits.h"

#include <stdlib.h>

static const float LEAST_SERIF = 14;
static const float LATENT_NOISE = 0.25f; /* so that each seed is a relative, and none a copy */
static const float CELL_WIDTH = 165, CELL_SPACING = 40; /* of a usual monospaced H */

/* The caller frees it. */
static face *face_of_font(const fontogen_font *font, fontogen_error *error) {
    font_reader reader;
    const char *name = buffer_text(font->source.size ? &font->source : &font->name);
    if (!font_open_reader(font, &reader, error))
        return NULL;
    face *read = malloc(sizeof *read);
    fontogen_error cause;
    bool ok = read ? font_reader_face(&reader, read, &cause) ||
                         fail(error, cause.status, "cannot use %s: %s", name, cause.message)
                   : fail_memory(error);
    font_reader_close(&reader);
    if (ok)
        return read;
    free(read);
    return NULL;
}

bool has_serifs(const style *look) {
    bool unknown = isnan(look->traits[trait_named("serif")]);
    return unknown ? look->measures[MEASURE_SERIF] > LEAST_SERIF : has_trait(look, "serif");
}

/* The mean of what the fonts show; `look` keeps what neither does. */
static bool blend_fonts(const style_basis *basis, const fontogen_font *const fonts[2], style *look,
                        fontogen_error *error) {
    float vectors[3][STYLE_SIZE], *blend = vectors[2];
    style_to_vector(basis, look, blend);
    for (int f = 0; f < 2; f++) {
        if (f == 1 && !(fonts[0] && fonts[1])) {
            memcpy(vectors[1], vectors[0], sizeof vectors[0]);
            break;
        }
        face *read = face_of_font(fonts[f] ? fonts[f] : fonts[1], error);
        if (!read)
            return false;
        style found = *look;
        style_of_face(basis, read, &found);
        style_to_vector(basis, &found, vectors[f]);
        free(read);
    }
    for (int i = 0; i < MEASURE_COUNT + LATENT_SIZE; i++) {
        float a = vectors[0][i], b = vectors[1][i];
        blend[i] = isnan(a) ? isnan(b) ? blend[i] : b : isnan(b) ? a : (a + b) / 2;
    }
    style_from_vector(basis, blend, look);
    return true;
}

/* Where the words ask for serifs and the fonts have none, or the reverse, the words win. */
static void reconcile_serifs(const demands *wanted, const style *imagined, style *look) {
    bool serifed = look->measures[MEASURE_SERIF] > LEAST_SERIF;
    if (!has_trait(&wanted->least, serifed ? "sans" : "serif") || has_serifs(imagined) == serifed)
        return;
    float growth = imagined->measures[MEASURE_SERIF] - look->measures[MEASURE_SERIF];
    look->measures[MEASURE_SERIF] += growth;
    look->measures[MEASURE_H_WIDTH] += growth;
    look->measures[MEASURE_N_WIDTH] += 0.8f * growth;
    look->measures[MEASURE_SPACING] = imagined->measures[MEASURE_SPACING];
    look->measures[MEASURE_NODES] = imagined->measures[MEASURE_NODES];
    for (int k = 0; k < LATENT_SIZE; k++)
        look->latent[k] += 0.7f * (imagined->latent[k] - look->latent[k]);
}

static void fit_to_cell(float *measures) {
    float squeeze = lesser(CELL_WIDTH / measures[MEASURE_H_WIDTH], 1);
    measures[MEASURE_H_WIDTH] *= squeeze;
    measures[MEASURE_SERIF] *= squeeze;
    measures[MEASURE_O_WIDTH] =
        lesser(measures[MEASURE_O_WIDTH], 1.06f * measures[MEASURE_H_WIDTH]);
    measures[MEASURE_N_WIDTH] = 0.95f * measures[MEASURE_H_WIDTH];
    measures[MEASURE_SPACING] = lesser(measures[MEASURE_SPACING], CELL_SPACING);
}

bool take_likeness(const fontogen_model *model, const fontogen_font *const fonts[2],
                   const char *words, uint64_t seed, style *look, fontogen_error *error) {
    if (!fonts[0] && !fonts[1])
        return true;
    style imagined = *look;
    if (!blend_fonts(&model->basis, fonts, look, error))
        return false;
    random_stream random = {seed};
    for (int k = 0; k < LATENT_SIZE; k++)
        look->latent[k] += LATENT_NOISE * random_normal(&random);
    demands wanted = demands_read(words);
    reconcile_serifs(&wanted, &imagined, look);
    if (wanted.least.measures[MEASURE_MONOSPACED] > 0 && look->measures[MEASURE_MONOSPACED] < 0.5f)
        fit_to_cell(look->measures);
    /* A font does not show its traits. Unless the words name one, the model is left to guess. */
    bool named = false;
    for (int t = 0; t < TRAIT_COUNT; t++)
        named |= wanted.least.traits[t] > 0;
    int kind = trait_named(look->measures[MEASURE_SERIF] > LEAST_SERIF ? "serif" : "sans");
    for (int t = 0; t < TRAIT_COUNT && !named; t++)
        look->traits[t] = t == kind ? 1 : 0;
    demands_enforce(&wanted, look);
    for (int t = 0; t < TRAIT_COUNT && !named; t++)
        look->traits[t] = NAN;
    return true;
}
