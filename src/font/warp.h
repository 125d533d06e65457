/* Changes of proportion that a designer might make to a whole face. They keep every node. */
#pragma once

#include "font/face.h"

typedef struct {
    float stretch;
    point embolden;
    float x_height, lift;  /* the lowercase's top, and how far it rises */
    float ascent, descent; /* how much longer the lowercase's extenders grow */
    float waist;           /* how far the middle bars of letters such as E, B and e rise */
    float squaring;        /* the share by which the handles of quarter curves grow */
    float tracking;        /* added to each bearing */
} warp;

#define NO_WARP ((warp){.stretch = 1})

void warp_glyph(const warp *by, glyph *warped, int glyph_index);
