/* The measurements of a face that make up the explicit part of its style. */
#pragma once

#include "font/face.h"

/* Lengths are in the face's units. */
typedef enum {
    MEASURE_STEM,       /* the capitals' upright strokes */
    MEASURE_HAIRLINE,   /* the level parts of round capitals */
    MEASURE_SMALL_STEM, /* the lowercase's upright strokes */
    MEASURE_X_HEIGHT,
    MEASURE_H_WIDTH,
    MEASURE_O_WIDTH,
    MEASURE_N_WIDTH, /* of n */
    MEASURE_SERIF,   /* how far H's feet reach past its stems, both sides together */
    MEASURE_SPACING, /* H's two bearings */
    MEASURE_SPACE,
    MEASURE_SLANT,
    MEASURE_ASCENDER,
    MEASURE_DESCENDER,     /* negative */
    MEASURE_FIGURE_HEIGHT, /* of 1 and 2, which old-style figures keep low */
    MEASURE_MONOSPACED,    /* 0 or 1 */
    MEASURE_ROUNDNESS,     /* the share of O's and S's length that is curved */
    MEASURE_NODES,         /* mean nodes of E, H and L: rounded corners, serifs or roughness */
    MEASURE_PIECES,        /* mean contours of E, H, L and S: above 1 for stencils and effects */
    MEASURE_COUNT
} measure;

enum { LARGEST_MEASURE = 100000 }; /* a stored one past this is damaged */

/* The only glyphs that face_measure reads. */
#define MEASURED_CHARACTERS U"CDEHILMOSUhlnpquvxz12"

/* A measurement whose glyphs the face lacks is NaN. */
void face_measure(const face *source, float measures[MEASURE_COUNT]);

/* Widens the letters, where need be, until H's counter is this many stems wide. */
void measures_open_counters(float measures[MEASURE_COUNT], float stems);

enum { THUMBNAIL_SIDE = 16, THUMBNAIL_SIZE = THUMBNAIL_SIDE * THUMBNAIL_SIDE };

/* The ink, stretched to a square and standardised: its shape without size or proportion. */
void glyph_thumbnail(const glyph *source, float thumbnail[THUMBNAIL_SIZE]);
