#include "assembly/polish.h"

#include "effects/repair.h"
#include "outline/extrema.h"
#include "outline/overlap.h"
#include "outline/tidy.h"

/* In font units. A node this near a line looks like a slip, and hinting pulls it there anyway. */
static const float NEAR_MISS = 2.5f, TIDY_TOLERANCE = 2, CURVE_TOLERANCE = 1.8f;
static const float KINK = 10 * DEGREE, LONGEST_BEND = 40;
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

/* Slanting lines that meet at a slight angle are the facets of a curve. */
static void bend_facets(outline *shape) {
    bool bent[MAX_NODES] = {0};
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++)
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            int previous = contour_previous(*ring, i);
            if (!shape->nodes[i].curved && !shape->nodes[previous].curved &&
                dot(outline_arriving(shape, *ring, i), outline_leaving(shape, *ring, i)) >
                    cosf(KINK))
                bent[i] = bent[previous] = true;
        }
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++)
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            node *from = &shape->nodes[i], *to = &shape->nodes[contour_next(*ring, i)];
            point chord = minus(to->at, from->at);
            point handle = times(unit(chord), lesser(magnitude(chord) / 3, LONGEST_BEND));
            if (!bent[i] || chord.x * chord.y == 0)
                continue;
            *from = (node){from->in, from->at, plus(from->at, handle), true};
            to->in = minus(to->at, handle);
        }
}

/* A curve that rounding would leave straight becomes a line. */
static void straighten(outline *shape) {
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++)
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            node *from = &shape->nodes[i], *to = &shape->nodes[contour_next(*ring, i)];
            if (greater(distance_to_edge(from->out, from->at, to->at),
                        distance_to_edge(to->in, from->at, to->at)) > 0.5f)
                continue;
            *from = (node){from->in, from->at, from->at, false};
            to->in = to->at;
        }
}

static void polish_once(outline *shape, const typeface *lines) {
    straighten(shape);
    outline_tidy(shape, TIDY_TOLERANCE);
    bend_facets(shape);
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
