#include "drawings/path.h"

#include "outline/fit.h"
#include "outline/tidy.h"

#include <stdlib.h>

enum { CURVE_PROBES = 16 }; /* edges that stand for a curve in measuring */

point affine_apply(const affine *by, point p) {
    return (point){(float)(by->xx * p.x + by->xy * p.y + by->dx),
                   (float)(by->yx * p.x + by->yy * p.y + by->dy)};
}

affine affine_after(affine outer, affine inner) {
    return (affine){outer.xx * inner.xx + outer.xy * inner.yx,
                    outer.yx * inner.xx + outer.yy * inner.yx,
                    outer.xx * inner.xy + outer.xy * inner.yy,
                    outer.yx * inner.xy + outer.yy * inner.yy,
                    outer.xx * inner.dx + outer.xy * inner.dy + outer.dx,
                    outer.yx * inner.dx + outer.yy * inner.dy + outer.dy};
}

affine affine_inverse(affine of) {
    double area = of.xx * of.yy - of.xy * of.yx;
    affine back = {of.yy / area, -of.yx / area, -of.xy / area, of.xx / area};
    return affine_after(back, (affine){1, 0, 0, 1, -of.dx, -of.dy});
}

float affine_scale(const affine *of) {
    return (float)sqrt(fabs(of->xx * of->yy - of->xy * of->yx));
}

void path_add(buffer *path, path_verb verb, const point *points) {
    path_step step = {verb, {points[0]}};
    if (verb != MOVE_TO && path->size) {
        step.p[0] = step_end(path_steps(path) + path_length(path) - 1);
        memcpy(step.p + 1, points, verb * sizeof *points);
    }
    buffer_append(path, &step, sizeof step);
}

void path_add_outline(buffer *path, const outline *shape) {
    for (const contour *ring = shape->contours; ring < shape->contours + shape->contour_count;
         ring++) {
        path_add(path, MOVE_TO, &shape->nodes[ring->first].at);
        for (int i = ring->first; i < ring->first + ring->count; i++) {
            cubic segment = outline_segment(shape, *ring, i);
            bool curved = shape->nodes[i].curved;
            path_add(path, curved ? CUBIC_TO : LINE_TO, segment.p + (curved ? 1 : 3));
        }
    }
}

void path_add_fitted(buffer *path, const polygon *shape, float tolerance, float kink) {
    polygon single = *shape;
    single.contour_count = 1;
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = single.contours[0] = shape->contours[c];
        outline fitted;
        if (fit_outline(&fitted, &single, tolerance)) {
            outline_tidy(&fitted, tolerance);
            outline_smooth_joins(&fitted, kink);
            path_add_outline(path, &fitted);
            continue;
        }
        for (int i = 0; i <= ring.count; i++) /* too rough for curves: its edges are its shape */
            path_add(path, i ? LINE_TO : MOVE_TO, &shape->points[ring.first + i % ring.count]);
    }
}

contour path_contour(const buffer *path, int first) {
    int end = first + 1;
    while (end < path_length(path) && path_steps(path)[end].verb != MOVE_TO)
        end++;
    return (contour){first, end - first};
}

void path_transform(buffer *path, affine by) {
    for (int i = 0; i < path_length(path); i++) {
        path_step *step = path_steps(path) + i;
        for (int k = 0; k <= (int)step->verb; k++)
            step->p[k] = affine_apply(&by, step->p[k]);
    }
}

/* Points along a step, from its start to its end. Returns the number of edges between them. */
static int probe(const path_step *step, point points[CURVE_PROBES + 1]) {
    int edges = step->verb > LINE_TO ? CURVE_PROBES : 1;
    cubic curve = step_cubic(step);
    for (int i = 0; i < edges; i++)
        points[i] = cubic_at(&curve, (float)i / (float)edges);
    points[edges] = step_end(step);
    return edges;
}

typedef struct {
    contour ring;
    box bounds;
    float area;
} survey;

static survey survey_of(const buffer *path, contour ring) {
    survey found = {ring, EMPTY_BOX, 0};
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        point p[CURVE_PROBES + 1], origin = path_steps(path)[ring.first].p[0];
        int edges = probe(path_steps(path) + i, p);
        for (int k = 1; k <= edges; k++) {
            found.bounds = box_with(found.bounds, p[k]);
            found.area += cross(minus(p[k], origin), minus(p[k - 1], origin)) / 2;
        }
    }
    return found;
}

box path_bounds(const buffer *path) {
    return survey_of(path, (contour){0, path_length(path)}).bounds;
}

float path_area(const buffer *path) {
    return survey_of(path, (contour){0, path_length(path)}).area;
}

void path_flatten(const buffer *path, affine by, accuracy limits, polygon *shape) {
    polygon_clear(shape);
    for (int i = 0; i < path_length(path) && !shape->overflowed; i++) {
        cubic curve = step_cubic(path_steps(path) + i);
        for (int k = 0; k < 4; k++)
            curve.p[k] = affine_apply(&by, curve.p[k]);
        if (path_steps(path)[i].verb == MOVE_TO)
            polygon_move(shape, curve.p[0]);
        else
            polygon_curve(shape, &curve, limits);
    }
}

static void replace(buffer *path, buffer *with) {
    with->failed |= path->failed;
    buffer_release(path);
    *path = *with;
}

static void copy_contour(buffer *to, const buffer *path, contour ring, bool reversed) {
    const path_step *steps = path_steps(path) + ring.first;
    if (!reversed) {
        buffer_append(to, steps, ring.count * sizeof *steps);
        return;
    }
    path_add(to, MOVE_TO, steps->p);
    for (const path_step *step = steps + ring.count - 1; step > steps; step--) {
        point back[3] = {0};
        for (int k = 0; k < (int)step->verb; k++)
            back[k] = step->p[step->verb - 1 - k];
        path_add(to, step->verb, back);
    }
}

void path_close(buffer *path) {
    const float rounding = 1e-4f; /* of a contour's size: what relative commands may drift by */
    buffer closed = {0};
    for (contour ring = {0, 0}; ring.first + ring.count < path_length(path);) {
        ring = path_contour(path, ring.first + ring.count);
        path_step *first = path_steps(path) + ring.first, *last = first + ring.count - 1;
        survey found = survey_of(path, ring);
        if (found.area == 0 && ring.count < 4)
            continue;
        bool meets =
            distance(step_end(last), first->p[0]) <= rounding * magnitude(box_size(found.bounds));
        if (meets)
            last->p[last->verb] = first->p[0];
        copy_contour(&closed, path, ring, false);
        if (!meets)
            path_add(&closed, LINE_TO, first->p);
    }
    replace(path, &closed);
}

static bool encloses(const buffer *path, const survey *outer, const survey *inner) {
    if (fabsf(outer->area) <= fabsf(inner->area) || !boxes_meet(outer->bounds, inner->bounds))
        return false;
    cubic first = step_cubic(path_steps(path) + inner->ring.first + 1);
    point at = cubic_at(&first, 0.5f), p[CURVE_PROBES + 1];
    bool inside = false;
    for (int i = 0; i < outer->ring.count; i++)
        for (int k = probe(path_steps(path) + outer->ring.first + i, p); k > 0; k--)
            inside ^= (p[k].y <= at.y) != (p[k - 1].y <= at.y) &&
                      at.x < between(p[k], p[k - 1], (at.y - p[k].y) / (p[k - 1].y - p[k].y)).x;
    return inside;
}

void path_orient(buffer *path, fill_rule rule) {
    buffer found = {0}, oriented = {0};
    for (survey next = {0}; next.ring.first + next.ring.count < path_length(path);) {
        next = survey_of(path, path_contour(path, next.ring.first + next.ring.count));
        buffer_append(&found, &next, sizeof next);
    }
    const survey *all = (const survey *)found.data;
    size_t count = found.size / sizeof *all;
    for (size_t c = 0; c < count; c++) {
        int outside = 0, own = all[c].area > 0 ? 1 : -1;
        for (size_t other = 0; other < count; other++)
            if (encloses(path, &all[other], &all[c]))
                outside += all[other].area > 0 ? 1 : -1;
        bool ink_inside = fills(rule, outside + own);
        if (ink_inside != fills(rule, outside))
            copy_contour(&oriented, path, all[c].ring, ink_inside != (own > 0));
    }
    oriented.failed |= found.failed;
    buffer_release(&found);
    replace(path, &oriented);
}

void path_reverse(buffer *path) {
    buffer reversed = {0};
    for (contour ring = {0, 0}; ring.first + ring.count < path_length(path);) {
        ring = path_contour(path, ring.first + ring.count);
        copy_contour(&reversed, path, ring, true);
    }
    replace(path, &reversed);
}

static point rounded(point p) {
    return (point){roundf(p.x), roundf(p.y)};
}

void path_to_glyph(const buffer *path, font_glyph *made) {
    for (contour ring = {0, 0}; ring.first + ring.count < path_length(path);) {
        ring = path_contour(path, ring.first + ring.count);
        size_t before = made->points.size;
        for (int i = ring.first + 1; i < ring.first + ring.count; i++) {
            const path_step *step = path_steps(path) + i;
            if (step->verb == LINE_TO && distance(rounded(step->p[0]), rounded(step->p[1])) == 0)
                continue;
            point_kind control = step->verb == CUBIC_TO ? CUBIC_CONTROL : QUADRATIC_CONTROL;
            for (int k = 0; k < (int)step->verb; k++)
                buffer_append(&made->points,
                              &(path_point){rounded(step->p[k]), k ? control : ON_CURVE, false},
                              sizeof(path_point));
        }
        if (made->points.size < before + 3 * sizeof(path_point))
            made->points.size = before;
        else
            glyph_points(made)[glyph_point_count(made) - 1].ends_contour = true;
    }
    made->points.failed |= path->failed;
}
