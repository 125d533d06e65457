/* Advice on a glyph that is being drawn, in the codec's terms: its likely next rows, and its end.
 */
#pragma once

#include "draw/decoder.h"

enum { MOST_ADVICE = 16 };

/* Where a glyph's origin is put on the grid. A usual left edge then lies just inside it, which
 * tells the model on which side of a first stroke the glyph is. */
point free_form_origin(const style *look);

typedef struct adviser adviser;

/* The face's most telling glyphs become the references. NULL without memory. */
adviser *adviser_create(const fontogen_model *model, const face *given, const style *look,
                        sampling how);
void adviser_destroy(adviser *guide);

typedef struct {
    row next;
    float share; /* of the samples, which end about here */
} advice;

/* Fills in rows that end at different places, the likeliest first, and returns how many. `begun`
 * has its glyph, key and begun rows set. */
int adviser_next(adviser *guide, const drawing *begun, advice ranked[MOST_ADVICE]);

/* All the rows of the best of a few endings. False if the model drew none. */
bool adviser_finish(adviser *guide, const drawing *begun, glyph_rows *whole);
