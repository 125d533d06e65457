#include "outline/quadratic.h"

/* Each piece of the cubic suggests one control point from its start's tangent and one from its
 * end's. The first piece takes the former, the last the latter, and those between a blend. */
void quadratic_controls(const cubic *curve, int count, point *controls) {
    float step = 1 / (float)count;
    for (int i = 0; i < count; i++) {
        float from = (float)i * step, to = from + step;
        point ahead = plus(cubic_at(curve, from), times(cubic_velocity(curve, from), step / 2));
        point behind = minus(cubic_at(curve, to), times(cubic_velocity(curve, to), step / 2));
        controls[i] = between(ahead, behind, (float)i / (float)(count - 1));
    }
}

static float spline_error(const cubic *curve, int count, const point *controls) {
    enum { CHECKS = 4 };
    float worst = 0;
    for (int i = 0; i < count; i++) {
        point start = i ? between(controls[i - 1], controls[i], 0.5f) : curve->p[0];
        point end = i + 1 < count ? between(controls[i], controls[i + 1], 0.5f) : curve->p[3];
        for (int k = 1; k <= CHECKS; k++) {
            float t = (float)k / CHECKS;
            point on_spline =
                between(between(start, controls[i], t), between(controls[i], end, t), t);
            worst =
                greater(worst, distance(on_spline, cubic_at(curve, ((float)i + t) / (float)count)));
        }
    }
    return worst;
}

int quadratic_spline(const cubic *curve, float tolerance, point controls[MAX_SPLINE_CONTROLS]) {
    int count = 1;
    do
        quadratic_controls(curve, ++count, controls);
    while (count < MAX_SPLINE_CONTROLS && spline_error(curve, count, controls) > tolerance);
    return count;
}
