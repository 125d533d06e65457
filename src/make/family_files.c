/* A family's folder: its fonts, a style sheet, the licence and a designspace. */
#include "base/file.h"
#include "formats/markup.h"
#include "make/family.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

extern const char open_font_licence[];

/* In the order in which a style sheet prefers them. */
static const char *const EXTENSIONS[] = {"woff2", "ttf", "otf", "ufo", "svg", "png", "html", "fnt"};
enum { WEB_FORMATS = 3, UFO = 3, FORMAT_COUNT = COUNT_OF(EXTENSIONS) };

typedef struct {
    const fontogen_family *family;
    const char *folder;
    const fontogen_family_files *files;
    const fontogen_sink *sink; /* in place of the folder, which is then "" */
    bool formats[FORMAT_COUNT];
    char stem[PATH_SIZE]; /* the family's part of the PostScript names */
} shipment;

static bool read_formats(const char *list, bool formats[FORMAT_COUNT], fontogen_error *error) {
    do {
        list += strspn(list, " .");
        size_t length = strcspn(list, ", ");
        int f = 0;
        while (f < FORMAT_COUNT &&
               (strlen(EXTENSIONS[f]) != length || strncasecmp(list, EXTENSIONS[f], length) != 0))
            f++;
        if (f == FORMAT_COUNT)
            return fail(
                error, FONTOGEN_BAD_ARGUMENT,
                "a format must be ttf, otf, woff2, ufo, svg, png, html or fnt, not \"%.*s\"",
                (int)length, list);
        formats[f] = true;
        list += length;
        list += strspn(list, ", ");
    } while (*list);
    return true;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *separator_after(const char *folder) {
    return !*folder || has_suffix(folder, "/") ? "" : "/";
}

bool fontogen_check_family_output(const char *folder, const char *formats, fontogen_error *error) {
    if (!folder || !*folder || !formats)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "a family needs a folder and formats");
    bool chosen[FORMAT_COUNT];
    char path[PATH_SIZE];
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    if (!read_formats(formats, chosen, error) ||
        !path_format(path, error, "%.*s", (int)length, folder))
        return false;
    if (is_folder(path))
        return path_format(path, error, "%s%sOFL.txt", folder, separator_after(folder)) &&
               file_check_writable(path, error);
    const char *extension = strrchr(path, '.');
    if (file_exists(path) || (extension && extension[1] && read_formats(extension, chosen, NULL)))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "a family needs a folder, and %s names a file",
                    path);
    return file_check_writable(path, error);
}

static bool file_name(const shipment *out, int index, int format, char name[PATH_SIZE],
                      fontogen_error *error) {
    buffer postscript = {0};
    font_name(&out->family->fonts[index]->design.identity, NAME_POSTSCRIPT, &postscript);
    bool ok = postscript.failed
                  ? fail_memory(error)
                  : path_format(name, error, "%s.%s", buffer_text(&postscript), EXTENSIONS[format]);
    buffer_release(&postscript);
    return ok;
}

static bool locate(const shipment *out, const char *name, const char *ending, char path[PATH_SIZE],
                   fontogen_error *error) {
    return path_format(path, error, "%s%s%s%s", out->folder, separator_after(out->folder), name,
                       ending);
}

static bool announce(const shipment *out, const char *path, const fontogen_font *font) {
    if (out->files->written)
        out->files->written(path, font, out->files->user);
    return true;
}

static bool deliver_text(const shipment *out, const char *path, const buffer *text,
                         fontogen_error *error) {
    if (!out->sink)
        return file_write(path, text, error) && announce(out, path, NULL);
    if (text->failed)
        return fail_memory(error);
    return out->sink->take(&(fontogen_file){path, text->data, text->size}, out->sink->user) ||
           fail(error, FONTOGEN_CANCELLED, "cancelled");
}

/* Releases the text. */
static bool save_text(const shipment *out, const char *name, const char *ending, buffer *text,
                      fontogen_error *error) {
    char path[PATH_SIZE];
    bool ok = locate(out, name, ending, path, error) && deliver_text(out, path, text, error);
    buffer_release(text);
    return ok;
}

static bool deliver_font(const shipment *out, const char *path, const fontogen_font *font,
                         fontogen_error *error) {
    return out->sink ? fontogen_font_export(font, path, out->files->options, out->sink, error)
                     : fontogen_font_save_with(font, path, out->files->options, error);
}

/* Before anything is written. */
static bool check_fonts(const shipment *out, fontogen_error *error) {
    char name[PATH_SIZE], path[PATH_SIZE];
    for (int i = 0; i < out->family->count; i++)
        for (int f = 0; f < FORMAT_COUNT; f++)
            if (out->formats[f] &&
                !(file_name(out, i, f, name, error) && locate(out, name, "", path, error) &&
                  font_check_sources(out->family->fonts[i], path, error) &&
                  fontogen_check_output(path, out->files->options, error)))
                return false;
    return true;
}

static bool save_fonts(const shipment *out, fontogen_error *error) {
    const fontogen_family *family = out->family;
    fontogen_font *sources[MOST_MEMBERS] = {0};
    bool ok = !out->formats[UFO] || family_sources(family, sources, error);
    for (int i = 0; ok && i < family->count; i++)
        for (int f = 0; ok && f < FORMAT_COUNT; f++) {
            char name[PATH_SIZE], path[PATH_SIZE];
            ok = !out->formats[f] ||
                 (file_name(out, i, f, name, error) && locate(out, name, "", path, error) &&
                  deliver_font(out, path, f == UFO ? sources[i] : family->fonts[i], error) &&
                  announce(out, path, family->fonts[i]));
        }
    for (int i = 0; i < family->count; i++)
        fontogen_font_destroy(sources[i]);
    return ok;
}

static bool save_style_sheet(const shipment *out, fontogen_error *error) {
    int format = 0;
    while (format < WEB_FORMATS && !out->formats[format])
        format++;
    if (format == WEB_FORMATS)
        return true;
    buffer css = {0};
    buffer_print(&css, "@charset \"UTF-8\";\n");
    for (int i = 0; i < out->family->count; i++) {
        char name[PATH_SIZE] = "";
        css.failed |= !file_name(out, i, format, name, NULL);
        buffer_print(&css, "\n");
        font_face_rule(out->family->fonts[i], name, &css);
    }
    return save_text(out, out->stem, ".css", &css, error);
}

static void print_location(buffer *xml, const char *element, const font_identity *identity) {
    buffer text = {0};
    font_name(identity, NAME_FULL, &text);
    buffer_print(xml, " familyname=\"");
    print_xml_text(xml, identity->family);
    buffer_print(xml,
                 "\" stylename=\"%s\">\n      <location>\n"
                 "        <dimension name=\"Weight\" xvalue=\"%d\"/>\n"
                 "        <dimension name=\"Italic\" xvalue=\"%d\"/>\n"
                 "      </location>\n    </%s>\n",
                 text.failed ? "" : buffer_text(&text) + strlen(identity->family) + 1,
                 identity->weight, identity->italic, element);
    xml->failed |= text.failed;
    buffer_release(&text);
}

/* The italic does not interpolate with the upright, so its axis is discrete. */
static bool save_designspace(const shipment *out, fontogen_error *error) {
    const fontogen_family *family = out->family;
    const fontogen_weights *weights = &family->chosen.weights;
    int usual = weights->values[0];
    for (const int *w = weights->values; w < weights->values + weights->count; w++)
        usual = abs(*w - REGULAR_WEIGHT) < abs(usual - REGULAR_WEIGHT) ? *w : usual;
    buffer xml = {0};
    buffer_print(
        &xml,
        XML_DECLARATION
        "<designspace format=\"5.0\">\n  <axes>\n"
        "    <axis tag=\"wght\" name=\"Weight\" minimum=\"%d\" maximum=\"%d\" default=\"%d\"/>\n"
        "    <axis tag=\"ital\" name=\"Italic\" values=\"0 1\" default=\"0\"/>\n"
        "  </axes>\n  <sources>\n",
        weights->values[0], weights->values[weights->count - 1], usual);
    for (int i = 0; i < family->count; i++) {
        char name[PATH_SIZE] = "";
        xml.failed |= !file_name(out, i, UFO, name, NULL);
        buffer_print(&xml, "    <source filename=\"%s\"", name);
        print_location(&xml, "source", &family->fonts[i]->design.identity);
    }
    buffer_print(&xml, "  </sources>\n  <instances>\n");
    for (int i = 0; i < family->count; i++) {
        char name[PATH_SIZE] = "";
        xml.failed |= !file_name(out, i, UFO, name, NULL);
        buffer_print(&xml, "    <instance filename=\"instances/%s\" name=\"%.*s\"", name,
                     (int)strcspn(name, "."), name);
        print_location(&xml, "instance", &family->fonts[i]->design.identity);
    }
    buffer_print(&xml, "  </instances>\n</designspace>\n");
    return save_text(out, out->stem, ".designspace", &xml, error);
}

/* Another font's licence in the folder is never replaced: ours then takes the family's name. */
static bool save_licence(const shipment *out, fontogen_error *error) {
    const font_identity *identity = &out->family->fonts[0]->design.identity;
    bool open = strcmp(identity->licence, "OFL-1.1") == 0;
    const char *ending = open ? "-OFL.txt" : "-LICENSE.txt";
    char path[PATH_SIZE];
    if (!locate(out, ending + 1, "", path, error))
        return false;
    buffer text = {0}, old = {0};
    font_name(identity, NAME_COPYRIGHT, &text);
    buffer_print(&text, "\n\n");
    font_name(identity, NAME_LICENCE, &text);
    buffer_print(&text, "\n%s%s", open ? "\n" : "", open ? open_font_licence : "");
    bool taken = !out->sink && file_exists(path) &&
                 !(file_read(path, text.size, &old, NULL) &&
                   strcmp(buffer_text(&old), buffer_text(&text)) == 0);
    buffer_release(&old);
    return save_text(out, taken ? out->stem : "", taken ? ending : ending + 1, &text, error);
}

static bool prepare(shipment *out, fontogen_error *error) {
    if (!out->family || !out->files || !out->files->formats)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the family or its formats are NULL");
    if (!read_formats(out->files->formats, out->formats, error) ||
        !file_name(out, 0, 0, out->stem, error))
        return false;
    out->stem[strcspn(out->stem, "-")] = 0;
    return true;
}

static bool ship(const shipment *out, fontogen_error *error) {
    return save_fonts(out, error) && save_style_sheet(out, error) &&
           (!out->formats[UFO] || save_designspace(out, error)) && save_licence(out, error);
}

bool fontogen_family_save(const fontogen_family *family, const char *folder,
                          const fontogen_family_files *files, fontogen_error *error) {
    shipment out = {family, folder, files};
    if (!prepare(&out, error) || !fontogen_check_family_output(folder, files->formats, error))
        return false;
    if (!is_folder(folder) && mkdir(folder, 0777) != 0)
        return fail(error, FONTOGEN_FILE_ERROR, "cannot make the folder %s: %s", folder,
                    strerror(errno));
    return check_fonts(&out, error) && ship(&out, error);
}

bool fontogen_family_export(const fontogen_family *family, const char *formats,
                            const fontogen_save_options *options, const fontogen_sink *sink,
                            fontogen_error *error) {
    if (!sink || !sink->take)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the sink is NULL");
    shipment out = {family, "", &(fontogen_family_files){formats, options}, sink};
    return prepare(&out, error) && ship(&out, error);
}
