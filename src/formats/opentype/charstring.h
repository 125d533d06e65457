/* A glyph as a Type 2 charstring. */
#pragma once

#include "formats/opentype/hints.h"

/* Appends an integer of 16 bits, as charstrings and CFF's dictionaries both write it. */
void put_cff_integer(buffer *data, int value);

/* The advance is written as its difference from `nominal_advance`. */
void put_charstring(buffer *data, const typeface *font, int index, const font_hints *hints,
                    int nominal_advance);
