#include "make/italic.h"

#include "make/likeness.h"
#include "model/traits.h"

#include <stdlib.h>

static const char32_t SHARED_ANCHORS[] = U"HRC,";
/* A cursive's small letters beside their roman's. */
static const float CURSIVE_SLANT = 0.23f, CURSIVE_WIDTH = 0.92f, CURSIVE_STEM = 0.95f;

static bool has_cursive(const design *chosen) {
    return has_serifs(&chosen->look) && !is_handwritten(&chosen->look) &&
           !chosen->effects[PIXELS] && !chosen->effects[TEXTURA] && !chosen->effects[CAPITALS];
}

/* The latent pictures the other posture's letters, so the model is not shown it. */
static style companion_style(const style *look) {
    style other = *look;
    bool cursive = look->measures[MEASURE_SLANT] <= 0;
    other.measures[MEASURE_SLANT] = cursive ? CURSIVE_SLANT : 0;
    if (!look->measures[MEASURE_MONOSPACED])
        other.measures[MEASURE_N_WIDTH] *= cursive ? CURSIVE_WIDTH : 1 / CURSIVE_WIDTH;
    other.measures[MEASURE_SMALL_STEM] *= cursive ? CURSIVE_STEM : 1 / CURSIVE_STEM;
    for (int k = 0; k < LATENT_SIZE; k++)
        other.latent[k] = NAN;
    return other;
}

/* The first drawing has taken the progress to its end. The caller can still cancel. */
static bool report_done(double done, void *user) {
    const fontogen_options *options = user;
    (void)done;
    return !options->progress || options->progress(1, options->user);
}

bool draw_companion(const fontogen_model *model, const design *chosen, const cut *drawn,
                    cut *companion, fontogen_error *error) {
    *companion = *drawn;
    if (!has_cursive(chosen))
        return true;
    companion->look = companion_style(&drawn->look);
    companion->look.measures[MEASURE_X_HEIGHT] = drawn->plan.x_height;
    companion->look.measures[MEASURE_DESCENDER] = drawn->plan.descender;
    face_order order = {companion->look, .seed = random_key(chosen->seed, GLYPH_COUNT),
                        .given = &drawn->glyphs};
    for (const char32_t *c = SHARED_ANCHORS; *c; c++)
        order.given_glyphs[order.given_count++] = glyph_of(*c);
    for (int g = 0; g < GLYPH_COUNT; g++)
        order.wanted[g] = is_lowercase(g) && is_drawn(&drawn->glyphs.glyphs[g]);
    fontogen_options callers = chosen->options, options = callers;
    options.progress = report_done;
    options.user = &callers;
    face *small = malloc(sizeof *small);
    bool ok = small ? draw_face(model, &order, &options, small, &companion->plan, error)
                    : fail_memory(error);
    reshaping by = SAME_SHAPE;
    by.x_height = drawn->plan.x_height / companion->plan.x_height;
    for (int g = 0; ok && g < GLYPH_COUNT; g++)
        if (order.wanted[g]) {
            companion->glyphs.glyphs[g] = small->glyphs[g];
            ok = reshape_glyph(&companion->plan, by, &companion->glyphs.glyphs[g], g) ||
                 fail_memory(error);
        }
    companion->plan.x_height = drawn->plan.x_height;
    free(small);
    return ok;
}
