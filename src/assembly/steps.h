/* The steps of assembly, in their order. Each works on whatever sorts the fount has. */
#pragma once

#include "assembly/fount.h"

/* Moves the bearings of letters and punctuation towards those that their outlines suggest. */
void refine_spacing(fount *font);
/* Gives the small letters of a script strokes that meet. */
void join_letters(fount *font);
/* Makes a pixel font's barred and dotless letters of their bases' cells. */
void redraw_in_pixels(fount *font);

/* The combining marks, with their forms for capitals and for ı. */
void add_marks(fount *font);
void place_anchors(fount *font);
void compose_accented_letters(fount *font);

/* Alternates, and the rules that lead to them. */
void add_alternates(fount *font);
/* For all masters together, so that they have the same ligatures. */
void add_ligatures(fount *masters, int count);
