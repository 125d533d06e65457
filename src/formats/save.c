/* Choosing a format by a path's extension. */
#include "base/file.h"
#include "formats/font_object.h"
#include "formats/opentype/tables.h"
#include "formats/opentype/woff2.h"
#include "formats/pictures/pictures.h"
#include "formats/ufo/ufo.h"

enum { LARGEST_ATLAS_SIZE = 512, WIDEST_SPREAD = 32 };

static bool with_outlines(const fontogen_font *font, void (*use)(sfnt *, const typeface *),
                          buffer *file, fontogen_error *error) {
    typeface design;
    bool ok = font_typeface(font, &design, error);
    if (ok) {
        sfnt tables;
        sfnt_copy(&tables, &font->tables);
        use(&tables, &design);
        sfnt_write(&tables, file);
        sfnt_release(&tables);
    }
    typeface_release(&design);
    return ok;
}

/* The font's own bytes, unless they are packed for the web or part of a collection. */
static bool unpacked(const fontogen_font *font, buffer *file) {
    if (memcmp(font->data.data, "\0\1\0\0", TAG_SIZE) == 0 ||
        memcmp(font->data.data, "OTTO", TAG_SIZE) == 0)
        buffer_append(file, font->data.data, font->data.size);
    else
        sfnt_write(&font->tables, file);
    return true;
}

static bool make_ttf(const fontogen_font *font, buffer *file, fontogen_error *error) {
    if (has_truetype_outlines(&font->tables))
        return unpacked(font, file);
    return is_variable(&font->tables)
               ? fail(error, FONTOGEN_BAD_ARGUMENT, "a variable CFF font cannot be saved as .ttf")
               : with_outlines(font, use_truetype_outlines, file, error);
}

static bool make_otf(const fontogen_font *font, buffer *file, fontogen_error *error) {
    if (!has_truetype_outlines(&font->tables))
        return unpacked(font, file);
    return is_variable(&font->tables)
               ? fail(error, FONTOGEN_BAD_ARGUMENT, "a variable font cannot be saved as .otf")
               : with_outlines(font, use_cff_outlines, file, error);
}

static bool make_woff2(const fontogen_font *font, buffer *file, fontogen_error *error) {
    (void)error;
    woff2_write(&font->tables, file);
    return true;
}

static bool make_ufo(const fontogen_font *font, buffer *files, fontogen_error *error) {
    if (is_variable(&font->tables))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "a variable font cannot be saved as .ufo");
    FOR_EACH (const named_file, own, &font->ufo)
        buffer_append(add_named_file(files, "%s", buffer_text(&own->name)), own->contents.data,
                      own->contents.size);
    if (font->ufo.size)
        return true;
    typeface design;
    bool ok = font_typeface(font, &design, error);
    if (ok)
        ufo_files(&design, &font->tables, files);
    typeface_release(&design);
    return ok;
}

typedef enum { ONE_FILE, FOLDER, ATLAS } format_kind;

typedef struct {
    const char *extension;
    format_kind kind;
    bool (*make)(const fontogen_font *font, buffer *file, fontogen_error *error);
} file_format;

static const file_format FORMATS[] = {
    {".ttf", ONE_FILE, make_ttf},          {".otf", ONE_FILE, make_otf},
    {".woff2", ONE_FILE, make_woff2},      {".ufo", FOLDER},
    {".svg", ONE_FILE, write_glyph_sheet}, {".png", ONE_FILE, write_specimen},
    {".html", ONE_FILE, write_proof},      {".fnt", ATLAS}};

typedef struct {
    const file_format *format;
    char path[PATH_SIZE]; /* without the slash that may follow a folder's name */
    char page[PATH_SIZE]; /* an atlas's picture, or "" */
} destination;

static const char *page_name(const destination *to) {
    const char *slash = strrchr(to->page, '/');
    return slash ? slash + 1 : to->page;
}

static bool find_destination(const char *path, destination *to, fontogen_error *error) {
    *to = (destination){0};
    if (!path_format(to->path, error, "%s", path ? path : ""))
        return false;
    size_t given = strlen(to->path), length = given;
    while (length && to->path[length - 1] == '/')
        to->path[--length] = '\0';
    for (const file_format *f = FORMATS; f < FORMATS + COUNT_OF(FORMATS); f++)
        if (has_suffix(to->path, f->extension) && (length == given || f->kind == FOLDER))
            to->format = f;
    if (!to->format) {
        fail(error, FONTOGEN_BAD_ARGUMENT,
             "the output %s must end in .ttf, .otf, .woff2, .ufo, .svg, .png, .html or .fnt",
             path ? path : "");
        return false;
    }
    if (to->format->kind != ATLAS)
        return true;
    return path_format(to->page, error, "%.*s_0.png", (int)(length - strlen(".fnt")), to->path) &&
           (!strpbrk(page_name(to), "\"\r\n") ||
            fail(error, FONTOGEN_BAD_ARGUMENT,
                 "an atlas's name cannot hold a quote or line break"));
}

fontogen_save_options fontogen_default_save_options(void) {
    return (fontogen_save_options){.atlas_spread = 4};
}

static bool check_options(const fontogen_save_options *options, fontogen_error *error) {
    return !options ||
           (check_range("the atlas size", options->atlas_size, 0, LARGEST_ATLAS_SIZE, error) &&
            check_range("the atlas spread", options->atlas_spread, 1, WIDEST_SPREAD, error));
}

bool fontogen_check_output(const char *path, const fontogen_save_options *options,
                           fontogen_error *error) {
    destination to;
    if (!find_destination(path, &to, error) || !check_options(options, error))
        return false;
    if (to.format->kind == FOLDER)
        return folder_check_writable(to.path, UFO_SIGN, error);
    return file_check_writable(to.path, error) &&
           (!*to.page || file_check_writable(to.page, error));
}

bool fontogen_check_distinct(const char *input, const char *output, fontogen_error *error) {
    destination to;
    if (!input || !find_destination(output, &to, NULL))
        return file_check_distinct(input, output, error);
    if (to.format->kind == FOLDER && folder_holds(to.path, input))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "will not overwrite the input %s", input);
    return file_check_distinct(input, to.path, error) && file_check_distinct(input, to.page, error);
}

bool font_check_sources(const fontogen_font *font, const char *path, fontogen_error *error) {
    const char *sources = buffer_text(&font->source);
    for (size_t at = 0; at < font->source.size; at += strlen(sources + at) + 1)
        if (!fontogen_check_distinct(sources + at, path, error))
            return false;
    return true;
}

/* Appends named_files. A folder's are named from within it, and the others by their paths. */
static bool make_files(const fontogen_font *font, const destination *to,
                       const fontogen_save_options *options, buffer *files, fontogen_error *error) {
    fontogen_save_options defaults = fontogen_default_save_options();
    buffer file = {0};
    bool ok;
    if (to->format->kind == FOLDER)
        ok = make_ufo(font, files, error);
    else if (to->format->kind == ATLAS)
        ok = write_atlas(font, options ? options : &defaults, page_name(to), &file,
                         add_named_file(files, "%s", to->page), error);
    else
        ok = to->format->make(font, &file, error);
    if (to->format->kind != FOLDER)
        put_part(add_named_file(files, "%s", to->path), &file);
    return ok && (!named_files_failed(files) || fail_memory(error));
}

bool fontogen_font_save_with(const fontogen_font *font, const char *path,
                             const fontogen_save_options *options, fontogen_error *error) {
    if (!font)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the font is NULL");
    destination to;
    buffer files = {0};
    bool ok = find_destination(path, &to, error) && font_check_sources(font, path, error) &&
              fontogen_check_output(path, options, error) &&
              make_files(font, &to, options, &files, error);
    if (ok && to.format->kind == FOLDER)
        ok = folder_write(to.path, &files, UFO_SIGN, error);
    else
        FOR_EACH (const named_file, file, &files)
            ok = ok && file_write(buffer_text(&file->name), &file->contents, error);
    release_named_files(&files);
    return ok;
}

bool fontogen_font_export(const fontogen_font *font, const char *name,
                          const fontogen_save_options *options, const fontogen_sink *sink,
                          fontogen_error *error) {
    if (!font || !sink || !sink->take)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the font or the sink is NULL");
    destination to;
    buffer files = {0};
    bool ok = find_destination(name, &to, error) && check_options(options, error) &&
              make_files(font, &to, options, &files, error);
    bool in_folder = ok && to.format->kind == FOLDER;
    FOR_EACH (const named_file, file, &files) {
        char path[PATH_SIZE];
        fontogen_file given = {path, buffer_text(&file->contents), file->contents.size};
        ok = ok &&
             path_format(path, error, "%s%s%s", in_folder ? to.path : "", in_folder ? "/" : "",
                         buffer_text(&file->name)) &&
             (sink->take(&given, sink->user) || fail(error, FONTOGEN_CANCELLED, "cancelled"));
    }
    release_named_files(&files);
    return ok;
}

bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error) {
    return fontogen_font_save_with(font, path, NULL, error);
}
