/* Paths of any size: buffers of path_step, in which every contour starts with a move. */
#pragma once

#include "font/typeface.h"
#include "outline/overlap.h"

/* As in SVG and UFO: x' = xx x + xy y + dx, and y' = yx x + yy y + dy. */
typedef struct {
    double xx, yx, xy, yy, dx, dy;
} affine;

static inline affine affine_scaling(double scale, point shift) {
    return (affine){scale, 0, 0, scale, shift.x, shift.y};
}

/* Anticlockwise where y is up, in radians. */
static inline affine affine_rotation(double angle) {
    return (affine){cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0};
}

#define NO_CHANGE ((affine){1, 0, 0, 1, 0, 0})

point affine_apply(const affine *by, point p);
/* `inner` first, then `outer`. */
affine affine_after(affine outer, affine inner);
affine affine_inverse(affine of);
/* The factor on lengths, averaged over directions. */
float affine_scale(const affine *of);

static inline box box_union(box a, box b) {
    return box_with(box_with(a, b.low), b.high);
}

static inline box box_grown(box bounds, float by) {
    return (box){minus(bounds.low, (point){by, by}), plus(bounds.high, (point){by, by})};
}

static inline int path_length(const buffer *path) {
    return (int)(path->size / sizeof(path_step));
}

static inline path_step *path_steps(const buffer *path) {
    return (path_step *)path->data;
}

static inline point step_end(const path_step *step) {
    return step->p[step->verb];
}

/* Continues from the path's end. `points` holds the controls, then the end. */
void path_add(buffer *path, path_verb verb, const point *points);
void path_add_outline(buffer *path, const outline *shape);
/* Fits each contour with curves, within the tolerance where its detail allows. A join that turns by
 * less than `kink` becomes smooth. */
void path_add_fitted(buffer *path, const polygon *shape, float tolerance, float kink);

/* The steps from `first`, which is a move, up to the next move. */
contour path_contour(const buffer *path, int first);

void path_transform(buffer *path, affine by);
/* The box around the ink, which its controls may lie outside. */
box path_bounds(const buffer *path);
/* Positive for a path that runs clockwise on the whole. */
float path_area(const buffer *path);

void path_flatten(const buffer *path, affine by, accuracy limits, polygon *shape);

/* Closes every contour, and drops those without area. */
void path_close(buffer *path);
/* Turns closed contours that do not cross so that the non-zero fill is what `rule` filled, with ink
 * on their right. Drops those that bound nothing. */
void path_orient(buffer *path, fill_rule rule);
void path_reverse(buffer *path);

/* Appends the closed path to a glyph, rounded to whole units. */
void path_to_glyph(const buffer *path, font_glyph *made);
