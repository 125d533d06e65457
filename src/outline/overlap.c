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

static bool is_ink(GEOSContextHandle_t geos, const GEOSGeometry *region, const polygon *shape) {
    GEOSGeometry *inside = GEOSPointOnSurface_r(geos, region);
    double x, y;
    bool ink = inside && GEOSGeomGetX_r(geos, inside, &x) == 1 &&
               GEOSGeomGetY_r(geos, inside, &y) == 1 &&
               polygon_winding(shape, (point){(float)x, (float)y}, -1) != 0;
    GEOSGeom_destroy_r(geos, inside);
    return ink;
}

static GEOSGeometry *merge_ink(GEOSContextHandle_t geos, const GEOSGeometry *regions,
                               const polygon *shape) {
    int total = GEOSGetNumGeometries_r(geos, regions);
    GEOSGeometry **inked = calloc(total + 1, sizeof(GEOSGeometry *));
    if (!inked)
        return NULL;
    unsigned count = 0;
    for (int i = 0; i < total; i++) {
        const GEOSGeometry *region = GEOSGetGeometryN_r(geos, regions, i);
        if (is_ink(geos, region, shape) && (inked[count] = GEOSGeom_clone_r(geos, region)))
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

/* The non-zero fill as an area. */
static GEOSGeometry *ink_of(GEOSContextHandle_t geos, const polygon *shape) {
    GEOSGeometry *regions = regions_of(geos, shape);
    GEOSGeometry *ink = regions ? merge_ink(geos, regions, shape) : NULL;
    GEOSGeom_destroy_r(geos, regions);
    return ink;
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
    GEOSGeom_destroy_r(geos, other);
    GEOS_finish_r(geos);
    return ok && !shape->overflowed;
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
