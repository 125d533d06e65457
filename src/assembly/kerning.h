/* Class kerning from the outlines: what the regression suggests, and never so tight that two glyphs
 * collide. */
#pragma once

#include "assembly/fount.h"

/* Gives the masters' typefaces the same groups and pairs. `indices` are choose_sorts's. False
 * without memory. */
bool kern_typefaces(fount *masters, int count, const int *indices, typeface *typefaces);
