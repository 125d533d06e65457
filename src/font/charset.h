/* The characters that models draw: Latin Kernel without its two spaces, then the marks and letters
 * of Latin Core that cannot be composed. Stored files number glyphs by this list, so it may only
 * grow at its end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uchar.h>

enum { ALPHANUMERIC_COUNT = 62, KERNEL_COUNT = 114, GLYPH_COUNT = 158 };

extern const char32_t CHARSET[GLYPH_COUNT + 1];

/* -1 for a character that is not in the list. */
int glyph_of(char32_t character);

bool glyph_among(int glyph, const char32_t *characters);

static inline bool is_capital(int glyph) {
    return glyph < 26;
}

static inline bool is_small_letter(int glyph) {
    return glyph >= 26 && glyph < 52;
}

/* Whether the glyph is built on the x-height: a to z, and æ, ß and their like. */
bool is_lowercase(int glyph);
