#include "assembly/profile.h"

#include "outline/polygon.h"

enum { CAP_BAND = BASELINE_BAND + CAP_HEIGHT / BAND_HEIGHT };
static const float FELT_SLOPE = 0.8f; /* ink a unit above a band is as if this much further in */
static const float DEEPEST = 100;     /* more paper than this is no longer the side's own */
static const float TYPICAL = 30;      /* a length that makes features about 1 */
static const float INSET = 0.01f;     /* keeps a flat edge out of the band that it only borders */

static int band_of(float y) {
    return clamp_int((int)floorf(y / BAND_HEIGHT) + BASELINE_BAND, 0, BAND_COUNT - 1);
}

static void add_edge(point low, point high, float advance, profile sides[2]) {
    int first = band_of(low.y + INSET), last = band_of(high.y - INSET);
    float slope = (high.x - low.x) / (high.y - low.y), x = low.x;
    for (int b = first; b <= last; b++) {
        float next = b == last
                         ? high.x
                         : low.x + slope * ((float)((b + 1 - BASELINE_BAND) * BAND_HEIGHT) - low.y);
        sides[AS_SECOND].gaps[b] = lesser(sides[AS_SECOND].gaps[b], lesser(x, next));
        sides[AS_FIRST].gaps[b] = lesser(sides[AS_FIRST].gaps[b], advance - greater(x, next));
        x = next;
    }
}

static void add_outline(const outline *shape, point shift, float advance, profile sides[2]) {
    polygon flat;
    polygon_from_outline(&flat, shape, FOR_MEASURING);
    for (const contour *ring = flat.contours; ring < flat.contours + flat.contour_count; ring++)
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            point a = plus(flat.points[i], shift),
                  b = plus(flat.points[contour_next(*ring, i)], shift);
            if (fabsf(a.y - b.y) > INSET)
                add_edge(a.y < b.y ? a : b, a.y < b.y ? b : a, advance, sides);
        }
}

static float least_of(const float *values, int from, int to) {
    float least = NO_INK;
    for (int b = from; b < to; b++)
        least = lesser(least, values[b]);
    return least;
}

void profiles_of(const fount *font, const sort *source, profile sides[2]) {
    for (int b = 0; b < BAND_COUNT; b++)
        sides[AS_FIRST].gaps[b] = sides[AS_SECOND].gaps[b] = NO_INK;
    add_outline(&source->own.shape, (point){0, 0}, source->own.advance, sides);
    for (const component *c = source->parts; c < source->parts + source->part_count; c++)
        add_outline(&font->sorts[c->glyph].own.shape, c->shift, source->own.advance, sides);
    for (profile *side = sides; side < sides + 2; side++) {
        side->bearing = least_of(side->gaps, BASELINE_BAND, CAP_BAND);
        if (side->bearing == NO_INK)
            side->bearing = lesser(least_of(side->gaps, 0, BAND_COUNT), source->own.advance);
        memcpy(side->felt, side->gaps, sizeof side->felt);
        for (int b = 1; b < BAND_COUNT; b++)
            side->felt[b] = lesser(side->felt[b], side->felt[b - 1] + FELT_SLOPE * BAND_HEIGHT);
        for (int b = BAND_COUNT - 2; b >= 0; b--)
            side->felt[b] = lesser(side->felt[b], side->felt[b + 1] + FELT_SLOPE * BAND_HEIGHT);
    }
    sides[0].width = sides[1].width = source->own.advance - sides[0].bearing - sides[1].bearing;
}

bool rhythm_of(fount *font, rhythm *found) {
    enum { H, O, SMALL_N, SMALL_O, REFERENCE_COUNT };
    profile sides[REFERENCE_COUNT][2];
    float closest[REFERENCE_COUNT], middle[REFERENCE_COUNT];
    const finish_plan *plan = &font->plan;
    float x_height = font->options.capitals ? CAP_HEIGHT : plan->x_height;
    for (int r = 0; r < REFERENCE_COUNT; r++) {
        const sort *reference = fount_sort(font, U"HOno"[r], USUAL);
        if (!reference)
            return false;
        const profile *first = &sides[r][AS_FIRST], *second = &sides[r][AS_SECOND];
        profiles_of(font, reference, sides[r]);
        int waist = band_of(0.4f * (r < SMALL_N ? CAP_HEIGHT : x_height));
        closest[r] = (first->bearing + second->bearing) / 2;
        middle[r] = lesser((first->gaps[waist] + second->gaps[waist]) / 2, DEEPEST);
    }
    float tightest = lesser(closest[H], lesser(closest[SMALL_N], closest[SMALL_O]));
    *found =
        (rhythm){.x_band = clamp_int(band_of(x_height + BAND_HEIGHT / 2.f), BASELINE_BAND + 10,
                                     CAP_BAND - 3),
                 .bearing = closest[H],
                 .touching = font->options.joined || (plan->handwritten && closest[SMALL_N] < 0),
                 .features = {plan->stem / 2, plan->hairline / 2, x_height - 0.7f * CAP_HEIGHT,
                              100 * font->slant, (sides[SMALL_N][0].width - 150) / 2,
                              (sides[H][0].width - 200) / 2, closest[H], middle[H], closest[O],
                              closest[SMALL_N], middle[SMALL_N], closest[SMALL_O]}};
    for (int i = 0; i < FONT_FEATURES; i++)
        found->features[i] = clamp(found->features[i] / TYPICAL, -3, 3);
    found->clearance = font->options.pixel ? font->options.pixel : clamp(0.7f * tightest, 2.5f, 10);
    return true;
}

void side_features(const rhythm *beat, const profile *side, float features[SIDE_FEATURES]) {
    enum { SMALL_ZONES = 5, UPPER_ZONES = ZONE_COUNT - SMALL_ZONES - 1, DESCENT = 8 };
    int edges[ZONE_COUNT + 1] = {BASELINE_BAND - DESCENT};
    for (int z = 0; z < SMALL_ZONES; z++)
        edges[1 + z] = BASELINE_BAND + (beat->x_band - BASELINE_BAND) * z / SMALL_ZONES;
    for (int z = 0; z <= UPPER_ZONES; z++)
        edges[1 + SMALL_ZONES + z] = beat->x_band + (CAP_BAND - beat->x_band) * z / UPPER_ZONES;
    for (int z = 0; z < ZONE_COUNT; z++) {
        float sum = 0, least = least_of(side->gaps, edges[z], edges[z + 1] - (z == 0));
        for (int b = edges[z]; b < edges[z + 1]; b++)
            sum += lesser(side->gaps[b] - side->bearing, DEEPEST);
        float depth = clamp(least - side->bearing, -TYPICAL, DEEPEST) / TYPICAL;
        features[z] = sum / (float)(edges[z + 1] - edges[z]) / (2 * TYPICAL);
        features[ZONE_COUNT + z] = copysignf(sqrtf(fabsf(depth)), depth);
    }
    features[SIDE_FEATURES - 2] = lesser(side->width / CAP_HEIGHT, 2);
    features[SIDE_FEATURES - 1] = clamp(side->bearing / TYPICAL, -2, 3);
}

void pair_features(const rhythm *beat, const profile *first, const profile *second,
                   float features[PAIR_FEATURES]) {
    const float farthest = 2 * DEEPEST;
    float gaps[BAND_COUNT], felt[BAND_COUNT], nearness[BAND_COUNT];
    for (int b = 0; b < BAND_COUNT; b++) {
        gaps[b] = clamp(first->gaps[b] + second->gaps[b], -TYPICAL, farthest);
        felt[b] = clamp(first->felt[b] + second->felt[b], -TYPICAL, farthest);
        float near = 2 * TYPICAL / (2 * TYPICAL + greater(felt[b], 0));
        nearness[b] = near * near;
    }
    const int edges[] = {BASELINE_BAND, beat->x_band, CAP_BAND};
    float closest = least_of(gaps, 0, BAND_COUNT), felt_closest = least_of(felt, 0, BAND_COUNT);
    *features++ = closest / (2 * TYPICAL);
    *features++ = felt_closest / (2 * TYPICAL);
    *features++ = (closest - first->bearing - second->bearing) / (2 * TYPICAL);
    *features++ = lesser(closest / TYPICAL, 1);
    for (int z = 0; z < 2; z++) {
        float paper = 0, near = 0, count = (float)(edges[z + 1] - edges[z]);
        for (int b = edges[z]; b < edges[z + 1]; b++) {
            paper += felt[b];
            near += nearness[b];
        }
        *features++ = paper / count / (3 * TYPICAL);
        *features++ = 4 * near / count;
        *features++ = least_of(gaps, edges[z], edges[z + 1]) / (3 * TYPICAL);
    }
}

float least_kerning(const rhythm *beat, const profile *first, const profile *second) {
    float closest = NO_INK;
    for (int b = 1; b < BAND_COUNT; b++) { /* ink in the next band must not overlap either */
        float askew =
            lesser(first->gaps[b] + second->gaps[b - 1], first->gaps[b - 1] + second->gaps[b]);
        closest =
            lesser(closest, lesser(first->gaps[b] + second->gaps[b], askew + beat->clearance / 2));
    }
    return beat->clearance - lesser(closest, first->gaps[0] + second->gaps[0]);
}
