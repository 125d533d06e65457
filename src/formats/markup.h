/* Text and numbers in XML, HTML and CSS. */
#pragma once

#include "base/buffer.h"
#include "fontogen.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

enum { MOST_DECIMALS = 6 };

/* Appends text that stays text in an element or a quoted attribute. Characters that XML cannot hold
 * are left out. */
void print_xml_text(buffer *out, const char *text);
/* The same for an entry of the font's name table. */
void print_xml_name(buffer *out, const fontogen_font *font, int id);
/* Appends a CSS string with its quotes, safe also inside an HTML page. */
void print_css_string(buffer *out, const char *text);
/* Appends a number to so many decimals at most, with a point whatever the locale. */
void print_decimal(buffer *out, double value, int places);
/* Appends a space and an attribute whose value is a number. */
void print_attribute(buffer *out, const char *name, double value);

/* Appends the font's @font-face rule. `url` is a file's name, whose extension gives the format, or
 * a data URL of a WOFF2. A variable font gets its ranges of weight and slant. */
void font_face_rule(const fontogen_font *font, const char *url, buffer *css);
