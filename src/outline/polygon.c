#include "outline/polygon.h"

static const float SAME_POINT = 0.02f;
static const float STRAIGHT_HANDLE = 0.15f; /* a curve with handles this near its chord is a line */

void polygon_clear(polygon *shape) {
    shape->point_count = shape->contour_count = 0;
    shape->overflowed = false;
}

void polygon_move(polygon *shape, point to) {
    shape->overflowed |= shape->contour_count == MAX_CONTOURS || shape->point_count == MAX_POINTS;
    if (shape->overflowed)
        return;
    shape->contours[shape->contour_count++] = (contour){shape->point_count, 1};
    shape->points[shape->point_count++] = to;
}

void polygon_line(polygon *shape, point to) {
    shape->overflowed |= shape->point_count == MAX_POINTS;
    if (shape->overflowed)
        return;
    contour *ring = &shape->contours[shape->contour_count - 1];
    if (distance(to, shape->points[shape->point_count - 1]) > SAME_POINT &&
        distance(to, shape->points[ring->first]) > SAME_POINT) {
        shape->points[shape->point_count++] = to;
        ring->count++;
    }
}

void polygon_curve(polygon *shape, const cubic *curve, accuracy limits) {
    const point *p = curve->p;
    if (greater(distance_to_edge(p[1], p[0], p[3]), distance_to_edge(p[2], p[0], p[3])) >
        STRAIGHT_HANDLE) {
        point a = minus(p[1], p[0]), b = minus(p[2], p[1]), c = minus(p[3], p[2]);
        float length = magnitude(a) + magnitude(b) + magnitude(c);
        float turn = fabsf(turn_between(a, b)) + fabsf(turn_between(b, c));
        float wanted = greater(length / limits.step, turn / limits.turn);
        int steps = (int)clamp(ceilf(wanted), 2, MAX_POINTS);
        for (int i = 1; i < steps; i++)
            polygon_line(shape, cubic_at(curve, (float)i / (float)steps));
    }
    polygon_line(shape, p[3]);
}

void polygon_from_outline(polygon *shape, const outline *source, accuracy limits) {
    polygon_clear(shape);
    for (int c = 0; c < source->contour_count; c++) {
        contour ring = source->contours[c];
        polygon_move(shape, source->nodes[ring.first].at);
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            cubic segment = outline_segment(source, ring, i);
            polygon_curve(shape, &segment, limits);
        }
    }
}

void polygon_reverse_contour(polygon *shape, contour ring) {
    for (int a = ring.first, b = ring.first + ring.count - 1; a < b; a++, b--) {
        point kept = shape->points[a];
        shape->points[a] = shape->points[b];
        shape->points[b] = kept;
    }
}

box polygon_contour_bounds(const polygon *shape, contour ring) {
    box bounds = EMPTY_BOX;
    for (int i = ring.first; i < ring.first + ring.count; i++)
        bounds = box_with(bounds, shape->points[i]);
    return bounds;
}

box polygon_bounds(const polygon *shape) {
    return polygon_contour_bounds(shape, (contour){0, shape->point_count});
}

float polygon_contour_area(const polygon *shape, contour ring) {
    float twice = 0;
    for (int i = ring.first; i < ring.first + ring.count; i++)
        twice += cross(shape->points[contour_next(ring, i)], shape->points[i]);
    return twice / 2;
}

int polygon_winding(const polygon *shape, point around, int skipped) {
    int winding = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; c != skipped && i < ring.first + ring.count; i++) {
            point a = shape->points[i], b = shape->points[contour_next(ring, i)];
            bool rising = b.y > a.y;
            if ((a.y <= around.y) != (b.y <= around.y) &&
                (cross(minus(b, a), minus(around, a)) > 0) == rising)
                winding += rising ? -1 : 1;
        }
    }
    return winding;
}

int polygon_misdirected(const polygon *shape) {
    int count = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        int outside = polygon_winding(shape, shape->points[ring.first], c);
        count += outside != (polygon_contour_area(shape, ring) > 0 ? 0 : 1);
    }
    return count;
}

/* Consecutive edges under one box, so that most pairs of edges are never compared. */
enum { CHAIN_LENGTH = 12, MAX_CHAINS = MAX_POINTS / CHAIN_LENGTH + MAX_CONTOURS };

typedef struct {
    contour ring;
    int first, end;
    box bounds;
} chain;

static int chain_crossings(const point *p, const chain *a, const chain *b) {
    int count = 0;
    for (int i = a->first; i < a->end; i++) {
        int after_i = contour_next(a->ring, i);
        if (!boxes_meet(box_with((box){p[i], p[i]}, p[after_i]), b->bounds))
            continue;
        for (int j = max_int(b->first, i + 1); j < b->end; j++) {
            int after_j = contour_next(b->ring, j);
            count += j != after_i && after_j != i && edges_meet(p[i], p[after_i], p[j], p[after_j]);
        }
    }
    return count;
}

int polygon_crossings(const polygon *shape, int limit) {
    chain chains[MAX_CHAINS];
    int chain_count = 0, count = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i += CHAIN_LENGTH) {
            chain *added = &chains[chain_count++];
            *added = (chain){ring,
                             i,
                             min_int(i + CHAIN_LENGTH, ring.first + ring.count),
                             {shape->points[i], shape->points[i]}};
            for (int k = i; k < added->end; k++)
                added->bounds = box_with(added->bounds, shape->points[contour_next(ring, k)]);
        }
    }
    for (int a = 0; a < chain_count && count < limit; a++)
        for (int b = a; b < chain_count; b++)
            if (boxes_meet(chains[a].bounds, chains[b].bounds))
                count += chain_crossings(shape->points, &chains[a], &chains[b]);
    return min_int(count, limit);
}

/* `facing` is 1 to meet edges from their ink's side, and -1 from their paper's. */
static ray_hit cast_ray(const polygon *shape, point from, point direction, float facing) {
    ray_hit hit = {INFINITY, {0, 0}};
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        point a = minus(shape->points[ring.first + ring.count - 1], from);
        float side_a = facing * cross(direction, a);
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point b = minus(shape->points[i], from);
            float side_b = facing * cross(direction, b);
            if (side_a > 0 && side_b <= 0) {
                float reach = dot(direction, between(a, b, side_a / (side_a - side_b)));
                if (reach > 0 && reach < hit.distance)
                    hit = (ray_hit){reach, minus(b, a)};
            }
            a = b;
            side_a = side_b;
        }
    }
    hit.edge = unit(hit.edge);
    return hit;
}

ray_hit polygon_exit(const polygon *shape, point from, point direction) {
    return cast_ray(shape, from, direction, 1);
}

ray_hit polygon_entry(const polygon *shape, point from, point direction) {
    return cast_ray(shape, from, direction, -1);
}

float polygon_area(const polygon *shape) {
    float area = 0;
    for (int c = 0; c < shape->contour_count; c++)
        area += polygon_contour_area(shape, shape->contours[c]);
    return area;
}

point polygon_span(const polygon *shape, float height) {
    const float far = 1024; /* past any glyph, yet near enough to cost no precision */
    return (point){polygon_entry(shape, (point){-far, height}, (point){1, 0}).distance - far,
                   far - polygon_entry(shape, (point){far, height}, (point){-1, 0}).distance};
}

int polygon_add_leans(const polygon *shape, weighted *leans, int count) {
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++)
        for (int i = ring->first; i < ring->first + ring->count && count < MAX_POINTS; i++) {
            point edge = minus(shape->points[contour_next(*ring, i)], shape->points[i]);
            if (fabsf(edge.y) > fabsf(edge.x))
                leans[count++] = (weighted){edge.x / edge.y, edge.y * edge.y};
        }
    return count;
}
