/* A UFO's glyph files. */
#include "base/file.h"
#include "drawings/path.h"
#include "drawings/ufo.h"
#include "drawings/xml.h"

#include <stdio.h>
#include <utf8proc.h>

enum { MOST_GLYPHS = 60000, MOST_NESTING = 16, MOST_GLYPH_POINTS = 30000, MOST_WORK = 20000000 };

typedef struct {
    const ufo_folder *ufo;
    typeface *font;
    json_t *indices;
    fontogen_error *error;
    element **trees; /* by glyph */
    json_t *mapped;  /* the characters that have a glyph */
    int work;        /* points and components so far */
} glyph_reader;

static bool is_text(const element *tag, const char *attribute, const char *text) {
    const char *value = xml_attribute(tag, attribute);
    return value && strcmp(value, text) == 0;
}

static double coordinate(const element *tag, const char *name, double otherwise) {
    return fmax(fmin(number_or(xml_attribute(tag, name), otherwise), 1e6), -1e6);
}

static point place_of(const element *tag) {
    return (point){(float)coordinate(tag, "x", 0), (float)coordinate(tag, "y", 0)};
}

/* A control takes its kind from the point that its run ends at. An open contour has no ink. */
static void add_contour(font_glyph *made, const element *ring, const affine *by) {
    int first = glyph_point_count(made);
    for (const element *tag = ring->child; tag; tag = tag->next) {
        if (is_text(tag, "type", "move"))
            return;
        bool control = !xml_attribute(tag, "type") || is_text(tag, "type", "offcurve");
        if (xml_is(tag, "point")) /* for now, `ends_contour` marks the end of a cubic */
            APPEND_ITEM(path_point, &made->points, affine_apply(by, place_of(tag)),
                        control ? QUADRATIC_CONTROL : ON_CURVE, is_text(tag, "type", "curve"));
    }
    int count = glyph_point_count(made) - first;
    if (count < 2) {
        made->points.size = first * sizeof(path_point);
        return;
    }
    path_point *p = glyph_points(made) + first;
    for (int i = 0; i < count; i++) {
        path_point *second = &p[(i + count - 1) % count], *before = &p[(i + count - 2) % count];
        if (p[i].ends_contour && second->kind != ON_CURVE && before->kind != ON_CURVE)
            second->kind = before->kind = CUBIC_CONTROL;
        p[i].ends_contour = false;
    }
    /* A UFO has ink on the left, unless it is mirrored. The first point stays first. */
    for (int a = 1, b = count - 1; a < b && by->xx * by->yy >= by->xy * by->yx; a++, b--) {
        path_point kept = p[a];
        p[a] = p[b];
        p[b] = kept;
    }
    p[count - 1].ends_contour = true;
}

static affine placing_of(const element *part) {
    return (affine){coordinate(part, "xScale", 1),  coordinate(part, "xyScale", 0),
                    coordinate(part, "yxScale", 0), coordinate(part, "yScale", 1),
                    coordinate(part, "xOffset", 0), coordinate(part, "yOffset", 0)};
}

static const element *first_part(const glyph_reader *reader, int index) {
    const element *shape = index < 0 ? NULL : xml_child(reader->trees[index], "outline");
    return shape ? shape->child : NULL;
}

static bool add_points(glyph_reader *reader, font_glyph *made, int index, affine by, int depth) {
    for (const element *part = first_part(reader, index); part; part = part->next) {
        int base = glyph_named(reader->indices, xml_attribute(part, "base"));
        for (const element *tag = part->child; tag; tag = tag->next)
            reader->work++;
        if (xml_is(part, "contour"))
            add_contour(made, part, &by);
        if (depth > MOST_NESTING || glyph_point_count(made) > MOST_GLYPH_POINTS ||
            ++reader->work > MOST_WORK)
            return fail(reader->error, FONTOGEN_BAD_FILE,
                        "the glyph %s of %s has over %d points, or components nested over %d deep",
                        made->name, reader->ufo->path, MOST_GLYPH_POINTS, MOST_NESTING);
        if (xml_is(part, "component") &&
            !add_points(reader, made, base, affine_after(by, placing_of(part)), depth + 1))
            return false;
    }
    return true;
}

/* Keeps components that are only shifted and have none themselves, if the glyph is all such. */
static bool keep_components(const glyph_reader *reader, font_glyph *made, int index) {
    int count = 0;
    for (const element *part = first_part(reader, index); part; part = part->next) {
        int base = glyph_named(reader->indices, xml_attribute(part, "base"));
        affine by = placing_of(part);
        if (base < 0 || count == MAX_COMPONENTS || by.xx != 1 || by.yy != 1 || by.xy || by.yx ||
            xml_child(xml_child(reader->trees[base], "outline"), "component"))
            return false;
        made->components[count++] = (component){base, {(float)by.dx, (float)by.dy}};
    }
    made->component_count = count;
    return true;
}

static void add_anchor(font_glyph *made, const element *tag) {
    static const char *const NAMES[ANCHOR_KIND_COUNT] = {"_top", "_bottom", "_ogonek"};
    for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++) {
        if (is_text(tag, "name", NAMES[kind] + 1))
            made->anchors[kind] = (anchor){true, place_of(tag)};
        if (is_text(tag, "name", NAMES[kind])) {
            made->mark_anchors[kind] = (anchor){true, place_of(tag)};
            made->is_mark = made->advance == 0;
        }
    }
}

static void add_character(glyph_reader *reader, int index, const char *hex) {
    long code = hex ? strtol(hex, NULL, 16) : 0;
    char key[16];
    snprintf(key, sizeof key, "%X", (unsigned)code);
    if (code <= 0 || code > INT32_MAX || !utf8proc_codepoint_valid((int32_t)code) ||
        json_object_get(reader->mapped, key))
        return;
    json_object_set_new(reader->mapped, key, json_true());
    if (typeface_glyph(reader->font, index)->character)
        APPEND_ITEM(character_mapping, &reader->font->aliases, (char32_t)code, index);
    else
        typeface_glyph(reader->font, index)->character = (char32_t)code;
}

static bool read_glyph(glyph_reader *reader, int index) {
    font_glyph *made = typeface_glyph(reader->font, index);
    const element *root = reader->trees[index];
    made->advance = (int)lrint(fmax(coordinate(xml_child(root, "advance"), "width", 0), 0));
    for (const element *tag = root ? root->child : NULL; tag; tag = tag->next)
        if (xml_is(tag, "unicode") && index > 0)
            add_character(reader, index, xml_attribute(tag, "hex"));
        else if (xml_is(tag, "anchor"))
            add_anchor(made, tag);
    return keep_components(reader, made, index) || add_points(reader, made, index, NO_CHANGE, 0);
}

static bool open_glyph(glyph_reader *reader, const char *name, const char *file) {
    char inner[PATH_SIZE], whole[PATH_SIZE];
    if (!path_format(inner, reader->error, "glyphs/%s", file ? file : "") ||
        !path_format(whole, reader->error, "%s/%s", reader->ufo->path, inner))
        return false;
    const buffer *contents = ufo_file(reader->ufo, inner);
    if (!contents)
        return fail(reader->error, FONTOGEN_BAD_FILE,
                    "%s lists the glyph file \"%s\", which is not in its glyphs folder",
                    reader->ufo->path, file ? file : "");
    if (strlen(name) >= GLYPH_NAME_SIZE)
        return fail(reader->error, FONTOGEN_BAD_FILE, "%s has a glyph name of over %d bytes", whole,
                    GLYPH_NAME_SIZE - 1);
    int index = strcmp(name, ".notdef") == 0 ? 0 : typeface_glyph_count(reader->font);
    if (index && !typeface_add_glyph(reader->font, name, 0))
        return fail_memory(reader->error);
    json_object_set_new(reader->indices, name, json_integer(index));
    return (reader->trees[index] = xml_parse(contents, whole, reader->error)) != NULL;
}

/* The glyphs that the UFO puts in order come first. */
static bool open_glyphs(glyph_reader *reader, json_t *contents) {
    json_t *lib = ufo_plist(reader->ufo, "lib.plist", reader->error), *file;
    const json_t *order = json_object_get(lib, "public.glyphOrder");
    const char *name;
    bool ok = lib != NULL;
    for (size_t i = 0; ok && i < json_array_size(order); i++)
        if ((name = json_string_value(json_array_get(order, i))) &&
            (file = json_object_get(contents, name)) && glyph_named(reader->indices, name) < 0)
            ok = open_glyph(reader, name, json_string_value(file));
    json_object_foreach(contents, name, file) {
        ok = ok && (glyph_named(reader->indices, name) >= 0 ||
                    open_glyph(reader, name, json_string_value(file)));
    }
    json_decref(lib);
    return ok;
}

bool ufo_read_glyphs(const ufo_folder *ufo, typeface *font, json_t *indices,
                     fontogen_error *error) {
    json_t *contents = ufo_plist(ufo, "glyphs/contents.plist", error);
    size_t count = json_object_size(contents);
    glyph_reader reader = {ufo,          font, indices, error, calloc(count + 1, sizeof(element *)),
                           json_object()};
    bool ok = contents &&
              ((reader.trees && typeface_add_glyph(font, ".notdef", 0)) || fail_memory(error));
    if (ok && count > MOST_GLYPHS)
        ok = fail(error, FONTOGEN_BAD_FILE, "%s is over the limit of %d glyphs", ufo->path,
                  MOST_GLYPHS);
    ok = ok && open_glyphs(&reader, contents);
    for (int g = 0; ok && g < typeface_glyph_count(font); g++)
        ok = read_glyph(&reader, g);
    for (size_t g = 0; reader.trees && g <= count; g++)
        xml_destroy(reader.trees[g]);
    free(reader.trees);
    json_decref(reader.mapped);
    json_decref(contents);
    return ok;
}
