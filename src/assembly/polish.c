#include "assembly/polish.h"

#include "effects/repair.h"
#include "outline/extrema.h"
#include "outline/overlap.h"
#include "outline/tidy.h"

/* In font units. A node this near a line looks like a slip, and hinting pulls it there anyway. */
static const float NEAR_MISS = 2.5f, TIDY_TOLERANCE = 2, CURVE_TOLERANCE = 1.8f;
static const float KINK = 7 * DEGREE;
static const float WELD =
    0.5f; /* in the face's units: ink grows by this until touching parts are one */
static const accuracy FOR_CHECKING = {24, 6 * DEGREE};
enum { MOST_WELDS = 3 };

static void snap_to_lines(outline *shape, const typeface *lines) {
    const int heights[] = {0, lines->cap_height, lines->x_height, lines->ascender,
                           lines->descender};
    for (node *n = shape->nodes; n < shape->nodes + shape->node_count; n++)
        for (int i = 0; i < COUNT_OF(heights); i++)
            if (fabsf((float)heights[i] - n->at.y) < NEAR_MISS) {
                node_move(n, (point){0, (float)heights[i] - n->at.y});
                break;
            }
}

/* Handles are rounded from their nodes, so that those on an axis stay there. */
static void round_nodes(outline *shape) {
    for (node *n = shape->nodes; n < shape->nodes + shape->node_count; n++) {
        point at = whole_units(n->at);
        *n = (node){plus(at, whole_units(minus(n->in, n->at))), at,
                    plus(at, whole_units(minus(n->out, n->at))), n->curved};
    }
}

static void polish_once(outline *shape, const typeface *lines) {
    outline_tidy(shape, TIDY_TOLERANCE);
    outline_smooth_joins(shape, KINK);
    outline_add_extrema(shape, CURVE_TOLERANCE);
    outline_tidy(shape, TIDY_TOLERANCE);
    snap_to_lines(shape, lines);
    round_nodes(shape);
}

static bool is_sound(const outline *shape) {
    polygon flat;
    polygon_from_outline(&flat, shape, FOR_CHECKING);
    return !polygon_crossings(&flat, 1) && !polygon_misdirected(&flat);
}

/* Refitting is tuned to the face's units. */
static void weld(outline *shape, float growth) {
    glyph welded = {.shape = *shape};
    polygon flat;
    outline_transform(&welded.shape, &(transform){1.f / FONT_SCALE, 0, 1.f / FONT_SCALE, {0, 0}});
    polygon_from_outline(&flat, &welded.shape, FOR_FITTING);
    if (!polygon_grow(&flat, growth) || !polygon_grow(&flat, -0.8f * growth) ||
        !glyph_refit(&welded, &flat))
        return;
    outline_transform(&welded.shape, &(transform){FONT_SCALE, 0, FONT_SCALE, {0, 0}});
    *shape = welded.shape;
}

void polish_outline(outline *shape, const typeface *lines) {
    polish_once(shape, lines);
    for (int i = 1; i <= MOST_WELDS && !is_sound(shape); i++) {
        weld(shape, WELD * (float)i);
        polish_once(shape, lines);
    }
}
