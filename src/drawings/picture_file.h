/* Decoding PNG and JPEG files. */
#pragma once

#include "base/error.h"
#include "drawings/bitmap.h"

enum { PICTURE_LIMIT_MB = 256, MOST_MEGAPIXELS = 100 };

bool is_picture(const buffer *contents);

/* Lightness from 0 to 1, the right way up, reduced to a few megapixels. What is drawn on a clear
 * ground comes out black on white. */
bool picture_decode(const buffer *contents, const char *name, bitmap *lightness,
                    fontogen_error *error);
