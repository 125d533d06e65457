/* Accents, stops and small signs are a few cells high, which leaves one good way to draw each. */
#pragma once

#include "font/finish.h"
#include "outline/bitmap.h"

/* False for a character that has no pattern so narrow. `bottom` is its lowest row's place. */
bool pixel_pattern(const finish_plan *plan, char32_t character, int widest, bitmap *cells,
                   int *bottom);
