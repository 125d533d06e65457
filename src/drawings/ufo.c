#include "drawings/ufo.h"

#include <strings.h>

static int info_number(const json_t *info, const char *key, int low, int high, int otherwise) {
    const json_t *value = json_object_get(info, key);
    double number = json_number_value(value);
    return json_is_number(value) && number >= low && number <= high ? (int)lrint(number)
                                                                    : otherwise;
}

static const char *info_text(const json_t *info, const char *key) {
    const char *text = json_string_value(json_object_get(info, key));
    return text ? text : "";
}

static bool read_info(const ufo_folder *ufo, typeface *font, fontogen_error *error) {
    enum { SMALLEST_EM = 16, LARGEST_EM = 16384 }; /* as OpenType allows */
    json_t *info = ufo_plist(ufo, "fontinfo.plist", error);
    const json_t *em = json_object_get(info, "unitsPerEm");
    float angle = clamp((float)json_number_value(json_object_get(info, "italicAngle")), -60, 60);
    const char *linked = info_text(info, "styleMapStyleName");
    font->units_per_em =
        info_number(info, "unitsPerEm", SMALLEST_EM, LARGEST_EM, em ? 0 : UNITS_PER_EM);
    font->slant = angle ? -tanf(angle * DEGREE) : 0;
    font->cap_height = info_number(info, "capHeight", 1, INT16_MAX, 0);
    font->line = (line_metrics){info_number(info, "openTypeHheaAscender", 0, INT16_MAX, 0),
                                -info_number(info, "openTypeHheaDescender", INT16_MIN, 0, 0)};
    font->identity =
        (font_identity){.family = info_text(info, "familyName"),
                        .weight = info_number(info, "openTypeOS2WeightClass", 1, 1000,
                                              strncasecmp(linked, "bold", 4) == 0 ? 700 : 0),
                        .width_class = info_number(info, "openTypeOS2WidthClass", 1, 9, 0),
                        .italic = angle != 0 || strstr(linked, "italic"),
                        .monospaced = json_is_true(json_object_get(info, "postscriptIsFixedPitch")),
                        .earlier_copyright = info_text(info, "copyright"),
                        .earlier_licence = info_text(info, "openTypeNameLicense")};
    typeface_own_strings(font);
    bool ok = info && (font->units_per_em ||
                       fail(error, FONTOGEN_BAD_FILE, "%s must have from %d to %d units per em",
                            ufo->path, SMALLEST_EM, LARGEST_EM));
    json_decref(info);
    return ok;
}

bool ufo_read(const ufo_folder *ufo, typeface *font, bool *whole_features, fontogen_error *error) {
    *font = (typeface){0};
    json_t *indices = json_object();
    bool ok = read_info(ufo, font, error) && ufo_read_glyphs(ufo, font, indices, error) &&
              ufo_read_kerning(ufo, font, indices, error);
    const buffer *features = ufo_file(ufo, "features.fea");
    *whole_features = !ok || !features || read_features(buffer_text(features), font, indices);
    json_decref(indices);
    return ok && (!typeface_failed(font) || fail_memory(error));
}
