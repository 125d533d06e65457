/* Cutting a stencil's bridges: upright gaps where an arm or a bowl leaves a stem, and through the
 * top and bottom of what is round. */
#include "effects/effects.h"

#include "effects/repair.h"
#include "outline/overlap.h"

static const float SERIF_LENGTH = 36; /* a serif stays on its stem */

typedef struct {
    polygon flat, cuts;
    float gap, longest; /* a cut that would be longer runs along a stroke, not across it */
} workpiece;

/* Cuts the next stroke that lies up or down (`way` is 1 or -1) from a point on the paper. */
static bool cut_next_stroke(workpiece *work, point from, float way, float reach) {
    const point direction = {0, way};
    float start = polygon_entry(&work->flat, from, direction).distance, end = start;
    if (start >= reach || polygon_winding(&work->flat, from, -1))
        return false;
    for (int side = -1; side <= 1; side++) {
        point edge = {from.x + (float)side * 0.38f * work->gap, from.y};
        float leaving = polygon_exit(&work->flat, edge, direction).distance;
        end = side == 0 || leaving < start + work->longest ? greater(end, leaving) : end;
    }
    if (end - start > work->longest)
        return false;
    float left = from.x - work->gap / 2, right = from.x + work->gap / 2,
          far = from.y + way * (end + 2);
    polygon_move(&work->cuts, (point){left, lesser(from.y, far)});
    polygon_line(&work->cuts, (point){left, greater(from.y, far)});
    polygon_line(&work->cuts, (point){right, greater(from.y, far)});
    polygon_line(&work->cuts, (point){right, lesser(from.y, far)});
    return true;
}

/* The longest upright edge that has paper on the side `facing` (1 is right), with more ink beyond.
 */
static bool cut_beside_stem(workpiece *work, float facing) {
    const polygon *flat = &work->flat;
    box bounds = polygon_bounds(flat);
    float longest = 0.1f * CAP_HEIGHT, x = NAN;
    for (int c = 0; c < flat->contour_count; c++) {
        contour ring = flat->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point a = flat->points[i], edge = minus(flat->points[contour_next(ring, i)], a);
            float behind = facing > 0 ? a.x - bounds.low.x : bounds.high.x - a.x;
            if (fabsf(edge.x) < 1 && -facing * edge.y > longest &&
                behind < 0.7f * box_size(bounds).x) {
                longest = -facing * edge.y;
                x = a.x + edge.x / 2 + facing * (work->gap / 2 - 0.5f);
            }
        }
    }
    bool any = false;
    /* Up the whole height, stroke after stroke. */
    for (point at = {x, bounds.low.y - 1}; at.y < bounds.high.y && !isnan(x);) {
        float low = at.y + polygon_entry(flat, at, (point){0, 1}).distance,
              high = at.y + polygon_exit(flat, at, (point){0, 1}).distance;
        bool outermost = low < bounds.low.y + 3 || high > bounds.high.y - 3;
        float length =
            polygon_exit(flat, (point){x, (low + high) / 2}, (point){facing, 0}).distance;
        if (!(outermost && length < SERIF_LENGTH))
            any |= cut_next_stroke(work, at, 1, INFINITY);
        at.y = high + 1;
    }
    return any;
}

void glyph_cut_bridges(const finish_plan *plan, glyph *changed, int glyph_index) {
    workpiece work = {.gap = roundf(clamp(0.27f * plan->stem, 10, 18)),
                      .longest = 1.5f * greater(plan->stem, plan->hairline) + 12};
    polygon_from_outline(&work.flat, &changed->shape, FOR_FITTING);
    box bounds = polygon_bounds(&work.flat);
    float facing = glyph_among(glyph_index, U"BDEFHKLPRTbhkmnprÐÞŁĦẞßþħł") ? 1.f
                   : glyph_among(glyph_index, U"4adgquđ")                  ? -1.f
                                                                           : 0;
    bool cut = facing && cut_beside_stem(&work, facing);
    if (!cut && (facing || glyph_among(glyph_index, U"ACGOQSUceos0235689ØøŒœæðÆ&"))) {
        point at = {(bounds.low.x + bounds.high.x) / 2, bounds.low.y - 1};
        bool spine = glyph_among(glyph_index, U"Ss235");
        cut_next_stroke(&work, at, 1, 0.4f * CAP_HEIGHT);
        cut_next_stroke(&work, (point){at.x, bounds.high.y + 1}, -1, spine ? 0.2f * CAP_HEIGHT : 4);
    }
    if (work.cuts.contour_count && polygon_subtract(&work.flat, &work.cuts))
        glyph_refit(changed, &work.flat);
}
