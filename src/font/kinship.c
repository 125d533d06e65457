#include "font/kinship.h"

#include "base/numbers.h"

static const char32_t *const FAMILIES[] = {
    U"nhmurilk", U"oce",  U"pbdqg", U"aæª", U"vwyxk", U"HEFILTNMU", U"RPBDK",         U"COGQS",
    U"AVWYX",    U"ijıȷ", U"ft",    U"069", U"3852",  U"S$s§",      U",.;:!?‘’“”‚„…", U"([{)]}"};

static bool holds(const char32_t *family, int glyph) {
    while (*family && *family != CHARSET[glyph])
        family++;
    return *family != 0;
}

bool are_kin(int glyph, int other) {
    for (int f = 0; f < COUNT_OF(FAMILIES); f++)
        if (holds(FAMILIES[f], glyph) && holds(FAMILIES[f], other))
            return true;
    return false;
}
