/* An unsteady hand. The best of several drawings is the most regular one, so the model's
 * handwriting is as even as type; this leans, sizes and bows each letter a little differently. */
#include "effects/effects.h"

#include "outline/polygon.h"

/* The most of each, as slopes, as a share of the size, or in the face's units. */
static const float LEAN = 0.06f, TILT = 0.09f, FAN = 0.1f, GROWTH = 0.06f, LIFT = 6, BOW = 4.5f;
static const float WAVELENGTH = 330; /* long enough to leave a stroke's thickness alone */

typedef struct {
    point middle;
    float lean, tilt, fan, growth, lift, bow, phase, sag;
} waver;

static point wavered(const waver *by, point at) {
    point from = minus(at, by->middle), wave = times(from, 2 * PI / WAVELENGTH);
    return (point){at.x + from.y * (by->lean + by->fan * from.x / CAP_HEIGHT) +
                       by->bow * sinf(wave.y + by->phase),
                   at.y + by->lift + by->growth * from.y + by->tilt * from.x +
                       by->sag * (cosf(wave.x) - 0.5f)};
}

/* A handle turns as the plane does at its node, so a smooth node stays smooth. */
static point turned_handle(const waver *by, point at, point handle) {
    point step = unit(minus(handle, at));
    point turned = minus(wavered(by, plus(at, step)), wavered(by, minus(at, step)));
    return plus(wavered(by, at), times(turned, distance(at, handle) / 2));
}

/* Never near zero, which would leave a letter as it was. */
static float either_way(random_stream *random, float most) {
    return most * random_between(random, 0.35f, 1) * (random_below(random, 2) ? 1.f : -1.f);
}

/* Capitals and figures that left their lines would look like a fault in a word set in them. */
static void restore_heights(outline *shape, box former) {
    polygon flat;
    polygon_from_outline(&flat, shape, FOR_FITTING);
    box now = polygon_bounds(&flat);
    float scale = box_size(former).y / greater(box_size(now).y, 1);
    outline_transform(shape, &(transform){1, 0, scale, {0, former.low.y - scale * now.low.y}});
}

void glyph_waver(const finish_plan *plan, glyph *changed, int glyph_index) {
    if (glyph_index >= ALPHANUMERIC_COUNT)
        return;
    outline *shape = &changed->shape;
    box bounds = outline_node_bounds(shape);
    random_stream random = effect_random(plan, glyph_index);
    waver by = {between(bounds.low, bounds.high, 0.5f)};
    by.phase = random_between(&random, 0, 2 * PI);
    by.bow = either_way(&random, BOW);
    by.sag = either_way(&random, BOW);
    if (!glyph_among(glyph_index, U"HIlx")) { /* a face's slant and heights are read from these */
        by.lean = either_way(&random, LEAN);
        by.tilt = either_way(&random, TILT);
        by.fan = either_way(&random, FAN);
        by.growth = either_way(&random, GROWTH);
        by.lift = either_way(&random, LIFT);
    }
    const outline before = *shape;
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++)
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            const node *from = &before.nodes[i], *to = &before.nodes[contour_next(*ring, i)];
            shape->nodes[i].at = wavered(&by, from->at);
            shape->nodes[i].curved = true;
            shape->nodes[i].out = turned_handle(
                &by, from->at, from->curved ? from->out : between(from->at, to->at, 1.f / 3));
            shape->nodes[contour_next(*ring, i)].in = turned_handle(
                &by, to->at, from->curved ? to->in : between(to->at, from->at, 1.f / 3));
        }
    point heights = fitted_heights(plan, bounds, glyph_index);
    if (fabsf(heights.x - bounds.low.y) + fabsf(heights.y - bounds.high.y) < 3 * LIFT)
        bounds = (box){{0, heights.x}, {0, heights.y}};
    if (!is_small_letter(glyph_index))
        restore_heights(shape, bounds);
}
