/* Taking the printed lines of ruled or squared paper out of a picture's ink. */
#pragma once

#include "drawings/bitmap.h"

/* Strokes that cross a line or lie on it stay. Returns whether there was any line. */
bool ruling_erase(bitmap *ink);
