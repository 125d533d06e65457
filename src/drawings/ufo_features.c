/* The part of a feature file that a typeface can hold: single and ligature substitutions, of glyphs
 * and classes, written within their features. Includes are never opened. */
#include "drawings/ufo.h"

#include <stdio.h>

enum { MOST_RULES = 100000, MOST_WORDS = 8, MOST_CLASS_SIZE = 4000 };

typedef struct {
    const char *at;
    typeface *font;
    const json_t *indices;
    json_t *classes; /* arrays of glyph indices, by name */
    substitution context;
    bool whole;
} feature_reader;

/* A word or one sign; "" at the end. */
static void take_word(feature_reader *reader, char word[GLYPH_NAME_SIZE]) {
    while (*(reader->at += strspn(reader->at, " \t\r\n\\\xEF\xBB\xBF")) == '#')
        reader->at += strcspn(reader->at, "\r\n");
    size_t length = strcspn(reader->at, " \t\r\n#;{}[]=()'");
    length += !length && *reader->at;
    snprintf(word, GLYPH_NAME_SIZE, "%.*s", (int)lesser((float)length, GLYPH_NAME_SIZE),
             reader->at);
    reader->at += length;
}

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

static bool ends_statement(const char *word) {
    return !*word || strchr(";{}", *word);
}

/* The glyphs that start with `word`: a name, a class or a list. Empty if one is unknown. */
static json_t *take_glyphs(feature_reader *reader, char word[GLYPH_NAME_SIZE]) {
    json_t *glyphs = json_array();
    bool listed = is(word, "["), known = true;
    if (listed)
        take_word(reader, word);
    while (!ends_statement(word) && !is(word, "]")) {
        json_t *class = json_object_get(reader->classes, word);
        int index = glyph_named(reader->indices, word);
        known &= (class || index >= 0) && json_array_size(glyphs) < MOST_CLASS_SIZE;
        if (known && class)
            json_array_extend(glyphs, class);
        else if (known)
            json_array_append_new(glyphs, json_integer(index));
        if (!listed)
            break;
        take_word(reader, word);
    }
    if (!known)
        json_array_clear(glyphs);
    return glyphs;
}

static int glyph_at(const json_t *glyphs, size_t index) {
    return (int)json_integer_value(json_array_get(glyphs, index % json_array_size(glyphs)));
}

/* `parts` holds the inputs, then the output. */
static bool add_rules(feature_reader *reader, json_t *parts, int inputs) {
    substitution rule = reader->context;
    const json_t *output = json_array_get(parts, inputs);
    size_t count = json_array_size(json_array_get(parts, 0));
    bool simple = inputs >= 1 && inputs <= COUNT_OF(rule.inputs) && *rule.feature &&
                  (int)json_array_size(parts) == inputs + 1 && count &&
                  (json_array_size(output) == 1 || json_array_size(output) == count) &&
                  ITEM_COUNT(substitution, &reader->font->substitutions) < MOST_RULES;
    for (int i = 1; simple && i < inputs; i++)
        simple = json_array_size(json_array_get(parts, i)) == 1;
    for (size_t k = 0; simple && k < count; k++) {
        for (rule.input_count = 0; rule.input_count < inputs; rule.input_count++)
            rule.inputs[rule.input_count] = glyph_at(json_array_get(parts, rule.input_count), k);
        rule.output = glyph_at(output, k);
        buffer_append(&reader->font->substitutions, &rule, sizeof rule);
    }
    return simple;
}

static void take_substitution(feature_reader *reader, char word[GLYPH_NAME_SIZE]) {
    json_t *parts = json_array();
    int inputs = 0;
    for (take_word(reader, word); !ends_statement(word) && json_array_size(parts) < MOST_WORDS;
         take_word(reader, word))
        if (is(word, "by"))
            inputs = (int)json_array_size(parts);
        else
            json_array_append_new(parts, take_glyphs(reader, word));
    reader->whole &= add_rules(reader, parts, inputs);
    json_decref(parts);
}

static void take_statement(feature_reader *reader, char word[GLYPH_NAME_SIZE]) {
    char first[GLYPH_NAME_SIZE];
    substitution *context = &reader->context;
    if (is(word, "sub") || is(word, "substitute")) {
        take_substitution(reader, word);
        return;
    }
    memcpy(first, word, sizeof first);
    take_word(reader, word);
    if (is(first, "}")) {
        if (is(word, context->feature))
            *context = (substitution){0};
    } else if (is(first, "feature") && !*context->feature) {
        snprintf(context->feature, sizeof context->feature, "%.4s", word);
    } else if (is(first, "language") || is(first, "script")) {
        bool all = is(first, "script") || is(word, "dflt");
        snprintf(context->language, all ? 1 : sizeof context->language, "%-4.4s", word);
    } else if (*first == '@' && is(word, "=")) {
        take_word(reader, word);
        json_object_set_new(reader->classes, first, take_glyphs(reader, word));
    } else if (!is(first, "languagesystem") && !is(first, "lookupflag") && !is(first, "lookup")) {
        reader->whole = false;
    }
}

bool read_features(const char *text, typeface *font, const json_t *indices) {
    feature_reader reader = {text, font, indices, json_object(), .whole = true};
    char word[GLYPH_NAME_SIZE];
    for (take_word(&reader, word); *word; take_word(&reader, word)) {
        if (!is(word, ";"))
            take_statement(&reader, word);
        while (!ends_statement(word))
            take_word(&reader, word);
    }
    json_decref(reader.classes);
    return reader.whole;
}
