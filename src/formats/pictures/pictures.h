/* The formats that show a font. Each appends a file. */
#pragma once

#include "formats/font_object.h"

/* A PNG of its name, its characters, and text at several sizes. What it lacks is left out. */
bool write_specimen(const fontogen_font *font, buffer *png, fontogen_error *error);
/* An SVG of every glyph. */
bool write_glyph_sheet(const fontogen_font *font, buffer *svg, fontogen_error *error);
/* A page that holds the font: a specimen, a spacing proof and its @font-face rule. */
bool write_proof(const fontogen_font *font, buffer *html, fontogen_error *error);

/* A BMFont description in its text form, and its one picture, which it calls `page_name`. */
bool write_atlas(const fontogen_font *font, const fontogen_save_options *options,
                 const char *page_name, buffer *description, buffer *png, fontogen_error *error);
