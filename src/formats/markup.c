#include "formats/markup.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/font_object.h"
#include "formats/opentype/tables.h"
#include "formats/reading/read_typeface.h"

void print_xml_text(buffer *out, const char *text) {
    for (char32_t c; (c = text_next(&text));)
        if (c == '<' || c == '>' || c == '&')
            buffer_print(out, "&%s;", c == '<' ? "lt" : c == '>' ? "gt" : "amp");
        else if (c == '"' || c == '\'' || c == '\r')
            buffer_print(out, "&#%d;", (int)c);
        else if ((c >= ' ' || c == '\n' || c == '\t') && c != 0xFFFE && c != 0xFFFF)
            text_append(out, c);
}

void print_xml_name(buffer *out, const fontogen_font *font, int id) {
    buffer text = {0};
    read_name(sfnt_find(&font->tables, "name"), id, &text);
    print_xml_text(out, buffer_text(&text));
    out->failed |= text.failed;
    buffer_release(&text);
}

void print_css_string(buffer *out, const char *text) {
    buffer_print(out, "\"");
    for (char32_t c; (c = text_next(&text));)
        if (c < ' ' || (c < 0x80 && strchr("\"\\<>&", (int)c)))
            buffer_print(out, "\\%X ", (unsigned)c);
        else
            text_append(out, c);
    buffer_print(out, "\"");
}

void print_decimal(buffer *out, double value, int places) {
    long long unit = 1;
    for (int i = 0; i < places; i++)
        unit *= 10;
    long long scaled = llround(fabs(value) * (double)unit), fraction = scaled % unit;
    for (; places && fraction % 10 == 0; places--)
        fraction /= 10;
    buffer_print(out, "%s%lld%s%.*lld", value < 0 && scaled ? "-" : "", scaled / unit,
                 places ? "." : "", places, fraction);
}

void print_attribute(buffer *out, const char *name, double value) {
    buffer_print(out, " %s=\"", name);
    print_decimal(out, value, 3);
    buffer_append(out, "\"", 1);
}

/* Whatever in a file's name could be read as part of a URL's syntax is percent-encoded. */
static void print_source(buffer *css, const char *url) {
    bool embedded = strncmp(url, "data:font/", strlen("data:font/")) == 0;
    buffer_print(css, "  src: url(\"%s", embedded ? url : "");
    for (const char *c = url; !embedded && *c; c++)
        if ((*c >= '-' && *c <= '9') || *c == '_' || ((*c | 32) >= 'a' && (*c | 32) <= 'z'))
            buffer_append(css, c, 1);
        else
            buffer_print(css, "%%%02X", (uint8_t)*c);
    buffer_print(css, "\") format(\"%s\");\n",
                 has_suffix(url, ".ttf")   ? "truetype"
                 : has_suffix(url, ".otf") ? "opentype"
                                           : "woff2");
}

void font_face_rule(const fontogen_font *font, const char *url, buffer *css) {
    typeface named = {0};
    read_identity(&font->tables, &named);
    buffer_print(css, "@font-face {\n  font-family: ");
    print_css_string(css, named.identity.family);
    buffer_print(css, ";\n");
    print_source(css, url);
    axis_range weight = find_axis(&font->tables, "wght"), slant = find_axis(&font->tables, "slnt");
    if (weight.low < weight.high)
        buffer_print(css, "  font-weight: %d %d;\n", nearest_int(weight.low),
                     nearest_int(weight.high));
    else
        buffer_print(css, "  font-weight: %d;\n", named.identity.weight);
    if (slant.low < slant.high) /* CSS counts a slant the other way round */
        buffer_print(css, "  font-style: oblique %ddeg %ddeg;\n", nearest_int(-slant.high),
                     nearest_int(-slant.low));
    else
        buffer_print(css, "  font-style: %s;\n", named.identity.italic ? "italic" : "normal");
    buffer_print(css, "  font-display: swap;\n}\n");
    css->failed |= typeface_failed(&named);
    typeface_release(&named);
}
