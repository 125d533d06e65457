#include "train/warp.h"

#include "outline/offset.h"

static const float CHANCE = 0.55f; /* of each kind of change */

static const float LATENT_NOISE = 0.3f;
/* How often a part of the style is hidden, as it is when completing a user's glyphs. */
static const float HIDE_ALL = 0.06f, HIDE_LATENT = 0.15f, HIDE_TRAITS = 0.15f, HIDE_MEASURE = 0.03f;

static float maybe(random_stream *random, float low, float high) {
    float amount = random_between(random, low, high);
    return random_uniform(random) < CHANCE ? amount : 0;
}

warp warp_choose(const float measures[MEASURE_COUNT], random_stream *random) {
    warp chosen = {.stretch = expf(maybe(random, -0.16f, 0.16f))};
    /* Serifs and joins are thinner than the hairline, and heavy faces have little room to grow. */
    float gain = maybe(random, -0.1f, 0.1f), contrast = maybe(random, -0.06f, 0.06f);
    float hairline = measures[MEASURE_HAIRLINE], stem = measures[MEASURE_STEM];
    if (!isnan(hairline + stem)) {
        float thinnest = lesser(hairline, stem);
        chosen.embolden.y = clamp(gain * thinnest, -2, 1.5f);
        chosen.embolden.x =
            clamp(gain * thinnest + contrast * lesser(stem, 2 * hairline), -3, 2.5f);
    }
    float x_height = measures[MEASURE_X_HEIGHT];
    if (x_height > CAP_HEIGHT * 0.4f && x_height < CAP_HEIGHT * 0.85f) {
        chosen.x_height = x_height;
        chosen.lift = x_height * maybe(random, -0.07f, 0.07f);
    }
    return chosen;
}

/* The lift grows from the baseline to just over the x-height, and fades by the ascenders. */
static void lift_lowercase(const warp *by, outline *shape) {
    const float overshoot = 6;
    float top = by->x_height + overshoot;
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < shape->node_count; i++) {
        float y = shape->nodes[i].at.y;
        moves[i].y =
            by->lift *
            clamp(y < top ? y / by->x_height : (CAP_HEIGHT - y) / (CAP_HEIGHT - top), 0, 1);
    }
    outline_move_nodes(shape, moves);
}

void warp_glyph(const warp *by, glyph *warped, int glyph_index) {
    if (by->lift && is_lowercase(glyph_index))
        lift_lowercase(by, &warped->shape);
    if (by->embolden.x || by->embolden.y)
        outline_embolden(&warped->shape, by->embolden);
    float restore =
        CAP_HEIGHT / (CAP_HEIGHT + 2 * by->embolden.y); /* the baseline and cap height */
    outline_transform(
        &warped->shape,
        &(transform){
            by->stretch, 0, restore, {by->embolden.x * by->stretch, by->embolden.y * restore}});
    warped->advance = (warped->advance + 2 * by->embolden.x) * by->stretch;
}

void style_blur(style *seen, random_stream *random) {
    bool all = random_uniform(random) < HIDE_ALL;
    bool latent = random_uniform(random) < HIDE_LATENT,
         traits = random_uniform(random) < HIDE_TRAITS;
    for (int m = 0; m < MEASURE_COUNT; m++)
        if (random_uniform(random) < (all ? 0.7f : HIDE_MEASURE))
            seen->measures[m] = NAN;
    for (int k = 0; k < LATENT_SIZE; k++)
        seen->latent[k] += all || latent ? NAN : LATENT_NOISE * random_normal(random);
    for (int t = 0; t < TRAIT_COUNT && (all || traits); t++)
        seen->traits[t] = NAN;
}
