#include "formats/ufo/plist.h"

#include "formats/markup.h"

#include <math.h>

static void start_value(buffer *plist, int depth, const char *key) {
    if (key) {
        buffer_print(plist, "%*s<key>", 2 * depth, "");
        print_xml_text(plist, key);
        buffer_print(plist, "</key>\n");
    }
    buffer_print(plist, "%*s", 2 * depth, "");
}

void plist_start(buffer *plist, const char *container) {
    buffer_print(plist,
                 XML_DECLARATION "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                                 "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
                                 "<plist version=\"1.0\">\n<%s>\n",
                 container);
}

void plist_end(buffer *plist, const char *container) {
    buffer_print(plist, "</%s>\n</plist>\n", container);
}

void plist_open(buffer *plist, int depth, const char *key, const char *container) {
    start_value(plist, depth, key);
    buffer_print(plist, "<%s>\n", container);
}

void plist_close(buffer *plist, int depth, const char *container) {
    buffer_print(plist, "%*s</%s>\n", 2 * depth, "", container);
}

void plist_string(buffer *plist, int depth, const char *key, const char *text) {
    start_value(plist, depth, key);
    buffer_print(plist, "<string>");
    print_xml_text(plist, text);
    buffer_print(plist, "</string>\n");
}

void plist_number(buffer *plist, int depth, const char *key, double value) {
    const char *kind = value == floor(value) ? "integer" : "real";
    start_value(plist, depth, key);
    buffer_print(plist, "<%s>", kind);
    print_decimal(plist, value, MOST_DECIMALS);
    buffer_print(plist, "</%s>\n", kind);
}

void plist_boolean(buffer *plist, int depth, const char *key, bool value) {
    start_value(plist, depth, key);
    buffer_print(plist, "<%s/>\n", value ? "true" : "false");
}

void plist_integers(buffer *plist, int depth, const char *key, const int *values, int count) {
    plist_open(plist, depth, key, "array");
    for (int i = 0; i < count; i++)
        plist_number(plist, depth + 1, NULL, values[i]);
    plist_close(plist, depth, "array");
}
