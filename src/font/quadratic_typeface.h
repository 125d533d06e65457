/* Typefaces with TrueType's curves. */
#pragma once

#include "font/typeface.h"

/* Copies each typeface with quadratic curves for its cubics, and whole coordinates. Several are
 * point-compatible masters, and stay so. The caller checks and releases the copies. */
void typefaces_to_quadratic(const typeface *sources, int count, typeface *converted);
