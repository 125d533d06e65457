/* Augmentation: a random change of width, weight and x-height that a designer might have made. */
#pragma once

#include "base/random.h"
#include "model/style.h"

typedef struct {
    float stretch;
    point embolden;
    float x_height, lift; /* the lowercase's top, and how far it rises */
} warp;

#define NO_WARP ((warp){.stretch = 1})

warp warp_choose(const float measures[MEASURE_COUNT], random_stream *random);
void warp_glyph(const warp *by, glyph *warped, int glyph_index);

/* Adds noise to a style and hides parts of it, so that it cannot serve as a face's name. */
void style_blur(style *seen, random_stream *random);
