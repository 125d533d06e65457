#include "outline/stroke.h"

static const float PARALLEL_COSINE = 0.85f;

enum { MOST_RAYS = 4 * MAX_STROKE_SAMPLES }; /* a damaged glyph's edge can be of any length */

float stroke_thickness_at(const polygon *shape, point on_edge, point direction) {
    ray_hit hit = polygon_exit(shape, on_edge, to_the_right(direction));
    return dot(hit.edge, direction) < -PARALLEL_COSINE ? hit.distance : NAN;
}

void strokes_add(strokes *found, const polygon *shape, float step) {
    float ahead = step / 2;
    int rays = 0;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++) {
            point a = shape->points[i], b = shape->points[contour_next(ring, i)];
            point direction = unit(minus(b, a));
            float length = distance(a, b);
            for (; ahead < length && rays < MOST_RAYS; rays++) {
                float thickness =
                    stroke_thickness_at(shape, plus(a, times(direction, ahead)), direction);
                if (!isnan(thickness) && found->count < MAX_STROKE_SAMPLES)
                    found->samples[found->count++] =
                        (stroke_sample){thickness, step, direction.y * direction.y};
                ahead += step;
            }
            ahead -= length;
        }
    }
}

float strokes_quantile(const strokes *found, float least_upright, float most_upright, float share) {
    weighted chosen[MAX_STROKE_SAMPLES];
    int count = 0;
    for (const stroke_sample *s = found->samples; s < found->samples + found->count; s++)
        if (s->uprightness >= least_upright && s->uprightness <= most_upright + 1e-3f)
            chosen[count++] = (weighted){s->thickness, s->length};
    return weighted_quantile(chosen, count, share);
}
