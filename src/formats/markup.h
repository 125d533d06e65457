/* Text and numbers in XML, HTML and CSS. */
#pragma once

#include "base/buffer.h"
#include "fontogen.h"

/* Appends text that stays text in an element or a quoted attribute. Characters that XML cannot hold
 * are left out. */
void print_xml_text(buffer *out, const char *text);
/* Appends a CSS string with its quotes, safe also inside an HTML page. */
void print_css_string(buffer *out, const char *text);
/* Appends a number to three decimals at most, with a point whatever the locale. */
void print_decimal(buffer *out, double value);

/* Appends the font's @font-face rule. `url` is a file's name, whose extension gives the format, or
 * a data URL of a WOFF2. A variable font gets its ranges of weight and slant. */
void font_face_rule(const fontogen_font *font, const char *url, buffer *css);
