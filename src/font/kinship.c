#include "font/kinship.h"

#include "base/numbers.h"

static const char32_t *const FAMILIES[] = {
    U"nhmurilk", U"oce",  U"pbdqg", U"aæª", U"vwyxk", U"HEFILTNMU", U"RPBDK",         U"COGQS",
    U"AVWYX",    U"ijıȷ", U"ft",    U"069", U"3852",  U"S$s§",      U",.;:!?‘’“”‚„…", U"([{)]}"};

bool are_kin(int glyph, int other) {
    for (int f = 0; f < COUNT_OF(FAMILIES); f++)
        if (glyph_among(glyph, FAMILIES[f]) && glyph_among(other, FAMILIES[f]))
            return true;
    return false;
}
