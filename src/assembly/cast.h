/* The last step: a fount's sorts become a typeface's glyphs, slanted and in font units. */
#pragma once

#include "assembly/fount.h"

/* Keeps the wanted characters, their alternates and the parts of both. `static_font` allows what
 * would make masters incompatible. */
void cast_typeface(const fount *font, const repertoire *wanted, bool static_font, typeface *made);
