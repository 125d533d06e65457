/* The classic recipe's codec: a font as one sequence of tokens. Each glyph is its own token and
 * then its path, as commands that are followed by points of a grid. EOS ends the font. */
#pragma once

#include "base/buffer.h"
#include "outline/polygon.h"

enum { CLASSIC_GLYPHS = 40, TOKEN_GRID = 150, MOST_GLYPH_TOKENS = 320, MOST_FONT_TOKENS = 8192 };

/* The glyphs come before these, and the points after them, row by row from the bottom. */
enum {
    TOKEN_MOVE = CLASSIC_GLYPHS,
    TOKEN_LINE,
    TOKEN_QUADRATIC, /* as in TrueType: a node is implied midway between two controls */
    TOKEN_CUBIC,
    TOKEN_CLOSE,
    TOKEN_EOS,
    TOKEN_PAD,
    FIRST_POINT,
    VOCABULARY_SIZE = FIRST_POINT + TOKEN_GRID * TOKEN_GRID
};

enum { FEWEST_GLYPH_TOKENS = 8 }; /* its own, and a triangle's */

typedef uint16_t font_token;

extern const char CLASSIC_CHARACTERS[CLASSIC_GLYPHS + 1];

typedef struct {
    int count;
    font_token tokens[MOST_GLYPH_TOKENS];
} glyph_tokens;

/* Appends a font's tokens. `paths` holds each glyph's path_points, in any units. A glyph that is
 * empty or too long is left out. Returns how many capitals are in. */
int tokens_encode_font(buffer *tokens, const buffer paths[CLASSIC_GLYPHS]);

/* Whether a glyph, which has its own token and may grow to `limit`, may go on with `next`. Any
 * glyph's token, or EOS, ends it. */
bool token_allowed(const glyph_tokens *so_far, int limit, int next);

/* The path of a glyph that kept to the grammar, in a face's units. */
void tokens_decode(const glyph_tokens *whole, polygon *shape);
