/* Where marks go on each letter, found from its ink while it stands upright. */
#include "assembly/steps.h"

#include "outline/split.h"

static const char32_t ASCENDING[] = U"bdfhijkltßðþđħł";
static const char32_t MARKED_ON_STEM[] = U"IJLıȷij";
static const char32_t WITH_FEET[] = U"AEHIKLMNRXZadhiklmnuxzı";

typedef struct {
    const fount *font;
    char32_t character; /* whose shape it has */
    polygon flat;
    box bounds;
    float height; /* of its body: the x-height or the cap height */
} letter;

/* The ink between two shares of a height, or all of it where there is none. */
static box band(const letter *base, float height, float from, float to) {
    box ink = polygon_slice(&base->flat, from * height, to * height);
    return ink.low.x <= ink.high.x ? ink : base->bounds;
}

/* The middle of the first or the last stroke that a level line crosses. */
static float stroke_middle(const letter *base, float y, bool last) {
    point from = {last ? base->bounds.high.x + 1 : base->bounds.low.x - 1, y},
          way = {last ? -1.f : 1, 0};
    float reach = (polygon_entry(&base->flat, from, way).distance +
                   polygon_exit(&base->flat, from, way).distance) /
                  2;
    return isfinite(reach) ? from.x + way.x * reach : box_middle(base->bounds).x;
}

static point top_anchor(const letter *base) {
    const finish_plan *plan = &base->font->plan;
    float top = base->bounds.high.y, x = box_middle(band(base, base->height, 0.78f, 1)).x;
    bool plain = !plan->handwritten && !base->font->options.decorated;
    if (is_among(base->character, U"lłbhkþħ"))
        x = box_middle(band(base, top, plain ? 0.76f : 0.85f, plain ? 0.78f : 0.95f)).x;
    else if (is_among(base->character, MARKED_ON_STEM) && !plan->handwritten)
        x = box_middle(band(base, base->height, 0.58f, 0.62f)).x;
    else if (is_among(base->character, U"HMNUhmnu") && !plan->handwritten)
        x = box_middle(band(base, base->height, 0.45f, 0.55f)).x;
    else if (is_among(base->character, U"CGSces"))
        x = (x + box_middle(band(base, top, 0.97f, 1)).x) / 2;
    /* What rises past the line by more than a pointed top may lifts the mark. */
    float allowed =
        base->font->options.pixel || base->font->options.decorated ? 0 : plan->overshoot + 4;
    return (point){x, is_among(base->character, ASCENDING) ? top
                                                           : greater(base->height, top - allowed)};
}

/* A little way into the lowest stroke above x, so that a hook from there is one with it. */
static point sunk_into_ink(const letter *base, float x) {
    point from = {x, base->bounds.low.y - 1}, up = {0, 1};
    float enters = polygon_entry(&base->flat, from, up).distance;
    float thickness = polygon_exit(&base->flat, from, up).distance - enters;
    if (!isfinite(thickness) || from.y + enters > 0.3f * base->height)
        return (point){x, 0};
    return (point){x, from.y + enters +
                          (base->font->options.pixel ? 0 : lesser(0.65f * thickness, 8))};
}

static point bottom_anchor(const letter *base) {
    float bottom = base->bounds.low.y, x = box_middle(band(base, base->height, -1, 0.16f)).x;
    if (is_among(base->character, U"CSces"))
        return sunk_into_ink(base, (x + box_middle(band(base, 1, bottom, bottom + 4)).x) / 2);
    if (is_among(base->character, U"TIrlı"))
        x = (x + stroke_middle(base, 0.35f * base->height, false)) / 2;
    else if (base->character == 'N')
        x = box_middle(band(base, base->height, 0.3f, 0.5f)).x;
    return (point){x, bottom < -0.08f * CAP_HEIGHT || base->font->options.decorated ? bottom : 0};
}

static point ogonek_anchor(const letter *base) {
    const finish_plan *plan = &base->font->plan;
    float cell = base->font->options.pixel,
          neck = cell ? cell / 2 : 0.25f * plan->small_stem + 0.25f * plan->hairline + 2;
    box foot = band(base, base->height, 0, 0.025f);
    if (is_among(base->character, U"Iiı") && !plan->handwritten)
        foot.high.x =
            lesser(foot.high.x, band(base, base->height, 0.4f, 0.5f).high.x + 0.3f * neck);
    if (is_among(base->character, WITH_FEET))
        return sunk_into_ink(base, foot.high.x - lesser(neck, box_size(foot).x / 2));
    box bowl = band(base, base->height, 0, 0.3f);
    return sunk_into_ink(base,
                         between(bowl.low, bowl.high, base->character == 'U' ? 0.62f : 0.7f).x);
}

void place_anchors(fount *font) {
    for (int s = 0; s < font->count; s++) {
        char32_t character = font->keys[s].character;
        if (!is_letter(character))
            continue;
        sort *placed = &font->sorts[s];
        letter base = {font, font->options.capitals ? capital_of(character) : character};
        polygon_from_outline(&base.flat, &placed->own.shape, (accuracy){16, 10 * DEGREE});
        base.bounds = polygon_bounds(&base.flat);
        base.height = is_small(base.character) ? font->plan.x_height : CAP_HEIGHT;
        point found[ANCHOR_KIND_COUNT] = {top_anchor(&base), bottom_anchor(&base),
                                          ogonek_anchor(&base)};
        for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++) {
            found[kind].x -=
                font->options.pixel ? 1 : 0; /* a tie goes to the left, as in the marks */
            placed->anchors[kind] = (anchor){true, fount_point(font, found[kind])};
        }
    }
}
