#include "train/augment.h"

#include "outline/offset.h"

static const float CHANCE = 0.75f; /* of each kind of change */

static const float LATENT_NOISE = 0.3f;
/* How often a part of the style is hidden, as it is when completing a user's glyphs. */
static const float HIDE_ALL = 0.06f, HIDE_LATENT = 0.15f, HIDE_TRAITS = 0.15f, HIDE_MEASURE = 0.03f;

static float maybe(random_stream *random, float low, float high) {
    float amount = random_between(random, low, high);
    return random_uniform(random) < CHANCE ? amount : 0;
}

/* Serifs and joins are thinner than the hairline, so strokes may gain more than they may lose.
 * Heavy faces have little room to grow. */
static point choose_emboldening(float stem, float hairline, float stretch, random_stream *random) {
    float thinnest = lesser(hairline, stem), most = stem < 45 ? 3.5f : 1.5f;
    float gain = maybe(random, -0.11f, stem < 25 ? 0.2f : 0.14f) * thinnest;
    float contrast = maybe(random, -0.08f, 0.08f) * lesser(stem, 2 * hairline);
    float unstretch = thinnest * (1 / stretch - 1) / 2;
    return (point){clamp(gain + contrast + unstretch, greater(-0.22f * thinnest, -5), 1.5f * most),
                   clamp(gain, -3, most)};
}

warp warp_choose(const float measures[MEASURE_COUNT], random_stream *random) {
    warp chosen = {.stretch = expf(maybe(random, -0.22f, 0.22f))};
    float hairline = measures[MEASURE_HAIRLINE], stem = measures[MEASURE_STEM];
    if (!isnan(hairline + stem)) {
        chosen.embolden = choose_emboldening(stem, hairline, chosen.stretch, random);
        chosen.waist = maybe(random, -1, 1) * clamp(12 - 0.2f * hairline, 0, 8);
    }
    chosen.squaring = maybe(random, -0.05f, 0.1f);
    chosen.tracking = maybe(random, -0.12f, 0.12f) * lesser(measures[MEASURE_SPACING], 60);
    float x_height = measures[MEASURE_X_HEIGHT];
    if (x_height > CAP_HEIGHT * 0.35f && x_height < CAP_HEIGHT * 0.87f) {
        chosen.x_height = x_height;
        chosen.lift =
            lesser(x_height * maybe(random, -0.11f, 0.11f), 0.87f * CAP_HEIGHT - x_height);
        chosen.ascent = maybe(random, -5, 12);
        chosen.descent = maybe(random, -8, 12);
    }
    return chosen;
}

void rewrite_by_hand(glyph *rewritten, random_stream *random) {
    const float sway = 3.5f, wavelength = 380; /* gentle enough to leave thickness alone */
    outline *shape = &rewritten->shape;
    box bounds = outline_node_bounds(shape);
    float phase = random_between(random, 0, 2 * PI), across = sway * random_normal(random);
    float up = sway * random_normal(random) * box_size(bounds).y / CAP_HEIGHT;
    point moves[MAX_NODES];
    for (int i = 0; i < shape->node_count; i++) {
        point at = minus(shape->nodes[i].at, bounds.low);
        moves[i] = (point){across * sinf(phase + 2 * PI * at.x / wavelength),
                           up * sinf(PI * at.y / greater(box_size(bounds).y, 1))};
    }
    outline_move_nodes(shape, moves);
    float stretch = expf(0.03f * random_normal(random));
    outline_transform(shape, &(transform){stretch, 0, 1, {0, 0}});
    rewritten->advance *= stretch;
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
