/* A worn edge: the outline is broken into short lines, whose ends are bitten into the ink. */
#include "effects/effects.h"

#include "base/random.h"
#include "effects/repair.h"
#include "outline/polygon.h"

static const float GRAIN = 9;             /* the mean length of a line, if the nodes suffice */
static const float CORNER_COSINE = 0.6f;  /* a sharper turn keeps a node of its own */
enum { NODE_BUDGET = MAX_NODES * 3 / 5 }; /* which leaves room for corners, and for accents */

typedef struct {
    const polygon *flat;
    float grain, depth;
    random_stream random;
} wear;

static float perimeter(const polygon *flat) {
    float sum = 0;
    for (int c = 0; c < flat->contour_count; c++) {
        contour ring = flat->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++)
            sum += distance(flat->points[i], flat->points[contour_next(ring, i)]);
    }
    return sum;
}

/* Most bites are shallow and a few deep. None takes more than a third of its stroke. */
static point bitten(wear *by, point at, point direction) {
    point inwards = to_the_right(direction);
    float share = random_uniform(&by->random);
    float most = lesser(by->depth, polygon_exit(by->flat, at, inwards).distance / 3);
    return plus(at, times(inwards, most * (share * share * share - 0.12f)));
}

static bool wear_contour(wear *by, contour ring, outline *worn) {
    const point *points = by->flat->points;
    node nodes[MAX_NODES];
    int count = 0;
    float grain = by->grain;
    if (fabsf(polygon_contour_area(by->flat, ring)) < 16 * grain * grain) /* a dot stays round */
        grain /= 2;
    float ahead = 0;
    for (int i = ring.first; i < ring.first + ring.count && count < MAX_NODES; i++) {
        point from = points[i], edge = minus(points[contour_next(ring, i)], from);
        if (dot(unit(minus(from, points[contour_previous(ring, i)])), unit(edge)) < CORNER_COSINE) {
            nodes[count++] = corner_node(from);
            ahead = 0.7f * grain;
        }
        while (ahead < magnitude(edge) && count < MAX_NODES) {
            nodes[count++] =
                corner_node(bitten(by, plus(from, times(unit(edge), ahead)), unit(edge)));
            ahead += grain * random_between(&by->random, 0.4f, 1.6f);
        }
        ahead -= magnitude(edge);
    }
    return count < 3 || (count < MAX_NODES && outline_add_contour(worn, nodes, count));
}

void glyph_roughen(const finish_plan *plan, glyph *changed, int glyph_index) {
    polygon flat;
    polygon_from_outline(&flat, &changed->shape, FOR_FITTING);
    wear by = {&flat,
               greater(GRAIN, perimeter(&flat) / NODE_BUDGET),
               clamp(0.2f * plan->stem, 4, 10),
               {random_key(glyph_index, flat.point_count)}};
    glyph worn = {.advance = changed->advance};
    for (int c = 0; c < flat.contour_count; c++)
        if (!wear_contour(&by, flat.contours[c], &worn.shape))
            return;
    glyph_repair(&worn);
    *changed = worn;
}
