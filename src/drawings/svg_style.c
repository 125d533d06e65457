#include "drawings/svg_style.h"

#include "base/numbers.h"
#include "drawings/svg_geometry.h"

#include <stdlib.h>
#include <strings.h>

static const char SPACES[] = " \t\r\n";

enum { LONGEST_VALUE = 2048 }; /* a value is read again by every element that it applies to */

typedef struct {
    const char *start;
    size_t size;
} span;

/* Takes text up to the next of `stops`, or to `end`, without the spaces around it. */
static span take_span(const char **text, const char *end, const char *stops) {
    const char *start = *text, *stop = start;
    while (stop < end && !strchr(stops, *stop))
        stop++;
    *text = stop < end ? stop + 1 : end;
    while (start < stop && strchr(SPACES, *start))
        start++;
    while (stop > start && strchr(SPACES, stop[-1]))
        stop--;
    return (span){start, stop - start};
}

/* Only what shapes the ink is kept, so that a set of declarations stays small. */
static bool matters(span name) {
    static const char *const PROPERTIES[] = {"fill",
                                             "fill-rule",
                                             "fill-opacity",
                                             "stroke",
                                             "stroke-width",
                                             "stroke-linecap",
                                             "stroke-linejoin",
                                             "stroke-miterlimit",
                                             "stroke-dasharray",
                                             "color",
                                             "stroke-opacity",
                                             "opacity",
                                             "display",
                                             "visibility",
                                             "transform",
                                             "clip-path",
                                             "clip-rule",
                                             "mask",
                                             "vector-effect",
                                             "mask-type"};
    for (int i = 0; i < COUNT_OF(PROPERTIES); i++)
        if (strlen(PROPERTIES[i]) == name.size && memcmp(PROPERTIES[i], name.start, name.size) == 0)
            return true;
    return false;
}

/* Each property becomes [order, value]; the greater order wins. */
static void declare(json_t *declared, span block, json_int_t order) {
    for (const char *at = block.start, *end = at + block.size; at < end;) {
        span one = take_span(&at, end, ";");
        const char *part = one.start, *stop = part + one.size;
        span name = take_span(&part, stop, ":"), value = take_span(&part, stop, "!");
        if (matters(name) && value.size < LONGEST_VALUE)
            json_object_setn_new(declared, name.start, name.size,
                                 json_pack("[Is%]", order, value.start, value.size));
    }
}

static void drop_comments(char *text) {
    for (char *start; (start = strstr(text, "/*"));) {
        char *end = strstr(start + 2, "*/");
        text = end ? end + 2 : start + strlen(start);
        memset(start, ' ', text - start);
    }
}

/* One that looks beyond the element's own name, class or id. A state such as :hover never holds. */
static bool is_compound(span selector) {
    int marks = 0;
    for (const char *c = selector.start; c < selector.start + selector.size; c++)
        marks += strchr(".#", *c) ? 1 : strchr(" \t\r\n>+~[", *c) ? 2 : 0;
    return marks > 1 && *selector.start != '@' && !memchr(selector.start, ':', selector.size);
}

bool svg_read_sheet(json_t *rules, const char *sheet) {
    char *text = strdup(sheet);
    if (!text)
        return false;
    bool understood = true;
    drop_comments(text);
    json_int_t order = json_integer_value(json_object_get(rules, "{order}"));
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        span selectors = take_span(&at, end, "{");
        json_t *block = json_object();
        declare(block, take_span(&at, end, "}"), ++order);
        for (const char *part = selectors.start, *stop = part + selectors.size; part < stop;) {
            span selector = take_span(&part, stop, ",;}");
            understood &= !json_object_size(block) || !is_compound(selector);
            if (!json_object_getn(rules, selector.start, selector.size))
                json_object_setn_new(rules, selector.start, selector.size, json_object());
            json_object_update(json_object_getn(rules, selector.start, selector.size), block);
        }
        json_decref(block);
    }
    json_object_set_new(rules, "{order}", json_integer(order));
    free(text);
    return understood;
}

/* Of the rules for the element's classes, the last in the sheet wins. */
static void apply_classes(json_t *declared, const json_t *rules, const char *tag_name,
                          const char *classes) {
    json_t *winners = json_object(), *value;
    buffer selector = {0};
    for (const char *end = classes + strlen(classes), *name; classes < end; selector.size = 0) {
        span class = take_span(&classes, end, SPACES);
        buffer_print(&selector, "%s.%.*s", tag_name, (int)class.size, class.start);
        json_object_foreach(json_object_get(rules, buffer_text(&selector)), name, value) {
            if (json_integer_value(json_array_get(value, 0)) >
                json_integer_value(json_array_get(json_object_get(winners, name), 0)))
                json_object_set(winners, name, value);
        }
    }
    json_object_update_new(declared, winners);
    buffer_release(&selector);
}

json_t *svg_declarations(const json_t *rules, const element *tag) {
    const char *classes = xml_attribute(tag, "class"), *id = xml_attribute(tag, "id"),
               *own = xml_attribute(tag, "style");
    json_t *declared = json_object();
    json_object_update(declared, json_object_get(rules, "*"));
    json_object_update(declared, json_object_get(rules, svg_name(tag)));
    if (classes) {
        apply_classes(declared, rules, "", classes);
        apply_classes(declared, rules, svg_name(tag), classes);
    }
    buffer selector = {0};
    buffer_print(&selector, "#%s", id ? id : "");
    json_object_update(declared, json_object_get(rules, buffer_text(&selector)));
    buffer_release(&selector);
    if (own)
        declare(declared, (span){own, strlen(own)}, 0);
    return declared;
}

const char *svg_property(const json_t *declared, const element *tag, const char *name) {
    const char *value = json_string_value(json_array_get(json_object_get(declared, name), 1));
    value = value ? value : xml_attribute(tag, name);
    return value && *value && strnlen(value, LONGEST_VALUE) < LONGEST_VALUE &&
                   strcmp(value, "inherit") != 0
               ? value
               : NULL;
}

static tone tone_of(const double rgba[4]) {
    return (tone){(float)(0.3 * rgba[0] + 0.59 * rgba[1] + 0.11 * rgba[2]), (float)rgba[3]};
}

static tone hex_tone(const char *digits) {
    size_t count = strspn(digits, "0123456789abcdefABCDEF"), each = count > 4 ? 2 : 1;
    double rgba[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < 4 && (i + 1) * each <= count; i++) {
        char pair[] = {digits[i * each], digits[(i + 1) * each - 1], 0};
        rgba[i] = (double)strtol(pair, NULL, 16) / 255;
    }
    return tone_of(rgba);
}

/* rgb() and hsl(), with or without alpha. */
static tone function_tone(const char *paint) {
    double v[4] = {0, 0, 0, 1};
    const char *at = strchr(paint, '(') + 1;
    for (int i = 0; i < 4 && take_number(&at, &v[i]); i++) {
        v[i] /= *at == '%' ? 100 : i < 3 ? 255 : 1;
        at += strspn(at, "%/ deg");
    }
    return (*paint | 0x20) == 'h' ? (tone){(float)v[2], (float)v[3]} : tone_of(v);
}

tone svg_tone(const char *paint) {
    static const char *const PAPERS[] = {"white", "whitesmoke", "snow",  "ivory",
                                         "linen", "ghostwhite", "beige", "floralwhite"};
    paint += strspn(paint, SPACES);
    if (strcasecmp(paint, "none") == 0 || strcasecmp(paint, "transparent") == 0)
        return (tone){0, 0};
    if (*paint == '#')
        return hex_tone(paint + 1);
    if ((strncasecmp(paint, "rgb", 3) == 0 || strncasecmp(paint, "hsl", 3) == 0) &&
        strchr(paint, '('))
        return function_tone(paint);
    for (int i = 0; i < COUNT_OF(PAPERS); i++)
        if (strcasecmp(paint, PAPERS[i]) == 0)
            return (tone){1, 1};
    return (tone){strcasecmp(paint, "black") == 0 ? 0 : 0.4f, 1};
}
