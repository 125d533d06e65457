#include "outline/split.h"

cubic cubic_part(const cubic *curve, float from, float to) {
    point start = from > 0 ? cubic_at(curve, from) : curve->p[0];
    point end = to < 1 ? cubic_at(curve, to) : curve->p[3];
    float third = (to - from) / 3;
    return (cubic){{start, plus(start, times(cubic_velocity(curve, from), third)),
                    minus(end, times(cubic_velocity(curve, to), third)), end}};
}

box polygon_slice(const polygon *shape, float bottom, float top) {
    box ink = EMPTY_BOX;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point a = shape->points[i], b = shape->points[contour_next(ring, i)];
            if (a.y == b.y || greater(a.y, b.y) < bottom || lesser(a.y, b.y) > top)
                continue;
            ink = box_with(ink, between(a, b, (clamp(a.y, bottom, top) - a.y) / (b.y - a.y)));
            ink = box_with(ink, between(a, b, (clamp(b.y, bottom, top) - a.y) / (b.y - a.y)));
        }
    }
    return ink;
}
