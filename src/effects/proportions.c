/* Period styles that are a plain face with its heights shared out differently, or with spurs. */
#include "effects/effects.h"

#include "effects/repair.h"
#include "font/warp.h"
#include "outline/offset.h"
#include "outline/overlap.h"

enum { KNOTS = 6 };

/* Moves each height of `from` to that of `to`, and those between in proportion. A node on a
 * diagonal slides along it. */
static void move_heights(outline *shape, const float from[KNOTS], const float to[KNOTS]) {
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < shape->node_count; i++) {
        float y = shape->nodes[i].at.y;
        for (int k = 1; k < KNOTS; k++)
            if (y > from[k - 1] && y <= from[k])
                moves[i].y = to[k - 1] +
                             (to[k] - to[k - 1]) * (y - from[k - 1]) / (from[k] - from[k - 1]) - y;
    }
    outline_move_nodes(shape, moves);
}

void glyph_reverse_contrast(const finish_plan *plan, glyph *changed, int glyph_index) {
    if (glyph_index >= ALPHANUMERIC_COUNT)
        return;
    bool small = is_small_letter(glyph_index);
    float top = small ? plan->x_height : CAP_HEIGHT, bar = lesser(plan->hairline + 4, top / 5);
    float slab = greater((small ? 0.24f : 0.25f) * top, bar);
    const float from[KNOTS] = {0, bar, top / 2 - bar / 2, top / 2 + bar / 2, top - bar, top};
    const float to[KNOTS] = {0,          slab, top / 2 - 0.36f * bar, top / 2 + 0.36f * bar,
                             top - slab, top};
    move_heights(&changed->shape, from, to);
}

/* Where the outermost edge on one side is upright over this band, or NaN. */
static float upright_flank(const polygon *flat, float side, float middle, float half) {
    const float far = 4 * CAP_HEIGHT, tolerance = 3;
    float depths[3];
    for (int k = 0; k < 3; k++)
        depths[k] = polygon_entry(flat, (point){side * far, middle + (float)(k - 1) * half},
                                  (point){-side, 0})
                        .distance;
    bool upright =
        fabsf(depths[0] - depths[1]) < tolerance && fabsf(depths[2] - depths[1]) < tolerance;
    return upright ? side * (far - depths[1]) : NAN;
}

void glyph_add_spurs(const finish_plan *plan, glyph *changed, int glyph_index) {
    const float spurred_faces = 0.7f, least_bearing = 8, root = 6; /* the last, within the stem */
    random_stream random = effect_random(plan, WESTERN);
    if (glyph_index >= ALPHANUMERIC_COUNT || is_small_letter(glyph_index) ||
        random_uniform(&random) >= spurred_faces)
        return;
    const float middle = CAP_HEIGHT / 2.f;
    float reach = random_between(&random, 13, 19),
          half = reach * random_between(&random, 0.8f, 1.3f);
    polygon flat, spurred;
    polygon_from_outline(&flat, &changed->shape, FOR_FITTING);
    spurred = flat;
    for (int side = -1; side <= 1; side += 2) {
        float way = (float)side, x = upright_flank(&flat, way, middle, half + root);
        if (isnan(x))
            continue;
        polygon_move(&spurred,
                     (point){x - way * root, middle + way * (half + root * half / reach)});
        polygon_line(&spurred, (point){x + way * reach, middle});
        polygon_line(&spurred,
                     (point){x - way * root, middle - way * (half + root * half / reach)});
    }
    if (spurred.contour_count == flat.contour_count || !polygon_remove_overlaps(&spurred) ||
        !glyph_refit(changed, &spurred) || plan->pitch)
        return;
    box bounds = outline_node_bounds(&changed->shape), before = polygon_bounds(&flat);
    float left = greater(lesser(least_bearing, before.low.x) - bounds.low.x, 0);
    outline_shift(&changed->shape, (point){left, 0});
    changed->advance +=
        left + greater(bounds.high.x - greater(changed->advance - least_bearing, before.high.x), 0);
}

void glyph_shift_waist(const finish_plan *plan, glyph *changed, int glyph_index) {
    /* Letters of two storeys are narrow beside the round ones. Their stems keep their weight. */
    float stretch = clamp(0.68f + plan->stem / 200, 0, 1);
    if (glyph_among(glyph_index, U"BEFJLPRS") && !plan->pitch)
        warp_glyph(&(warp){stretch, {plan->stem * (1 / stretch - 1) / 2, 0}, .tracking = 3},
                   changed, glyph_index);
    bool low = glyph_among(glyph_index, U"APRG");
    if (!low && !glyph_among(glyph_index, U"BEFHKSXYÆŒ"))
        return;
    float waist = CAP_HEIGHT * (CHARSET[glyph_index] == 'A'   ? 0.3f
                                : CHARSET[glyph_index] == 'P' ? 0.43f
                                                              : 0.5f);
    float bar = plan->hairline + 4, band = bar / 2 + 12;
    float rise = (low                           ? -0.8f
                  : CHARSET[glyph_index] == 'B' ? 0.5f
                                                : 1) *
                 lesser(45, 0.65f * ((low ? waist : CAP_HEIGHT - waist) - bar - band));
    const float from[KNOTS] = {0, bar, waist - band, waist + band, CAP_HEIGHT - bar, CAP_HEIGHT};
    const float to[KNOTS] = {
        0, bar, waist - band + rise, waist + band + rise, CAP_HEIGHT - bar, CAP_HEIGHT};
    move_heights(&changed->shape, from, to);
}
