/* Points and cubic Béziers. y points up. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

typedef struct {
    float x, y;
} point;

typedef struct {
    point low, high;
} box;

typedef struct {
    point p[4];
} cubic;

#define EMPTY_BOX ((box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline point plus(point a, point b) {
    return (point){a.x + b.x, a.y + b.y};
}

static inline point minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y};
}

static inline point times(point a, float factor) {
    return (point){a.x * factor, a.y * factor};
}

static inline point between(point a, point b, float t) {
    return plus(a, times(minus(b, a), t));
}

static inline float dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the left of a. */
static inline float cross(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

static inline float magnitude(point a) {
    return sqrtf(dot(a, a));
}

static inline float distance(point a, point b) {
    return magnitude(minus(a, b));
}

/* Zero for a zero vector. */
static inline point unit(point a) {
    return times(a, 1 / (magnitude(a) + 1e-12f));
}

/* Ink lies to the right of an outline's direction. */
static inline point to_the_right(point direction) {
    return (point){direction.y, -direction.x};
}

static inline float angle_of(point direction) {
    return atan2f(direction.y, direction.x);
}

static inline point at_angle(float angle) {
    return (point){cosf(angle), sinf(angle)};
}

/* The signed turn from one direction to another, in radians. */
static inline float turn_between(point from, point to) {
    return atan2f(cross(from, to), dot(from, to));
}

static inline float distance_to_edge(point p, point a, point b) {
    point along = minus(b, a);
    float t = dot(minus(p, a), along) / (dot(along, along) + 1e-12f);
    return distance(p, between(a, b, clamp(t, 0, 1)));
}

static inline box box_with(box bounds, point p) {
    return (box){{lesser(bounds.low.x, p.x), lesser(bounds.low.y, p.y)},
                 {greater(bounds.high.x, p.x), greater(bounds.high.y, p.y)}};
}

static inline point box_size(box bounds) {
    return minus(bounds.high, bounds.low);
}

static inline bool boxes_meet(box a, box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/* The product of the sides of the line ab on which c and d lie: negative for opposite sides. */
static inline float sides_product(point a, point b, point c, point d) {
    return cross(minus(b, a), minus(c, a)) * cross(minus(b, a), minus(d, a));
}

/* Whether the edges ab and cd cross or touch. */
static inline bool edges_meet(point a, point b, point c, point d) {
    return sides_product(a, b, c, d) <= 0 && sides_product(c, d, a, b) <= 0 &&
           boxes_meet(box_with((box){a, a}, b), box_with((box){c, c}, d));
}

static inline point cubic_at(const cubic *c, float t) {
    point a = between(c->p[0], c->p[1], t), b = between(c->p[1], c->p[2], t);
    return between(between(a, b, t), between(b, between(c->p[2], c->p[3], t), t), t);
}

static inline point cubic_velocity(const cubic *c, float t) {
    point a = minus(c->p[1], c->p[0]), b = minus(c->p[2], c->p[1]), d = minus(c->p[3], c->p[2]);
    return times(between(between(a, b, t), between(b, d, t), t), 3);
}

/* x' = xx x + xy y + shift.x, and y' = yy y + shift.y: all that type needs. */
typedef struct {
    float xx, xy, yy;
    point shift;
} transform;

static inline point transformed(point p, const transform *t) {
    return (point){t->xx * p.x + t->xy * p.y + t->shift.x, t->yy * p.y + t->shift.y};
}
