/* Snapping a glyph's heights to the face's baseline, x-height, cap height and their overshoots. */
#include "font/finish.h"

#include "outline/offset.h"
#include "outline/polygon.h"

static const float REACH = 11;   /* an edge further from a line is not meant to be on it */
static const float LEVEL = 0.1f; /* the sine of the steepest edge that counts as level */
static const float HAND_GIVE = 9, FLAT_HAND_GIVE = 1, LINING_FIGURES = 0.92f;
enum { MOST_ZONES = 4 };

typedef struct {
    float height;
    float outwards; /* 1 where the ink lies below the line, -1 where above */
} zone;

static int zones_of(const finish_plan *plan, int glyph_index, zone zones[MOST_ZONES]) {
    zones[0] = (zone){0, -1};
    if (is_capital(glyph_index)) {
        zones[1] = (zone){CAP_HEIGHT, 1};
        return 2;
    }
    if (!is_small_letter(glyph_index)) {
        zones[1] = (zone){plan->figure_height, 1};
        return glyph_index < ALPHANUMERIC_COUNT ? 2 : 0;
    }
    int count = 1;
    char letter = (char)CHARSET[glyph_index];
    if (letter != 'l')
        zones[count++] = (zone){plan->x_height, 1};
    if (strchr("bdhkl", letter))
        zones[count++] = (zone){plan->ascender, 1};
    if (strchr("gjpqy", letter))
        zones[count++] = (zone){plan->descender, -1};
    return count;
}

/* Where a node belongs if it is a top or a bottom of the ink near the zone's line; else NaN. A flat
 * edge lies on the line, a round one overshoots it, and a point may do either. */
static float snapped_height(const finish_plan *plan, const outline *shape, contour ring, int index,
                            zone line) {
    const node *here = &shape->nodes[index];
    point before = outline_arriving(shape, ring, index),
          after = outline_leaving(shape, ring, index);
    bool level_before = fabsf(before.y) < LEVEL && before.x * line.outwards > 0;
    bool level_after = fabsf(after.y) < LEVEL && after.x * line.outwards > 0;
    bool peak =
        before.y * line.outwards > 0 && after.y * line.outwards < 0 && cross(before, after) < 0;
    float over = line.height + plan->overshoot * line.outwards;
    if (fabsf(here->at.y - (line.height + over) / 2) > REACH ||
        !(level_before || level_after || peak))
        return NAN;
    bool flat = (level_before && !shape->nodes[contour_previous(ring, index)].curved) ||
                (level_after && !here->curved);
    bool round = !flat && level_before && level_after;
    float nearer = fabsf(here->at.y - over) < fabsf(here->at.y - line.height) ? over : line.height;
    if (round) /* a cupped or rounded end stands on the line, as a flat one does */
        return fabsf(here->out.x - here->in.x) < plan->stem ? nearer : over;
    if (flat) /* the flat top of a squarish bowl overshoots, as a round one does */
        return level_before && level_after ? nearer : line.height;
    return (here->at.y - over) * line.outwards > 1.5f ? NAN : nearer;
}

/* Nodes move with the snapped ones near their height, so that bars and serifs keep their thickness.
 */
static float followed_move(const outline *shape, const float *snaps, int index, float reach) {
    float sum = 0, total = 0, strongest = 0;
    point at = shape->nodes[index].at;
    for (int i = 0; i < shape->node_count; i++) {
        point gap = minus(shape->nodes[i].at, at);
        float pull = clamp(2 - fabsf(gap.y) / reach, 0, 1);
        if (isnan(snaps[i]) || pull == 0)
            continue;
        float weight = pull / (1 + dot(gap, gap) * dot(gap, gap));
        sum += weight * snaps[i];
        total += weight;
        strongest = greater(strongest, pull);
    }
    return total > 0 ? strongest * sum / total : 0;
}

void snap_heights(const finish_plan *plan, outline *shape, int glyph_index) {
    zone zones[MOST_ZONES];
    int zone_count = zones_of(plan, glyph_index, zones);
    float snaps[MAX_NODES];
    for (int i = 0; i < MAX_NODES; i++)
        snaps[i] = NAN;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        if (outline_contour_bounds(shape, ring).low.y > plan->x_height * 0.9f) /* the dot of i */
            continue;
        for (int i = ring.first; i < ring.first + ring.count; i++)
            for (int z = 0; z < zone_count && isnan(snaps[i]); z++)
                snaps[i] = snapped_height(plan, shape, ring, i, zones[z]) - shape->nodes[i].at.y;
    }
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < shape->node_count; i++)
        moves[i].y =
            isnan(snaps[i]) ? followed_move(shape, snaps, i, plan->hairline + REACH / 2) : snaps[i];
    outline_move_nodes(shape, moves);
}

/* The height nearest to `drawn` that lies on a line, or up to `slack` past it. */
static float near_line(const finish_plan *plan, float drawn, float line, float slack) {
    float give = !plan->handwritten ? 0 : slack ? HAND_GIVE : FLAT_HAND_GIVE;
    return clamp(drawn, line + lesser(slack, 0) - give, line + greater(slack, 0) + give);
}

point fitted_heights(const finish_plan *plan, box bounds, int glyph_index) {
    float bottom = bounds.low.y, top = bounds.high.y, over = plan->overshoot;
    if (glyph_index >= ALPHANUMERIC_COUNT)
        return (point){bottom, top};
    char letter = (char)CHARSET[glyph_index];
    bool flat = strchr("BDEFHIKLPR", letter),
         figure = !is_capital(glyph_index) && !is_small_letter(glyph_index);
    if (figure &&
        plan->figure_height < LINING_FIGURES * CAP_HEIGHT) /* old-style ones rise and fall */
        return (point){bottom, top};
    if (!strchr(plan->handwritten ? "GJQYZfgjpqyz" : "JQfgjpqy", letter))
        bottom = near_line(plan, bottom, 0, flat ? 0 : -over - 1);
    else if (strchr("gpqy", letter))
        bottom = near_line(plan, bottom, plan->descender + 4, -over - 8);
    if (!is_small_letter(glyph_index))
        top = near_line(plan, top, figure ? plan->figure_height : CAP_HEIGHT, flat ? 0 : over + 4);
    else if (strchr("bdhkl", letter))
        top = near_line(plan, top, plan->ascender, 1);
    else if (strchr("acemnopqrsuvwxyz", letter))
        top = near_line(plan, top, plan->x_height, over + 5);
    return (point){bottom, top};
}

void fit_heights(const finish_plan *plan, outline *shape, int glyph_index) {
    polygon flat;
    polygon_from_outline(&flat, shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    point heights = fitted_heights(plan, bounds, glyph_index);
    float lower = heights.x - bounds.low.y, upper = heights.y - bounds.high.y,
          size = box_size(bounds).y;
    /* What is far off is a swash or a tail, and stays. */
    lower = fabsf(lower) < 0.2f * size ? lower : 0;
    upper = fabsf(upper) < 0.2f * size ? upper : 0;
    /* The stretch falls in the middle, so that bars and serifs at the ends keep their thickness. An
     * ascender or a descender stretches alone. */
    float from = bounds.low.y + 0.25f * size, to = bounds.high.y - 0.25f * size;
    bool small = is_small_letter(glyph_index);
    if (small && bounds.high.y > plan->x_height + 2 * REACH && fabsf(upper) > fabsf(lower))
        from = plan->x_height, to = bounds.high.y;
    else if (small && bounds.low.y < -2 * REACH && fabsf(lower) > fabsf(upper))
        from = bounds.low.y, to = -plan->overshoot;
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < shape->node_count; i++)
        moves[i].y =
            lower + (upper - lower) * clamp((shape->nodes[i].at.y - from) / (to - from), 0, 1);
    outline_move_nodes(shape, moves);
}
