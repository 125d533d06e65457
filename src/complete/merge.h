/* Putting the new glyphs into the user's typeface, at its size. */
#pragma once

#include "complete/exemplars.h"

/* Where a glyph of the whole font came from. */
typedef struct {
    bool is_new; /* it is not in the user's font: the model's, or a drawing */
    int twin;    /* the glyph of the assembled typeface that stands for it, or -1 */
} origin;

typedef struct {
    buffer origins; /* of origin, by glyph */
    buffer kerning; /* the pairs of the whole font that were added */
    int first_rule; /* the substitutions from here on were added */
} additions;

/* What may be taken besides characters. */
typedef struct {
    bool features; /* those that concern new glyphs only */
    bool notdef;   /* in place of a blank one */
} extras;

/* A blank glyph is filled where it is; the others go at the end. Glyphs from `first_unspaced` on
 * take the exemplars' bearings.  */
void merge_typefaces(typeface *whole, int first_unspaced, const exemplars *found,
                     const typeface *made, extras what, additions *added);
void additions_release(additions *added);

/* The user's pairs stay. An accented letter kerns as its base does, and every other new glyph as it
 * does in `made`. Groups are numbered afresh. */
void merge_kerning(typeface *whole, const typeface *made, float scale, additions *added);

/* Whether the font has ink for a character, or for a space any glyph. */
bool has_character(const typeface *font, char32_t character);

static inline origin *origin_of(const additions *added, int index) {
    return (origin *)added->origins.data + index;
}
