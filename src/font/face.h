/* A typeface in the model's terms: upright, with the baseline at 0 and a fixed cap height. */
#pragma once

#include "font/charset.h"
#include "outline/outline.h"

enum {
    CAP_HEIGHT = 240, /* a unit is an eighth of a hairline, and exactly 3 units of a font file */
    SLANT_PIVOT = 90, /* the height that stays put when a face leans: mid lowercase */
};

typedef struct {
    float advance;
    outline shape; /* without contours where the face lacks the glyph */
} glyph;

typedef struct {
    float slant; /* x a unit of y, taken out of the glyphs */
    float space; /* the advance of a word space */
    glyph glyphs[GLYPH_COUNT];
} face;

static inline bool is_drawn(const glyph *drawn) {
    return drawn->shape.contour_count > 0;
}

/* `character` must be in the charset. */
static inline const glyph *face_glyph(const face *source, char32_t character) {
    return &source->glyphs[glyph_of(character)];
}

static inline transform slanting(float slant) {
    return (transform){1, slant, 1, {-slant * SLANT_PIVOT, 0}};
}
