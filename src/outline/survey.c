#include "outline/survey.h"

#include "outline/polygon.h"

static const float STATION_STEP = 16;
enum { CURVE_EDGES = 10, LEAST_ON_LINE = 2, LEAST_ON_CURVE = 4 };

/* A polygon that knows where on the outline each of its edges starts. */
typedef struct {
    polygon flat;
    place starts[MAX_NODES * CURVE_EDGES];
} chart;

static cubic segment_at(const outline *shape, place at) {
    const node *from = &shape->nodes[at.from], *to = &shape->nodes[at.to];
    if (from->curved)
        return (cubic){{from->at, from->out, to->in, to->at}};
    return (cubic){
        {from->at, between(from->at, to->at, 1.f / 3), between(from->at, to->at, 2.f / 3), to->at}};
}

point place_position(const outline *shape, place at) {
    cubic segment = segment_at(shape, at);
    return cubic_at(&segment, at.t);
}

point place_normal(const outline *shape, place at) {
    cubic segment = segment_at(shape, at);
    return times(to_the_right(unit(cubic_velocity(&segment, clamp(at.t, 0.01f, 0.99f)))), -1);
}

span span_between(const outline *shape, place first, place second) {
    point a = place_normal(shape, first), b = place_normal(shape, second);
    point direction = unit(minus(a, b));
    point reach = minus(place_position(shape, first), place_position(shape, second));
    return (span){direction, dot(reach, direction), -dot(a, b)};
}

static void chart_outline(chart *made, const outline *shape) {
    polygon *flat = &made->flat;
    polygon_clear(flat);
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        int first = flat->point_count;
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            int edges = shape->nodes[i].curved ? CURVE_EDGES : 1;
            for (int e = 0; e < edges; e++) {
                place start = {i, contour_next(ring, i), (float)e / (float)edges};
                made->starts[flat->point_count] = start;
                flat->points[flat->point_count++] = place_position(shape, start);
            }
        }
        flat->contours[flat->contour_count++] = (contour){first, flat->point_count - first};
    }
}

/* How far along an edge the point nearest to `to` lies, and the square of its distance. */
static float nearest_on_edge(point a, point b, point to, float *squared) {
    point along = minus(b, a), reach = minus(to, a);
    float share = clamp(dot(reach, along) / (dot(along, along) + 1e-9f), 0, 1);
    point miss = minus(reach, times(along, share));
    *squared = dot(miss, miss);
    return share;
}

place place_nearest(const outline *shape, place segment, point to) {
    cubic curve = segment_at(shape, segment);
    float edges = shape->nodes[segment.from].curved ? CURVE_EDGES : 1, nearest = INFINITY, squared;
    point start = curve.p[0];
    for (int e = 0; e < (int)edges; e++) {
        point end = cubic_at(&curve, (float)(e + 1) / edges);
        float share = nearest_on_edge(start, end, to, &squared);
        segment.t = squared < nearest ? ((float)e + share) / edges : segment.t;
        nearest = lesser(nearest, squared);
        start = end;
    }
    return segment;
}

static place place_hit(const chart *map, point from, point direction, ray_hit hit) {
    place found = {NOWHERE};
    point at = plus(from, times(direction, hit.distance));
    float nearest = INFINITY, squared;
    for (int c = 0; isfinite(hit.distance) && c < map->flat.contour_count; c++) {
        contour ring = map->flat.contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            int next = contour_next(ring, i);
            float share =
                nearest_on_edge(map->flat.points[i], map->flat.points[next], at, &squared);
            if (squared >= nearest)
                continue;
            nearest = squared;
            found = map->starts[i];
            found.t += share * ((map->starts[next].t ? map->starts[next].t : 1) - found.t);
        }
    }
    return found;
}

static void survey_segment(survey *found, const chart *map, const outline *shape, place segment) {
    point middle = place_position(shape, (place){segment.from, segment.to, 0.5f});
    float length = distance(shape->nodes[segment.from].at, middle) +
                   distance(middle, shape->nodes[segment.to].at);
    int least = shape->nodes[segment.from].curved ? LEAST_ON_CURVE : LEAST_ON_LINE;
    int count = clamp_int(nearest_int(length / STATION_STEP), least, MOST_STATIONS);
    for (int k = 0; k < count; k++) {
        place here = {segment.from, segment.to, ((float)k + 0.5f) / (float)count};
        point at = place_position(shape, here), out = place_normal(shape, here);
        point in = times(out, -1);
        found->stations[found->count++] = (station){
            here, place_hit(map, at, in, polygon_exit(&map->flat, at, in)),
            place_hit(map, at, out, polygon_entry(&map->flat, at, out)), length / (float)count};
    }
}

void survey_outline(survey *found, const outline *shape) {
    chart map;
    chart_outline(&map, shape);
    found->count = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++)
            survey_segment(found, &map, shape, (place){i, contour_next(ring, i)});
    }
}
