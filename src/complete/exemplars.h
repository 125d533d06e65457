/* The user's glyphs in the model's terms. They are only looked at: what goes into the font is the
 * original. */
#pragma once

#include "complete/frame.h"
#include "font/measure.h"

typedef struct {
    face face;               /* without a glyph that is too intricate to stand for */
    bool given[GLYPH_COUNT]; /* the user has it, even if it is too intricate */
    box bounds[GLYPH_COUNT];
    bool unspaced[GLYPH_COUNT];
    float shifts[GLYPH_COUNT],
        spacing;    /* what exemplars_space moved them by, and spaced them for */
    float gap;      /* between unspaced letters, as a picture of a word shows it; or NaN */
    float scale;    /* the font's units to one of the face's */
    float baseline; /* that the letters stand on, in the font's units */
    float pixel;    /* the cell of a pixel font, or 0 */
} exemplars;

/* Glyphs from `first_unspaced` on have no bearings. `gap` is in the font's units. */
void exemplars_gather(exemplars *found, const typeface *font, int first_unspaced, float gap);

/* Gives the unspaced glyphs their bearings, for a face with this MEASURE_SPACING or else with the
 * gap that was seen. Returns the spacing. */
float exemplars_space(exemplars *found, float spacing);

/* From the font's units to the face's, upright. */
transform exemplars_placing(const exemplars *found);

/* Lists the face's glyphs, the most telling first, and returns their number. */
int most_telling(const face *source, int glyphs[GLYPH_COUNT]);
