/* Measuring the thickness of strokes, by casting rays across the ink from its edges. */
#pragma once

#include "outline/polygon.h"

enum { MAX_STROKE_SAMPLES = 1024 };

typedef struct {
    float thickness;
    float length;      /* of the piece of edge that the sample stands for */
    float uprightness; /* 1 on a vertical edge, 0 on a horizontal one */
} stroke_sample;

typedef struct {
    int count;
    stroke_sample samples[MAX_STROKE_SAMPLES];
} strokes;

/* The distance across the ink from a point on an edge that runs in a unit direction; NaN where
 * the far side is not roughly parallel, as at a join. */
float stroke_thickness_at(const polygon *shape, point on_edge, point direction);

/* Adds a sample for about every `step` units of edge. */
void strokes_add(strokes *found, const polygon *shape, float step);

/* A quantile of thickness over the samples with an uprightness in a range; NaN if there are none.
 */
float strokes_quantile(const strokes *found, float least_upright, float most_upright, float share);
