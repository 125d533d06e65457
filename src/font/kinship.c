#include "font/kinship.h"

#include "base/numbers.h"

#include <ctype.h>

static const char32_t *const FAMILIES[] = {
    U"nhmurilk", U"oce",  U"pbdqg", U"aæª", U"vwyxk", U"HEFILTNMU", U"RPBDK",         U"COGQS",
    U"AVWYX",    U"ijıȷ", U"ft",    U"069", U"3852",  U"S$s§",      U",.;:!?‘’“”‚„…", U"([{)]}"};

bool are_kin(int glyph, int other) {
    for (int f = 0; f < COUNT_OF(FAMILIES); f++)
        if (glyph_among(glyph, FAMILIES[f]) && glyph_among(other, FAMILIES[f]))
            return true;
    return false;
}

static int shape_of(int glyph) {
    char32_t character = CHARSET[glyph];
    return character == '0'                       ? 'o'
           : character == '9'                     ? 'g'
           : character == 'I' || character == '1' ? 'l'
                                                  : tolower((int)character);
}

bool look_alike(int glyph, int other) {
    return shape_of(other) == shape_of(glyph) &&
           (other == glyph || !(is_capital(other) && glyph_among(glyph, U"abdeghqr1")));
}
