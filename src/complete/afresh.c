#include "complete/afresh.h"

#include "font/derive.h"
#include "font/kinship.h"

#include <stdlib.h>

/* A model that is sure of a glyph draws it the same again, so each attempt strays further from the
 * face's latent, until the glyph has visibly changed. */
enum { ATTEMPTS = 5 };
static const float STRAYING = 0.35f, WARMING = 0.06f;
static const float VISIBLE = 0.11f; /* in unlikeness */

/* What the two thumbnails lack of full correlation, and the share by which the widths differ. */
static float unlikeness(const glyph *a, const glyph *b) {
    if (!is_drawn(a) || !is_drawn(b))
        return is_drawn(a) ? VISIBLE : -1;
    float pictures[2][THUMBNAIL_SIZE];
    glyph_thumbnail(a, pictures[0]);
    glyph_thumbnail(b, pictures[1]);
    float ratio =
        box_size(outline_node_bounds(&a->shape)).x / box_size(outline_node_bounds(&b->shape)).x;
    return 1 - dot_product(pictures[0], pictures[1], THUMBNAIL_SIZE) + 0.5f * fabsf(logf(ratio));
}

/* The font's own anchors are the references, and its own letters give the latent, which then suits
 * any model. */
static void follow_face(const fontogen_model *model, const face *old, const bool asked[GLYPH_COUNT],
                        face_order *order) {
    order->given = old;
    for (const char32_t *c = ANCHORS; *c; c++)
        if (!asked[glyph_of(*c)] && is_drawn(face_glyph(old, *c)))
            order->given_glyphs[order->given_count++] = glyph_of(*c);
    bool whole = true;
    for (const char32_t *c = LATENT_CHARACTERS; *c; c++)
        whole &= is_drawn(face_glyph(old, *c));
    style seen = order->look;
    style_of_face(&model->basis, old, &seen);
    if (whole)
        memcpy(order->look.latent, seen.latent, sizeof seen.latent);
}

/* Keeps each glyph of the trial that is more unlike the old one than any before it, as they look
 * with their effects.  The second cut is scratch. */
static void keep_the_changed(const design *chosen, const face *old, cut trial[2],
                             float change[GLYPH_COUNT], face *kept) {
    trial[1] = trial[0];
    effects_apply(chosen->effects, &trial[1].plan, &trial[1].glyphs);
    for (int g = 0; g < GLYPH_COUNT; g++) {
        float found =
            change[g] < VISIBLE ? unlikeness(&trial[1].glyphs.glyphs[g], &old->glyphs[g]) : -1;
        if (found > change[g]) {
            kept->glyphs[g] = trial[0].glyphs.glyphs[g];
            change[g] = found;
        }
    }
}

static bool draw_until_changed(const fontogen_model *model, const design *chosen, face_order order,
                               const face *old, const bool asked[GLYPH_COUNT], cut *drawn,
                               fontogen_error *error) {
    cut *trial = malloc(2 * sizeof *trial);
    bool ok = trial || fail_memory(error), pending = true;
    fontogen_options options = chosen->options;
    float change[GLYPH_COUNT];
    for (int g = 0; g < GLYPH_COUNT; g++)
        change[g] = asked[g] ? -1 : VISIBLE;
    for (int attempt = 0; ok && pending && attempt < ATTEMPTS; attempt++) {
        trial->look = chosen->look;
        if (!(ok = draw_face(model, &order, &options, &trial->glyphs, &trial->plan, error)))
            break;
        if (attempt == 0)
            *drawn = *trial;
        keep_the_changed(chosen, old, trial, change, &drawn->glyphs);
        pending = false;
        for (int g = 0; g < GLYPH_COUNT; g++)
            pending |= order.wanted[g] = change[g] < VISIBLE;
        random_stream random = random_start(chosen->seed, attempt);
        order.seed = random_bits(&random);
        for (int k = 0; k < LATENT_SIZE; k++)
            order.look.latent[k] += STRAYING * sqrtf(1 + (float)attempt) * random_normal(&random);
        options.temperature += WARMING;
        options.progress = NULL;
    }
    free(trial);
    return ok;
}

bool draw_afresh(const fontogen_model *model, const design *chosen, const char *characters,
                 const face *old, const bool asked[GLYPH_COUNT], cut *drawn,
                 fontogen_error *error) {
    face_order order = design_order(chosen);
    bool plain = !changes_outlines(chosen->effects);
    if (!choose_glyphs(characters, chosen->effects, order.wanted, error))
        return false;
    bool changed[GLYPH_COUNT], sources[GLYPH_COUNT];
    memcpy(changed, asked, sizeof changed);
    derive_dependents(changed);
    derive_sources(changed, sources);
    for (int g = 0; g < GLYPH_COUNT; g++)
        order.wanted[g] =
            asked[g] || (order.wanted[g] && (!is_drawn(&old->glyphs[g]) || (!plain && sources[g])));
    if (plain)
        follow_face(model, old, asked, &order);
    return draw_until_changed(model, chosen, order, old, asked, drawn, error);
}
