/* A picture of a font: its name, its characters, and text at several sizes. */
#pragma once

#include "formats/font_reader.h"

/* Appends a PNG file. Characters that the font lacks are left out. */
bool specimen_draw(font_reader *reader, const char *title, buffer *png, fontogen_error *error);
