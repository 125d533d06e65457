/* The web's compressed container. */
#pragma once

#include "formats/opentype/sfnt.h"

/* Appends the file. */
void woff2_write(const sfnt *tables, buffer *file);
