/* A glyph's two sides as spacing and kerning see them: the paper beside the ink, band by band. */
#pragma once

#include "assembly/fount.h"

/* From below the descenders to above a capital's accent. The outer two take all that lies beyond.
 */
enum { BAND_HEIGHT = 8, BAND_COUNT = 56, BASELINE_BAND = 13, NO_INK = 1000 };
enum { ZONE_COUNT = 9, SIDE_FEATURES = 2 * ZONE_COUNT + 2, FONT_FEATURES = 12, PAIR_FEATURES = 10 };

typedef struct {
    float gaps[BAND_COUNT]; /* to the edge of the advance; negative where ink overhangs */
    float felt[BAND_COUNT]; /* less where ink is near above or below, as the eye has it */
    float bearing;          /* the least gap from the baseline to the cap height */
    float width;            /* of the ink there */
} profile;

/* By pair_side: the right side is the one that counts in the first of a pair. */
void profiles_of(const fount *font, const sort *source, profile sides[2]);

/* What all of a font's spacing is measured against. */
typedef struct {
    int x_band;      /* the first above the small letters */
    float bearing;   /* H's */
    float clearance; /* the least paper that may lie between two glyphs */
    bool touching;   /* the small letters run into each other by design */
    float features[FONT_FEATURES];
} rhythm;

/* False where the fount lacks H, O, n or o. */
bool rhythm_of(fount *font, rhythm *found);

/* The shape of a side, whatever its bearing, and then its bearing. */
void side_features(const rhythm *beat, const profile *side, float features[SIDE_FEATURES]);
void pair_features(const rhythm *beat, const profile *first, const profile *second,
                   float features[PAIR_FEATURES]);

/* The kerning below which two sides are nearer than the clearance. */
float least_kerning(const rhythm *beat, const profile *first, const profile *second);
