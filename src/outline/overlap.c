#include "outline/overlap.h"

#include <stdlib.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

static GEOSGeometry *closed_line(GEOSContextHandle_t geos, const polygon *shape, contour ring) {
    GEOSCoordSequence *line = GEOSCoordSeq_create_r(geos, ring.count + 1, 2);
    for (int i = 0; line && i <= ring.count; i++) {
        point p = shape->points[ring.first + i % ring.count];
        GEOSCoordSeq_setXY_r(geos, line, i, p.x, p.y);
    }
    return line ? GEOSGeom_createLineString_r(geos, line) : NULL;
}

/* The regions into which the contours divide the plane. */
static GEOSGeometry *regions_of(GEOSContextHandle_t geos, const polygon *shape) {
    GEOSGeometry *lines[MAX_CONTOURS];
    unsigned count = 0;
    for (int c = 0; c < shape->contour_count; c++)
        if (shape->contours[c].count >= 3 &&
            (lines[count] = closed_line(geos, shape, shape->contours[c])))
            count++;
    GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines, count);
    GEOSGeometry *noded = all ? GEOSUnaryUnion_r(geos, all) : NULL;
    GEOSGeometry *regions =
        noded ? GEOSPolygonize_r(geos, (const GEOSGeometry *const *)&noded, 1) : NULL;
    GEOSGeom_destroy_r(geos, noded);
    GEOSGeom_destroy_r(geos, all);
    return regions;
}

static bool is_ink(GEOSContextHandle_t geos, const GEOSGeometry *region, const polygon *shape,
                   fill_rule rule) {
    GEOSGeometry *inside = GEOSPointOnSurface_r(geos, region);
    double x, y;
    bool ink = inside && GEOSGeomGetX_r(geos, inside, &x) == 1 &&
               GEOSGeomGetY_r(geos, inside, &y) == 1 &&
               fills(rule, polygon_winding(shape, (point){(float)x, (float)y}, -1));
    GEOSGeom_destroy_r(geos, inside);
    return ink;
}

static GEOSGeometry *merge_ink(GEOSContextHandle_t geos, const GEOSGeometry *regions,
                               const polygon *shape, fill_rule rule) {
    int total = GEOSGetNumGeometries_r(geos, regions);
    GEOSGeometry **inked = calloc(total + 1, sizeof(GEOSGeometry *));
    if (!inked)
        return NULL;
    unsigned count = 0;
    for (int i = 0; i < total; i++) {
        const GEOSGeometry *region = GEOSGetGeometryN_r(geos, regions, i);
        if (is_ink(geos, region, shape, rule) && (inked[count] = GEOSGeom_clone_r(geos, region)))
            count++;
    }
    GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, inked, count);
    GEOSGeometry *merged = all ? GEOSUnaryUnion_r(geos, all) : NULL;
    GEOSGeom_destroy_r(geos, all);
    free(inked);
    return merged;
}

static void add_ring(GEOSContextHandle_t geos, const GEOSGeometry *ring, bool hole,
                     polygon *shape) {
    const GEOSCoordSequence *line = GEOSGeom_getCoordSeq_r(geos, ring);
    unsigned size = 0;
    GEOSCoordSeq_getSize_r(geos, line, &size);
    for (unsigned i = 0; i < size; i++) {
        double x, y;
        GEOSCoordSeq_getXY_r(geos, line, i, &x, &y);
        (i ? polygon_line : polygon_move)(shape, (point){(float)x, (float)y});
    }
    if (!size || shape->overflowed)
        return;
    contour added = shape->contours[shape->contour_count - 1];
    if ((polygon_contour_area(shape, added) > 0) == hole)
        polygon_reverse_contour(shape, added);
}

static GEOSGeometry *fill_of(GEOSContextHandle_t geos, const polygon *shape, fill_rule rule) {
    GEOSGeometry *regions = regions_of(geos, shape);
    GEOSGeometry *ink = regions ? merge_ink(geos, regions, shape, rule) : NULL;
    GEOSGeom_destroy_r(geos, regions);
    return ink;
}

static GEOSGeometry *ink_of(GEOSContextHandle_t geos, const polygon *shape) {
    return fill_of(geos, shape, NON_ZERO);
}

/* Makes an area the shape, and releases it with its context. */
static bool take_area(GEOSContextHandle_t geos, GEOSGeometry *ink, polygon *shape) {
    bool ok = ink != NULL;
    if (ok)
        polygon_clear(shape);
    for (int i = 0; ok && i < GEOSGetNumGeometries_r(geos, ink); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos, ink, i);
        add_ring(geos, GEOSGetExteriorRing_r(geos, part), false, shape);
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos, part); hole++)
            add_ring(geos, GEOSGetInteriorRingN_r(geos, part, hole), true, shape);
    }
    GEOSGeom_destroy_r(geos, ink);
    GEOS_finish_r(geos);
    return ok && !shape->overflowed;
}

/* Replaces the shape with its ink, less that of `taken` if there is one, or grown by `growth`. */
static bool rebuild(polygon *shape, const polygon *taken, float growth) {
    enum { ARC_STEPS = 16, MITRE_LIMIT = 2 };
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *ink = ink_of(geos, shape), *other = taken ? ink_of(geos, taken) : NULL;
    if (ink && (taken || growth)) {
        GEOSGeometry *changed =
            !taken  ? GEOSBufferWithStyle_r(geos, ink, growth, ARC_STEPS, GEOSBUF_CAP_ROUND,
                                            GEOSBUF_JOIN_MITRE, MITRE_LIMIT)
            : other ? GEOSDifference_r(geos, ink, other)
                    : NULL;
        GEOSGeom_destroy_r(geos, ink);
        ink = changed;
    }
    GEOSGeom_destroy_r(geos, other);
    return take_area(geos, ink, shape);
}

bool polygon_fill(polygon *shape, fill_rule rule) {
    GEOSContextHandle_t geos = GEOS_init_r();
    return take_area(geos, fill_of(geos, shape, rule), shape);
}

bool polygon_stroke(polygon *shape, const point *line, int count, const stroke_pen *pen) {
    enum { ARC_STEPS = 24 };
    static const int CAPS[] = {GEOSBUF_CAP_FLAT, GEOSBUF_CAP_ROUND, GEOSBUF_CAP_SQUARE};
    static const int JOINS[] = {GEOSBUF_JOIN_MITRE, GEOSBUF_JOIN_ROUND, GEOSBUF_JOIN_BEVEL};
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSCoordSequence *points = GEOSCoordSeq_create_r(geos, count, 2);
    for (int i = 0; points && i < count; i++)
        GEOSCoordSeq_setXY_r(geos, points, i, line[i].x, line[i].y);
    GEOSGeometry *path = points ? GEOSGeom_createLineString_r(geos, points) : NULL;
    GEOSGeometry *ink =
        path ? GEOSBufferWithStyle_r(geos, path, pen->width / 2, ARC_STEPS, CAPS[pen->cap],
                                     JOINS[pen->join], pen->mitre_limit)
             : NULL;
    GEOSGeom_destroy_r(geos, path);
    return take_area(geos, ink, shape);
}

bool polygon_remove_overlaps(polygon *shape) {
    if (shape->overflowed)
        return false;
    if (polygon_crossings(shape, 1))
        return rebuild(shape, NULL, 0);
    int misdirected = polygon_misdirected(shape);
    if (misdirected == shape->contour_count) { /* PostScript outlines run the other way */
        for (int c = 0; c < shape->contour_count; c++)
            polygon_reverse_contour(shape, shape->contours[c]);
        misdirected = polygon_misdirected(shape);
    }
    return !misdirected || rebuild(shape, NULL, 0);
}

bool polygon_subtract(polygon *shape, const polygon *taken) {
    return rebuild(shape, taken, 0);
}

bool polygon_grow(polygon *shape, float distance) {
    return rebuild(shape, NULL, distance);
}
