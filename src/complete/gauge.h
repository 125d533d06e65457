/* Measuring a face from whichever glyphs it has. */
#pragma once

#include "complete/exemplars.h"
#include "model/style.h"

/* What the glyphs show of their style; the rest is NaN. */
style gauge_style(const style_basis *basis, const exemplars *found);

/* The advance that all the spaced glyphs share, if their letters are not alike in width; or 0. */
float gauge_pitch(const exemplars *found);

/* Where a hand has one even pen, this takes its thicknesses from every letter and figure. */
void gauge_pen(const exemplars *found, float measures[MEASURE_COUNT]);
