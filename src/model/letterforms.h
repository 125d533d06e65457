/* Letterforms: for each character, the mean thumbnails of the main shapes that designers give it. A
 * candidate that is far from all of its own, or nearer to another letter's, is hard to read. They
 * are for ranking alone, and far too blurred to draw from. */
#pragma once

#include "base/tensor_file.h"
#include "font/measure.h"

enum { FORMS_A_GLYPH = 32 };

typedef struct {
    bool known; /* false in a model that was trained without them */
    int8_t forms[KERNEL_COUNT][FORMS_A_GLYPH][THUMBNAIL_SIZE];
} letterforms;

/* Stores a thumbnail of unit length. */
void letterform_set(int8_t form[THUMBNAIL_SIZE], const float thumbnail[THUMBNAIL_SIZE]);

/* Correlations with the nearest form of a glyph's own character, and with that of a letter or
 * figure that it should not be taken for. Both are 0 where there is nothing to compare. */
typedef struct {
    float own, rival;
} resemblance;

resemblance letterforms_compare(const letterforms *all, const glyph *drawn, int glyph_index);

void letterforms_write(const letterforms *all, tensor_writer *writer);
bool letterforms_read(letterforms *all, const tensor_file *file, fontogen_error *error);
