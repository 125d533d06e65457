/* Fonts: opening, looking at and saving them. */
#pragma once

#include "base.h"

typedef struct fontogen_font fontogen_font;

/* Opens a TTF, OTF, WOFF or WOFF2 file. */
fontogen_font *fontogen_font_open(const char *path, fontogen_error *error);
void fontogen_font_destroy(fontogen_font *font);

/* These three stay valid until the font is destroyed. */
const char *fontogen_font_name(const fontogen_font *font); /* such as "Velmora Bold" */
const void *fontogen_font_data(const fontogen_font *font, size_t *size); /* the file's bytes */
/* The words of the prompt that the model does not know, separated by spaces; often "". */
const char *fontogen_font_ignored_words(const fontogen_font *font);

/* The path's extension chooses what is written: .ttf for the font, .png for a specimen. */
bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error);
