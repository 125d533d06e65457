/* The names and licence of a completed font. Our notices follow the input's, which always stay. */
#pragma once

#include "complete/sources.h"

/* Completes the identity from `measured`, whose family is the name to take if the input's cannot
 * stay or `renamed` is set. Tells the user of a clash. Returns whether the name changed. */
bool settle_identity(sources *read, const font_identity *measured, bool renamed,
                     const fontogen_completion *given);

/* The text for an entry of the name table that completing changes. */
void completed_name(const sources *read, name_id which, buffer *text);
