#include "make/record.h"

#include "make/controls.h"

#include <inttypes.h>

static const char *const EFFECT_NAMES[] = {"pixel",  "stencil", "outline", "inline",
                                           "shadow", "rough",   "textura", "western",
                                           "deco",   "hand",    "capitals"};
_Static_assert(COUNT_OF(EFFECT_NAMES) == EFFECT_COUNT, "name every effect, in order");

static const char *const KIND_NAMES[] = {
    [ONE_FONT] = "font", [FAMILY] = "family", [VARIABLE_FONT] = "variable"};

static const float LARGEST_NUMBER = 2000; /* in a style; past it a record is damaged */

static const struct {
    const char *name;
    size_t offset;
    int count;
} STYLE_PARTS[] = {{"measures", offsetof(style, measures), MEASURE_COUNT},
                   {"latent", offsetof(style, latent), LATENT_SIZE},
                   {"traits", offsetof(style, traits), TRAIT_COUNT}};

static json_t *style_json(const style *look) {
    json_t *parts = json_object();
    for (int p = 0; p < COUNT_OF(STYLE_PARTS); p++) {
        const float *values = (const float *)((const char *)look + STYLE_PARTS[p].offset);
        json_t *list = json_array();
        for (int i = 0; i < STYLE_PARTS[p].count; i++)
            json_array_append_new(list, isnan(values[i]) ? json_null()
                                                         : json_real(round(1e3 * values[i]) / 1e3));
        json_object_set_new(parts, STYLE_PARTS[p].name, list);
    }
    return parts;
}

/* The options of drawing that differ from the defaults, under the command's names for them. */
static json_t *drawing_options(const fontogen_options *options) {
    fontogen_options usual = fontogen_default_options();
    const struct {
        const char *name;
        double value, usual;
    } numbers[] = {{"candidates", options->candidates, usual.candidates},
                   {"temperature", options->temperature, usual.temperature},
                   {"top-k", options->top_k, usual.top_k},
                   {"top-p", options->top_p, usual.top_p}};
    json_t *set = json_object();
    for (int i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i].value != numbers[i].usual)
            json_object_set_new(set, numbers[i].name, json_real(numbers[i].value));
    if (options->glyphs)
        json_object_set_new(set, "glyphs", json_string(options->glyphs));
    return set;
}

static json_t *options_json(const design *chosen) {
    const fontogen_options *options = &chosen->options;
    fontogen_controls controls = controls_of(options);
    json_t *set = drawing_options(options);
    if (options->name)
        json_object_set_new(set, "name", json_string(options->name));
    for (const control *c = CONTROLS; c < CONTROLS + CONTROL_COUNT; c++)
        if (!isnan(control_value(&controls, c)))
            json_object_set_new(set, c->name, json_real(control_value(&controls, c)));
    if (controls.mono)
        json_object_set_new(set, "mono", json_true());
    json_t *like = json_array();
    for (int f = 0; f < FONTOGEN_MAX_LIKE; f++)
        if (options->like[f]) /* by name: its path is nobody else's business */
            json_array_append_new(like, json_string(fontogen_font_name(options->like[f])));
    if (json_array_size(like))
        json_object_set(set, "like", like);
    json_decref(like);
    buffer weights = {0};
    for (int i = 0; i < chosen->weights.count; i++)
        buffer_print(&weights, "%s%d", i ? "," : "", chosen->weights.values[i]);
    if (chosen->kind != ONE_FONT) {
        json_object_set_new(set, KIND_NAMES[chosen->kind], json_true());
        json_object_set_new(set, "weights", json_string(buffer_text(&weights)));
    }
    buffer_release(&weights);
    return set;
}

static void print_quoted(buffer *line, const char *text) {
    buffer_print(line, " '");
    for (; *text; text++)
        buffer_append(line, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    buffer_print(line, "'");
}

static void print_option(buffer *line, const char *name, const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        buffer_print(line, " --%s", name);
        print_quoted(line, json_string_value(json_array_get(value, i)));
    }
    if (!json_is_array(value))
        buffer_print(line, " --%s", name);
    if (json_is_string(value))
        print_quoted(line, json_string_value(value));
    if (json_is_real(value))
        buffer_print(line, " %.15g", json_real_value(value));
}

static void print_options(buffer *line, uint64_t seed, json_t *options) {
    const char *name;
    json_t *value;
    buffer_print(line, " --seed %" PRIu64, seed);
    json_object_foreach(options, name, value) print_option(line, name, value);
}

static json_t *command_json(const design *chosen, json_t *options) {
    buffer line = {0};
    bool like_an_option = chosen->prompt[0] == '-';
    buffer_print(&line, "fontogen generate");
    if (!like_an_option)
        print_quoted(&line, chosen->prompt);
    print_options(&line, chosen->options.seed, options);
    buffer_print(&line, " -o %s", chosen->kind == FAMILY ? "family" : "font.ttf");
    if (like_an_option) {
        buffer_print(&line, " --");
        print_quoted(&line, chosen->prompt);
    }
    json_t *text = line.failed ? NULL : json_string(buffer_text(&line));
    buffer_release(&line);
    return text;
}

static json_t *seed_json(uint64_t seed) {
    return seed <= INT64_MAX ? json_integer((json_int_t)seed) : json_sprintf("%" PRIu64, seed);
}

/* Takes the value over. */
static void dump(json_t *value, buffer *record) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15));
    buffer_release(record);
    if (text)
        buffer_print(record, "%s", text);
    record->failed |= !text;
    free(text);
    json_decref(value);
}

void record_write(const design *chosen, const style *look, buffer *record) {
    json_t *effects = json_array(), *options = options_json(chosen);
    for (effect e = 0; e < EFFECT_COUNT; e++)
        if (chosen->effects[e])
            json_array_append_new(effects, json_string(EFFECT_NAMES[e]));
    dump(json_pack("{sssssosososssoso}", "version", FONTOGEN_VERSION, "prompt", chosen->prompt,
                   "seed", seed_json(chosen->options.seed), "command",
                   command_json(chosen, options), "options", options, "kind",
                   KIND_NAMES[chosen->kind], "effects", effects, "style", style_json(look)),
         record);
}

static bool read_style(const json_t *parts, style *look) {
    for (int p = 0; p < COUNT_OF(STYLE_PARTS); p++) {
        float *values = (float *)((char *)look + STYLE_PARTS[p].offset);
        const json_t *list = json_object_get(parts, STYLE_PARTS[p].name);
        if (json_array_size(list) != (size_t)STYLE_PARTS[p].count)
            return false;
        for (int i = 0; i < STYLE_PARTS[p].count; i++) {
            const json_t *value = json_array_get(list, i);
            if (fabs(json_number_value(value)) > LARGEST_NUMBER)
                return false;
            values[i] = json_is_number(value) ? (float)json_number_value(value) : NAN;
        }
    }
    for (measure m = 0; m < MEASURE_COUNT; m++)
        if (isnan(look->measures[m]) || (m <= MEASURE_N_WIDTH && look->measures[m] < 1))
            return false;
    return true;
}

static bool is_text(const json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool record_read(const buffer *record, design *read, double *spacing) {
    json_t *root = json_loadb(buffer_text(record), record->size, 0, NULL);
    const json_t *effects = json_object_get(root, "effects");
    *read = (design){0};
    for (size_t i = 0; i < json_array_size(effects); i++)
        for (effect e = 0; e < EFFECT_COUNT; e++)
            read->effects[e] |= is_text(json_array_get(effects, i), EFFECT_NAMES[e]);
    for (int kind = 0; kind < COUNT_OF(KIND_NAMES); kind++)
        read->kind = is_text(json_object_get(root, "kind"), KIND_NAMES[kind]) ? (design_kind)kind
                                                                              : read->kind;
    const json_t *added = json_object_get(json_object_get(root, "options"), "spacing");
    *spacing = json_is_number(added) ? json_number_value(added) : NAN;
    bool ok = !(fabs(*spacing) > LARGEST_NUMBER) &&
              read_style(json_object_get(root, "style"), &read->look);
    json_decref(root);
    return ok;
}

void record_redrawing(buffer *record, const fontogen_options *options) {
    json_t *root = json_loadb(buffer_text(record), record->size, 0, NULL);
    json_t *set = drawing_options(options);
    buffer line = {0};
    buffer_print(&line, "fontogen redraw font.ttf");
    print_options(&line, options->seed, set);
    buffer_print(&line, " -o redrawn.ttf");
    if (!json_is_array(json_object_get(root, "redrawn")))
        json_object_set_new(root, "redrawn", json_array());
    json_array_append_new(json_object_get(root, "redrawn"),
                          json_pack("{sososs}", "seed", seed_json(options->seed), "options", set,
                                    "command", buffer_text(&line)));
    dump(root, record);
    record->failed |= line.failed;
    buffer_release(&line);
}
