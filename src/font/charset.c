#include "font/charset.h"

#define CHARACTERS                                                                                 \
    U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"                              \
    U".,:;!?'\"‘’“”()[]{}-–—_/\\|&@#%*$¢£¥€+−×÷=<>^~`°·•…©®™"       \
    U"§¶¡¿«»‹›‚„ªº¨¯´¸ˆˇ˘˙˚˛˜˝\u0326ÆÐØÞŒŁĦẞßæðøþœłđħıȷ"

_Static_assert(sizeof CHARACTERS == sizeof CHARSET, "GLYPH_COUNT must count the characters");

const char32_t CHARSET[GLYPH_COUNT + 1] = CHARACTERS;

int glyph_of(char32_t character) {
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++)
        if (CHARSET[glyph] == character)
            return glyph;
    return -1;
}

bool is_lowercase(int glyph) {
    return is_small_letter(glyph) || (glyph >= KERNEL_COUNT && glyph >= glyph_of(U'ß'));
}

bool glyph_among(int glyph, const char32_t *characters) {
    while (*characters && *characters != CHARSET[glyph])
        characters++;
    return *characters != 0;
}
