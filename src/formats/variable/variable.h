/* Variable TrueType fonts with a weight axis and a slant axis. */
#pragma once

#include "formats/font_object.h"

enum { MOST_WEIGHT_MASTERS = 9 };

/* Whether the typefaces have the same glyphs, points, components and kerning pairs. */
bool masters_agree(const typeface *masters, int count, fontogen_error *error);

/* The masters are upright and agree. The first is the default, and the others rise in the weights
 * that their identities give. The slant axis shears them up to `degrees` to the right. Each hundred
 * of weight is a named instance, upright and slanted. */
fontogen_font *font_create_variable(const typeface *masters, int count, float degrees,
                                    fontogen_error *error);
