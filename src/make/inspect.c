/* fontogen_font_inspect: what a font says of itself, and what its letters measure. */
#include "assembly/repertoire.h"
#include "base/text.h"
#include "formats/font_object.h"
#include "formats/opentype/tables.h"
#include "formats/reading/read_typeface.h"
#include "make/controls.h"

#include <jansson.h>

static const struct {
    const char *key;
    int id;
} NAMES[] = {{"postscript_name", NAME_POSTSCRIPT},
             {"version", NAME_VERSION},
             {"designer", NAME_DESIGNER},
             {"copyright", NAME_COPYRIGHT},
             {"licence", NAME_LICENCE},
             {"licence_url", NAME_LICENCE_URL}};

/* Takes the text over. */
static json_t *text_json(buffer *text) {
    json_t *value = json_string(buffer_text(text));
    buffer_release(text);
    return value;
}

static json_t *names_json(const fontogen_font *font, const font_identity *identity) {
    byte_span table = sfnt_find(&font->tables, "name");
    buffer text = {0};
    read_name(table, NAME_TYPOGRAPHIC_STYLE, &text);
    if (!text.size)
        read_name(table, NAME_STYLE, &text);
    json_t *names = json_pack("{ssssso}", "name", fontogen_font_name(font), "family",
                              identity->family, "style_name", text_json(&text));
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        read_name(table, NAMES[i].id, &text);
        json_object_set_new(names, NAMES[i].key, text_json(&text));
    }
    return names;
}

static json_t *coverage_json(FT_Face font) {
    repertoire core;
    repertoire_read(&core, NULL, NULL);
    buffer missing = {0};
    int characters = 0, held = 0;
    FT_UInt index;
    for (FT_ULong c = FT_Get_First_Char(font, &index); index; c = FT_Get_Next_Char(font, c, &index))
        characters++;
    for (const char32_t *c = core.characters; *c; c++)
        if (FT_Get_Char_Index(font, *c))
            held++;
        else
            text_append(&missing, *c);
    return json_pack("{sisisisiso}", "glyphs", (int)font->num_glyphs, "characters", characters,
                     "latin_core", held, "latin_core_total", core.count, "missing",
                     text_json(&missing));
}

static json_t *features_json(const sfnt *tables) {
    json_t *tags = json_array(), *seen = json_object();
    for (const char *const *name = (const char *const[]){"GSUB", "GPOS", NULL}; *name; name++) {
        byte_span list = follow(sfnt_find(tables, *name), 6);
        for (size_t i = 0; i < (size_t)get16(list, 0); i++) {
            char tag[TAG_SIZE + 1];
            get_tag(tag, list, 2 + 6 * i);
            if (*tag && !json_object_get(seen, tag))
                json_array_append_new(tags, json_string(tag));
            json_object_set_new(seen, tag, json_true());
        }
    }
    json_decref(seen);
    return tags;
}

static json_t *axes_json(const sfnt *tables) {
    json_t *axes = json_array();
    axis_range axis;
    for (int i = 0; *(axis = read_axis(tables, i)).tag; i++)
        json_array_append_new(axes, json_pack("{sssfsfsf}", "tag", axis.tag, "min", axis.low,
                                              "default", axis.usual, "max", axis.high));
    return axes;
}

/* To the nearest 1 / `parts`; null for what could not be measured. */
static json_t *measure_json(double value, int parts) {
    if (!isfinite(value))
        return json_null();
    return parts == 1 ? json_integer(llround(value)) : json_real(round(value * parts) / parts + 0.);
}

/* The least setting of the weight control that gives such a stem. */
static double weight_of(const float measures[MEASURE_COUNT]) {
    enum { LIGHTEST = 100, HEAVIEST = 900, STEP = 5 };
    fontogen_controls asked = fontogen_no_controls();
    for (int weight = LIGHTEST; weight <= HEAVIEST; weight += STEP) {
        asked.weight = weight;
        if (controls_proportions(&asked, measures).stem >= measures[MEASURE_STEM])
            break;
    }
    return isnan(measures[MEASURE_STEM]) ? NAN : asked.weight;
}

/* The first five are in the terms of the controls, and the lengths in font units. */
static json_t *style_json(font_reader *reader) {
    float measures[MEASURE_COUNT], scale;
    if (!font_reader_measure(reader, measures, &scale))
        return json_null();
    proportions own = proportions_of(measures);
    const struct {
        const char *key;
        double value;
        int parts;
    } fields[] = {{"weight", weight_of(measures), 1},
                  {"width", 100 * own.width / normal_width(own.stem), 1},
                  {"slant", atanf(measures[MEASURE_SLANT]) / DEGREE, 10},
                  {"contrast", own.contrast, 100},
                  {"x_height", own.x_height / CAP_HEIGHT, 100},
                  {"cap_height", scale * CAP_HEIGHT, 1},
                  {"stem", scale * own.stem, 1},
                  {"hairline", scale * measures[MEASURE_HAIRLINE], 1},
                  {"serif", scale * measures[MEASURE_SERIF] / 2, 1}};
    json_t *measured = json_object();
    for (int i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(measured, fields[i].key,
                            measure_json(fields[i].value, fields[i].parts));
    json_object_set_new(measured, "monospaced", json_boolean(measures[MEASURE_MONOSPACED] > 0));
    return measured;
}

static json_t *record_json(const sfnt *tables) {
    buffer text = {0};
    read_record(tables, &text);
    json_t *record = json_loadb(buffer_text(&text), text.size, 0, NULL);
    buffer_release(&text);
    return record ? record : json_null();
}

char *fontogen_font_inspect(const fontogen_font *font, fontogen_error *error) {
    font_reader reader;
    if (!font_open_reader(font, &reader, error))
        return NULL;
    const sfnt *tables = &font->tables;
    typeface named = {0};
    read_identity(tables, &named);
    json_t *report = names_json(font, &named.identity);
    json_t *rest = json_pack(
        "{sssisisisbsososososo}", "outlines", has_truetype_outlines(tables) ? "TrueType" : "CFF",
        "units_per_em", reader.font->units_per_EM, "weight_class", named.identity.weight,
        "width_class", named.identity.width_class, "italic", named.identity.italic, "axes",
        axes_json(tables), "features", features_json(tables), "coverage",
        coverage_json(reader.font), "measured", style_json(&reader), "record", record_json(tables));
    char *text = json_object_update_new(report, rest) == 0
                     ? json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(15))
                     : NULL;
    if (!text)
        fail_memory(error);
    json_decref(report);
    typeface_release(&named);
    font_reader_close(&reader);
    return text;
}
