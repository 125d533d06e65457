/* The public font: a finished file in memory. */
#pragma once

#include "base/buffer.h"
#include "fontogen.h"

struct fontogen_font {
    buffer data, name, ignored_words;
    buffer source; /* the path that it was opened from, if any */
};
