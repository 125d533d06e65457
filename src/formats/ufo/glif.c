/* One glyph's file. */
#include "formats/markup.h"
#include "formats/ufo/ufo.h"

static const char *const ANCHOR_NAMES[ANCHOR_KIND_COUNT] = {"top", "bottom", "ogonek"};

/* Windows keeps these names for devices, whatever follows a full stop. */
static bool is_reserved(const char *name) {
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ".");
    for (int i = 0; i < COUNT_OF(DEVICES); i++)
        if (strncmp(name, DEVICES[i], 3) == 0 &&
            (length == 3 || (length == 4 && name[3] >= '1' && name[3] <= '9')))
            return true;
    return false;
}

/* As UFO has it, a capital takes an underscore. An underscore is doubled, to stay apart from that.
 */
void print_glif_name(buffer *text, const char *glyph_name) {
    if (is_reserved(glyph_name))
        buffer_print(text, "_-");
    for (const char *c = glyph_name; *c; c++)
        if ((*c >= 'A' && *c <= 'Z') || *c == '_')
            buffer_print(text, "%c_", *c);
        else if (*c == '.' && c == glyph_name)
            buffer_print(text, "_");
        else if ((*c >= 'a' && *c <= 'z') || (*c >= '0' && *c <= '9') || *c == '.' || *c == '-')
            buffer_append(text, c, 1);
        else
            buffer_print(text, "%%%02X", (uint8_t)*c);
    buffer_print(text, ".glif");
}

static void print_place(buffer *glif, const char *x_name, const char *y_name, point at) {
    print_attribute(glif, x_name, at.x);
    print_attribute(glif, y_name, at.y);
}

static void print_anchor(buffer *glif, const char *prefix, const char *name, anchor placed) {
    if (!placed.present)
        return;
    buffer_print(glif, "  <anchor");
    print_place(glif, "x", "y", placed.at);
    buffer_print(glif, " name=\"%s%s\"/>\n", prefix, name);
}

static bool is_smooth(const path_point *before, const path_point *here, const path_point *after) {
    static const float ROUNDING = 1.2f; /* how far whole units may put a point off its tangent */
    return (before->kind != ON_CURVE || after->kind != ON_CURVE) &&
           dot(minus(here->at, before->at), minus(after->at, here->at)) > 0 &&
           distance_to_edge(here->at, before->at, after->at) < ROUNDING;
}

/* Backwards from the same start: UFO has ink on a contour's left. */
static void print_contour(buffer *glif, const path_point *ring, int count) {
    static const char *const TYPES[] = {
        [ON_CURVE] = "line", [QUADRATIC_CONTROL] = "qcurve", [CUBIC_CONTROL] = "curve"};
    buffer_print(glif, "    <contour>\n");
    for (int i = count; i > 0; i--) {
        const path_point *here = &ring[i % count], *before = &ring[(i + 1) % count];
        buffer_print(glif, "      <point");
        print_place(glif, "x", "y", here->at);
        if (here->kind == ON_CURVE)
            buffer_print(glif, " type=\"%s\"%s", TYPES[before->kind],
                         is_smooth(before, here, &ring[i - 1]) ? " smooth=\"yes\"" : "");
        buffer_print(glif, "/>\n");
    }
    buffer_print(glif, "    </contour>\n");
}

static void print_outline(buffer *glif, const typeface *font, const font_glyph *source) {
    buffer_print(glif, "  <outline>\n");
    for (int i = 0; i < source->component_count; i++) {
        buffer_print(glif, "    <component base=\"");
        print_xml_text(glif, typeface_glyph(font, source->components[i].glyph)->name);
        buffer_print(glif, "\"");
        print_place(glif, "xOffset", "yOffset", source->components[i].shift);
        buffer_print(glif, "/>\n");
    }
    const path_point *points = glyph_points(source);
    for (int i = 0, first = 0; i < glyph_point_count(source); i++)
        if (points[i].ends_contour) {
            print_contour(glif, points + first, i + 1 - first);
            first = i + 1;
        }
    buffer_print(glif, "  </outline>\n");
}

void write_glif(buffer *glif, const typeface *font, int index, int ligature_parts) {
    const font_glyph *source = typeface_glyph(font, index);
    buffer_print(glif, XML_DECLARATION "<glyph name=\"");
    print_xml_text(glif, source->name);
    buffer_print(glif, "\" format=\"2\">\n  <advance width=\"%d\"/>\n", source->advance);
    if (source->character)
        buffer_print(glif, "  <unicode hex=\"%04X\"/>\n", (unsigned)source->character);
    FOR_EACH (const character_mapping, alias, &font->aliases)
        if (alias->glyph == index)
            buffer_print(glif, "  <unicode hex=\"%04X\"/>\n", (unsigned)alias->character);
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++) {
        print_anchor(glif, "", ANCHOR_NAMES[kind], source->anchors[kind]);
        print_anchor(glif, "_", ANCHOR_NAMES[kind], source->mark_anchors[kind]);
    }
    for (int i = 1; i < ligature_parts; i++)
        buffer_print(glif, "  <anchor x=\"%d\" y=\"0\" name=\"caret_%d\"/>\n",
                     source->advance * i / ligature_parts, i);
    print_outline(glif, font, source);
    buffer_print(glif, "</glyph>\n");
}
