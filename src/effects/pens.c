#include "effects/pens.h"

#include "effects/nibs.h"
#include "effects/repair.h"
#include "outline/overlap.h"

#include <stdlib.h>

/* A lighter sketch loses strokes, and a heavier one has blurred junctions. */
static const float SKETCH_STEM = 13;
static const float MENDING = 1.5f;   /* growth that joins a stroke which is pinched in two */
static const float MONOLINE = 0.72f; /* a hairline of this many stems is meant to equal them */

void pen_prepare(pen_kind pen, float measures[MEASURE_COUNT]) {
    if (pen == POINTED_PEN) {
        for (measure m = MEASURE_STEM; m <= MEASURE_SMALL_STEM; m++)
            measures[m] =
                greater(measures[m], m == MEASURE_HAIRLINE ? 0.75f * SKETCH_STEM : SKETCH_STEM);
    } else if (pen == BROAD_NIB) {
        float lost = measures[MEASURE_SMALL_STEM] - SKETCH_STEM;
        for (measure m = MEASURE_STEM; m <= MEASURE_SMALL_STEM; m++)
            measures[m] = SKETCH_STEM;
        for (measure m = MEASURE_H_WIDTH; m <= MEASURE_N_WIDTH; m++)
            measures[m] -= lost;
        measures[MEASURE_SPACING] += lost;
    }
}

/* Moves the dots, which have no path, from one shape to the other. */
static void part_dots(polygon *strokes, polygon *dots, float largest) {
    int count = strokes->contour_count;
    polygon_clear(dots);
    strokes->contour_count = 0;
    for (int c = 0; c < count; c++) {
        contour ring = strokes->contours[c];
        point size = box_size(polygon_contour_bounds(strokes, ring));
        float longer = greater(size.x, size.y);
        if (polygon_contour_area(strokes, ring) < 0 ||
            longer > lesser(largest, 2.2f * lesser(size.x, size.y)))
            strokes->contours[strokes->contour_count++] = ring;
        else
            for (int i = 0; i < ring.count; i++)
                (i ? polygon_line : polygon_move)(dots, strokes->points[ring.first + i]);
    }
}

static bool write_broad(const finish_plan *plan, polygon *ink, const ductus *paths,
                        int glyph_index) {
    bool lettered = glyph_index < ALPHANUMERIC_COUNT;
    float stem = is_capital(glyph_index) ? plan->stem : plan->small_stem * (lettered ? 1 : 0.75f);
    polygon dots = *ink;
    polygon_clear(ink);
    for (int c = 0; c < dots.contour_count; c++) {
        box bounds = polygon_contour_bounds(&dots, dots.contours[c]);
        write_textura_dot(ink, between(bounds.low, bounds.high, 0.5f), plan->small_stem);
    }
    return glyph_among(glyph_index, U"(){}~")
               ? write_unbroken(ink, paths, stem)
               : write_textura(ink, paths, stem, is_capital(glyph_index));
}

/* A broad nib reaches above and below its path, so the body of a letter is drawn in by that much.
 */
static void make_room_for_nib(const finish_plan *plan, polygon *sketch, int glyph_index) {
    float top = is_small_letter(glyph_index) ? plan->x_height : CAP_HEIGHT,
          reach = 0.42f * plan->stem;
    for (point *p = sketch->points; p < sketch->points + sketch->point_count; p++)
        p->y += reach * (1 - 2 * clamp(p->y / top, 0, 1));
}

/* Lozenges and flags stand out further than the sketch did. */
static void keep_within_advance(glyph *written) {
    const float least_bearing = 2;
    box bounds = outline_node_bounds(&written->shape);
    float shift = greater(least_bearing - bounds.low.x, 0);
    outline_shift(&written->shape, (point){shift, 0});
    written->advance = greater(written->advance, bounds.high.x + least_bearing) + shift;
}

/* Pieces less counters, which a lost bar raises. */
static int euler_number(const polygon *shape) {
    const float speck = 40;
    int sum = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        float area = polygon_contour_area(shape, shape->contours[c]);
        sum += (area > speck) - (area < -speck);
    }
    return sum;
}

/* `ink` comes with the dots. */
static bool write_strokes(const finish_plan *plan, const polygon *sketch, int glyph_index,
                          bool short_bars, polygon *ink) {
    float thick = is_capital(glyph_index) ? plan->stem : (plan->stem + plan->small_stem) / 2;
    ductus *paths = calloc(1, sizeof *paths);
    bool ok =
        paths && (!sketch->contour_count || ductus_find(paths, sketch, SKETCH_STEM, short_bars));
    if (ok && plan->pen == POINTED_PEN)
        write_pointed(ink, paths,
                      plan->hairline > MONOLINE * thick ? 0.92f * thick : plan->hairline, thick);
    else if (ok)
        ok = write_broad(plan, ink, paths, glyph_index);
    free(paths);
    return ok && polygon_remove_overlaps(ink);
}

bool pen_write(const finish_plan *plan, glyph *written, int glyph_index) {
    if (plan->pen == POINTED_PEN && !stroke_range_of(plan, glyph_index).thick)
        return false;
    bool dotless = glyph_index < ALPHANUMERIC_COUNT && !glyph_among(glyph_index, U"ij");
    polygon sketch, dots;
    polygon_from_outline(&sketch, &written->shape, FOR_FITTING);
    if (plan->pen == BROAD_NIB && glyph_index < ALPHANUMERIC_COUNT)
        make_room_for_nib(plan, &sketch, glyph_index);
    part_dots(&sketch, &dots, dotless ? 0 : 3.6f * SKETCH_STEM);
    polygon ink = dots;
    bool ok = (!sketch.contour_count || polygon_grow(&sketch, MENDING)) &&
              write_strokes(plan, &sketch, glyph_index, false, &ink);
    /* In a narrow letter, a bar may have been taken for a crossing. */
    if (ok && plan->pen == POINTED_PEN &&
        euler_number(&ink) > euler_number(&sketch) + dots.contour_count) {
        ink = dots;
        ok = write_strokes(plan, &sketch, glyph_index, true, &ink);
    }
    ok = ok && glyph_refit(written, &ink);
    if (ok && plan->pen == BROAD_NIB && !glyph_among(glyph_index, U"j_"))
        keep_within_advance(written);
    return ok;
}
