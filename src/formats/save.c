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

static bool save_ufo(const fontogen_font *font, const char *path, fontogen_error *error) {
    if (is_variable(&font->tables))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "a variable font cannot be saved as .ufo");
    if (font->ufo.size)
        return folder_write(path, &font->ufo, UFO_SIGN, error);
    typeface design;
    buffer files = {0};
    bool ok = font_typeface(font, &design, error);
    if (ok)
        ufo_files(&design, &font->tables, &files);
    ok = ok && folder_write(path, &files, UFO_SIGN, error);
    release_named_files(&files);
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

bool fontogen_check_output(const char *path, const fontogen_save_options *options,
                           fontogen_error *error) {
    destination to;
    if (!find_destination(path, &to, error))
        return false;
    if (options &&
        !(check_range("the atlas size", options->atlas_size, 0, LARGEST_ATLAS_SIZE, error) &&
          check_range("the atlas spread", options->atlas_spread, 1, WIDEST_SPREAD, error)))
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

static bool save_files(const fontogen_font *font, const destination *to,
                       const fontogen_save_options *options, fontogen_error *error) {
    buffer file = {0}, page = {0};
    bool ok = to->format->kind == ONE_FILE
                  ? to->format->make(font, &file, error)
                  : write_atlas(font, options, page_name(to), &file, &page, error) &&
                        (!file.failed || fail_memory(error)) && file_write(to->page, &page, error);
    ok = ok && file_write(to->path, &file, error);
    buffer_release(&file);
    buffer_release(&page);
    return ok;
}

bool fontogen_font_save_with(const fontogen_font *font, const char *path,
                             const fontogen_save_options *options, fontogen_error *error) {
    fontogen_save_options defaults = fontogen_default_save_options();
    destination to;
    if (!font)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the font is NULL");
    if (!find_destination(path, &to, error) || !font_check_sources(font, path, error) ||
        !fontogen_check_output(path, options, error))
        return false;
    return to.format->kind == FOLDER ? save_ufo(font, to.path, error)
                                     : save_files(font, &to, options ? options : &defaults, error);
}

bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error) {
    return fontogen_font_save_with(font, path, NULL, error);
}
