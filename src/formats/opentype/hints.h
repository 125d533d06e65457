/* PostScript hints: the heights and stems that a rasteriser should keep alike and sharp. */
#pragma once

#include "font/typeface.h"

enum { MOST_ZONES = 7, MOST_STEMS = 20 /* 40 operands fit CFF's stack of 48 */ };

typedef enum { LEVEL_STEMS, UPRIGHT_STEMS } stem_axis;

typedef struct {
    int count;
    int values[2 * MOST_ZONES]; /* ascending */
} hint_values;

typedef struct {
    hint_values zones;       /* the bottom and top of the baseline's zone, and of those above */
    hint_values lower_zones; /* the same for descenders */
    int zone_scale;          /* BlueScale in millionths: the size to which overshoots are hidden */
    hint_values widths[2];   /* the usual stems, by stem_axis */
    int widest_stem;
    bool upright;
} font_hints;

font_hints typeface_hints(const typeface *font);

/* A lone edge is a stem with a width of -20 (a top) or -21 (a bottom), as in CFF. */
typedef struct {
    int from, to;
} stem_hint;

/* The stems of a traced glyph, in ascending order and apart from each other. Returns how many. */
int find_stems(const font_hints *hints, const buffer *steps, stem_axis axis,
               stem_hint stems[MOST_STEMS]);
