/* Which glyphs share their construction. */
#pragma once

#include "font/charset.h"

/* Drawn first, in this order, as the references for all other glyphs. Between them they show most
 * of a face's parts. */
#define ANCHORS U"nHoRapC,"
enum { ANCHOR_COUNT = 8 };

bool are_kin(int glyph, int other);

/* Whether a letter or figure may rightly have the shape of `other`, once size is set aside. */
bool look_alike(int glyph, int other);
