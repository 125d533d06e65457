/* The discs are the circumcircles of the Delaunay triangles of points along the edge. */
#include "effects/medial.h"

#include <stdlib.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

static const float SPUR_REACH = 1.75f; /* in radii; a right-angled corner reaches 1.41 */
enum { PRUNING_ROUNDS = 4 };

/* A triangle's side, by the samples at its ends. */
typedef struct {
    int key, triangle;
} side;

static bool sample_edge(polygon *samples, const polygon *shape, float step) {
    polygon_clear(samples);
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        float ahead = 0;
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point from = shape->points[i], edge = minus(shape->points[contour_next(ring, i)], from);
            while (ahead < magnitude(edge)) {
                (i == ring.first && !ahead ? polygon_move : polygon_line)(
                    samples, plus(from, times(unit(edge), ahead)));
                ahead += step;
            }
            ahead -= magnitude(edge);
        }
    }
    return samples->point_count < MOST_DISCS && !samples->overflowed;
}

/* Each corner's z is the index of its sample. */
static GEOSGeometry *triangulate(GEOSContextHandle_t geos, const polygon *samples) {
    GEOSCoordSequence *line = GEOSCoordSeq_create_r(geos, samples->point_count, 3);
    for (int i = 0; line && i < samples->point_count; i++)
        GEOSCoordSeq_setXYZ_r(geos, line, i, samples->points[i].x, samples->points[i].y, i);
    GEOSGeometry *sites = line ? GEOSGeom_createLineString_r(geos, line) : NULL;
    GEOSGeometry *triangles = sites ? GEOSDelaunayTriangulation_r(geos, sites, 0, 0) : NULL;
    GEOSGeom_destroy_r(geos, sites);
    return triangles;
}

static disc circumcircle(point a, point b, point c) {
    point u = minus(b, a), v = minus(c, a);
    point centre =
        times(to_the_right(minus(times(v, dot(u, u)), times(u, dot(v, v)))), 0.5f / cross(u, v));
    return (disc){plus(a, centre), magnitude(centre)};
}

static void add_triangle(medial_axis *axis, side *sides, const polygon *samples,
                         const int corners[3]) {
    point a = samples->points[corners[0]], b = samples->points[corners[1]],
          c = samples->points[corners[2]];
    disc circle = circumcircle(a, b, c);
    point middle = times(plus(a, plus(b, c)), 1.f / 3);
    if (axis->count == MOST_DISCS || !(circle.radius < 1e3f) ||
        !polygon_winding(samples, middle, -1))
        return;
    for (int k = 0; k < 3; k++) {
        int from = corners[k], to = corners[(k + 1) % 3];
        sides[3 * axis->count + k] =
            (side){min_int(from, to) * MOST_DISCS + max_int(from, to), axis->count};
    }
    axis->nodes[axis->count++] = (medial_node){circle};
}

static int by_key(const void *a, const void *b) {
    return ((const side *)a)->key - ((const side *)b)->key;
}

static void link_neighbours(medial_axis *axis, side *sides) {
    qsort(sides, 3 * (size_t)axis->count, sizeof *sides, by_key);
    for (int i = 1; i < 3 * axis->count; i++)
        for (int k = 0; k < 2 && sides[i].key == sides[i - 1].key; k++) {
            medial_node *from = &axis->nodes[sides[i - k].triangle];
            from->links[from->link_count++] = sides[i - 1 + k].triangle;
        }
}

int medial_axis_follow(const medial_axis *axis, int from, int through, int path[MOST_DISCS + 1]) {
    int count = 2;
    path[0] = from;
    path[1] = through;
    for (; path[count - 1] != from && axis->nodes[path[count - 1]].link_count == 2; count++) {
        const int *links = axis->nodes[path[count - 1]].links;
        path[count] = links[links[0] == path[count - 2]];
    }
    return count;
}

static void unlink_node(medial_axis *axis, int index) {
    medial_node *gone = &axis->nodes[index];
    while (gone->link_count) {
        medial_node *other = &axis->nodes[gone->links[--gone->link_count]];
        for (int k = 0; k < other->link_count; k++)
            if (other->links[k] == index)
                other->links[k] = other->links[--other->link_count];
    }
}

/* All spurs go at once, or one corner of a stroke's end would become its tip. */
static void prune(medial_axis *axis) {
    bool doomed[MOST_DISCS] = {0};
    for (int i = 0; i < axis->count; i++) {
        if (axis->nodes[i].link_count != 1)
            continue;
        int path[MOST_DISCS + 1],
            count = medial_axis_follow(axis, i, axis->nodes[i].links[0], path);
        disc tip = axis->nodes[i].circle, root = axis->nodes[path[count - 1]].circle;
        if (axis->nodes[path[count - 1]].link_count == MOST_LINKS &&
            distance(tip.at, root.at) + tip.radius < SPUR_REACH * root.radius)
            for (int k = 0; k < count - 1; k++)
                doomed[path[k]] = true;
    }
    for (int i = 0; i < axis->count; i++)
        if (doomed[i])
            unlink_node(axis, i);
}

bool medial_axis_find(medial_axis *axis, const polygon *shape, float step) {
    polygon samples;
    if (!sample_edge(&samples, shape, step) || samples.point_count < 3)
        return false;
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *triangles = triangulate(geos, &samples);
    side sides[3 * MOST_DISCS];
    axis->count = 0;
    for (int t = 0; triangles && t < GEOSGetNumGeometries_r(geos, triangles); t++) {
        const GEOSCoordSequence *ring = GEOSGeom_getCoordSeq_r(
            geos, GEOSGetExteriorRing_r(geos, GEOSGetGeometryN_r(geos, triangles, t)));
        int corners[3];
        for (int k = 0; k < 3; k++) {
            double index = 0;
            GEOSCoordSeq_getZ_r(geos, ring, k, &index);
            corners[k] = clamp_int((int)index, 0, samples.point_count - 1);
        }
        add_triangle(axis, sides, &samples, corners);
    }
    GEOSGeom_destroy_r(geos, triangles);
    GEOS_finish_r(geos);
    link_neighbours(axis, sides);
    for (int round = 0; round < PRUNING_ROUNDS; round++)
        prune(axis);
    return axis->count > 0;
}
