#include "drawings/plist.h"

#include "drawings/xml.h"
#include "formats/ufo/plist.h"

#include <math.h>

static json_t *value_of(const element *tag) {
    const double largest_integer = 9e15;
    const char *text = buffer_text(&tag->text);
    if (xml_is(tag, "true") || xml_is(tag, "false"))
        return json_boolean(xml_is(tag, "true"));
    if (xml_is(tag, "integer") && fabs(number_or(text, 0)) < largest_integer)
        return json_integer((json_int_t)number_or(text, 0));
    if (xml_is(tag, "real"))
        return json_real(number_or(text, 0));
    if (!xml_is(tag, "array") && !xml_is(tag, "dict"))
        return json_string(text);
    json_t *whole = xml_is(tag, "array") ? json_array() : json_object();
    for (const element *child = tag->child; child; child = child->next)
        if (json_is_array(whole))
            json_array_append_new(whole, value_of(child));
        else if (xml_is(child, "key") && child->next)
            json_object_set_new(whole, buffer_text(&child->text), value_of(child->next));
    return whole;
}

json_t *plist_read(const buffer *contents, const char *name, fontogen_error *error) {
    element *root = xml_parse(contents, name, error);
    const element *top = xml_child(root, "dict");
    json_t *dictionary = top ? value_of(top) : NULL;
    if (root && !dictionary)
        fail(error, FONTOGEN_BAD_FILE, "%s is not a property list of a dictionary", name);
    xml_destroy(root);
    return dictionary;
}

static void print_value(buffer *out, int depth, const char *key, json_t *value);

static void print_members(buffer *out, int depth, json_t *whole) {
    const char *key;
    json_t *member;
    for (size_t i = 0; i < json_array_size(whole); i++)
        print_value(out, depth, NULL, json_array_get(whole, i));
    json_object_foreach(whole, key, member) {
        print_value(out, depth, key, member);
    }
}

static void print_value(buffer *out, int depth, const char *key, json_t *value) {
    const char *container = json_is_array(value) ? "array" : "dict";
    if (json_is_string(value)) {
        plist_string(out, depth, key, json_string_value(value));
    } else if (json_is_boolean(value)) {
        plist_boolean(out, depth, key, json_is_true(value));
    } else if (json_is_number(value)) {
        plist_number(out, depth, key, json_number_value(value));
    } else {
        plist_open(out, depth, key, container);
        print_members(out, depth + 1, value);
        plist_close(out, depth, container);
    }
}

void plist_write(json_t *dictionary, buffer *contents) {
    plist_start(contents, "dict");
    print_members(contents, 1, dictionary);
    plist_end(contents, "dict");
}
