/* A fount's sorts become a typeface's glyphs, slanted and in font units. */
#pragma once

#include "assembly/fount.h"

/* Numbers the sorts of the wanted characters, their alternates and the parts of both, and gives the
 * others NO_SORT. */
void choose_sorts(const fount *font, const repertoire *wanted, int indices[MOST_SORTS]);

void cast_typeface(const fount *font, const repertoire *wanted, const int *indices, typeface *made);
