/* Writing a face as a TrueType font. */
#pragma once

#include "font/identity.h"

/* Appends the file: the drawn glyphs, slanted and scaled, with .notdef and the two spaces. */
void truetype_write(const face *source, const font_identity *identity, buffer *file);
