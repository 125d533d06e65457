#include "arguments.h"
#include "commands.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

enum { LABEL_WIDTH = 13, MOST_MISSING_SHOWN = 40 };

/* A font's text must not be able to steer the terminal: control characters become spaces. */
static void print_plain(const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; c && *c; c++) {
        bool two_byte_control = c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0;
        putchar(*c < ' ' || *c == 0x7F || two_byte_control ? ' ' : *c);
        c += two_byte_control;
    }
}

static void print_label(const char *label) {
    printf("%-*s", LABEL_WIDTH, label);
}

/* Nothing for a value that is missing or empty. */
static void print_row(const char *label, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_string_length(value) && !json_is_integer(value))
        return;
    print_label(label);
    print_plain(json_string_value(value));
    if (json_is_integer(value))
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    printf("\n");
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void print_contents(const json_t *report) {
    const json_t *coverage = json_object_get(report, "coverage"), *item;
    size_t i;
    print_label("Outlines");
    printf("%s, %g units an em\n", json_string_value(json_object_get(report, "outlines")),
           number_at(report, "units_per_em"));
    json_array_foreach (json_object_get(report, "axes"), i, item) {
        print_label("Axis");
        printf("%s from %g to %g, default %g\n", json_string_value(json_object_get(item, "tag")),
               number_at(item, "min"), number_at(item, "max"), number_at(item, "default"));
    }
    double held = number_at(coverage, "latin_core"), all = number_at(coverage, "latin_core_total");
    print_label("Coverage");
    printf("%g characters in %g glyphs; %g of Latin Core's %g\n", number_at(coverage, "characters"),
           number_at(coverage, "glyphs"), held, all);
    if (all - held <= MOST_MISSING_SHOWN)
        print_row("Missing", coverage, "missing");
    print_label("Features");
    json_array_foreach (json_object_get(report, "features"), i, item)
        printf("%s%s", i ? " " : "", json_string_value(item));
    printf("%s\n", i ? "" : "none");
}

static void print_measures(const json_t *measured) {
    static const struct {
        const char *key, *label, *unit;
    } ROWS[] = {{"weight", "Weight", ""},
                {"width", "Width", "%"},
                {"slant", "Slant", " degrees"},
                {"contrast", "Contrast", ""},
                {"x_height", "x-height", " of the cap height"},
                {"cap_height", "Cap height", " units"},
                {"stem", "Stem", " units"},
                {"hairline", "Hairline", " units"},
                {"serif", "Serif", " units"}};
    if (!json_is_object(measured))
        return;
    printf("\nMeasured on its letters:\n");
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++)
        if (json_is_number(json_object_get(measured, ROWS[i].key))) {
            print_label(ROWS[i].label);
            printf("%g%s\n", number_at(measured, ROWS[i].key), ROWS[i].unit);
        }
    print_label("Monospaced");
    printf("%s\n", json_is_true(json_object_get(measured, "monospaced")) ? "yes" : "no");
}

static void print_record(const json_t *record) {
    const json_t *redrawing;
    size_t i;
    if (!json_is_object(record))
        return;
    printf("\nMade with Fontogen:\n");
    print_row("Version", record, "version");
    print_row("Prompt", record, "prompt");
    print_row("Seed", record, "seed");
    print_row("Make again", record, "command");
    json_array_foreach (json_object_get(record, "redrawn"), i, redrawing)
        print_row("Then", redrawing, "command");
}

static void print_report(const json_t *report) {
    print_row("Name", report, "name");
    print_row("Family", report, "family");
    print_row("Style", report, "style_name");
    print_row("Weight class", report, "weight_class");
    print_row("PostScript", report, "postscript_name");
    print_row("Version", report, "version");
    print_row("Designer", report, "designer");
    print_row("Copyright", report, "copyright");
    print_row("Licence", report, "licence_url");
    print_contents(report);
    print_measures(json_object_get(report, "measured"));
    print_record(json_object_get(report, "record"));
}

int command_inspect(int count, char **arguments) {
    bool json = false;
    flag flags[] = {{"json", SWITCH, &json, "", "print it as JSON"}, {0}};
    command_line line = {"inspect FONT [--json]",
                         "Prints a TTF, OTF, WOFF or WOFF2 font's names, coverage and measured "
                         "style,\nand for a font of Fontogen's how to make it again.",
                         "FONT", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    fontogen_error error;
    fontogen_font *font = fontogen_font_open(line.input, &error);
    char *text = font ? fontogen_font_inspect(font, &error) : NULL;
    fontogen_font_destroy(font);
    if (!text)
        return report_error(&error);
    json_t *report = json ? NULL : json_loads(text, 0, NULL);
    if (report)
        print_report(report);
    else
        printf("%s\n", text);
    json_decref(report);
    free(text);
    return 0;
}
