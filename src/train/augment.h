/* Augmentation. A model this size would learn the corpus's coordinates by heart, so it never sees a
 * face the same way twice. */
#pragma once

#include "base/random.h"
#include "font/warp.h"
#include "model/style.h"

warp warp_choose(const float measures[MEASURE_COUNT], random_stream *random);

/* Bends a glyph as a hand would in writing it again. */
void rewrite_by_hand(glyph *rewritten, random_stream *random);

/* Adds noise to a style and hides parts of it, so that it cannot serve as a face's name. */
void style_blur(style *seen, random_stream *random);
