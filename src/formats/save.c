/* Choosing a format by a path's extension. */
#include "base/file.h"
#include "formats/font_object.h"
#include "formats/opentype/tables.h"
#include "formats/opentype/woff2.h"
#include "formats/specimen.h"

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

static bool make_png(const fontogen_font *font, buffer *file, fontogen_error *error) {
    font_reader reader;
    bool ok = font_open_reader(font, &reader, error) &&
              specimen_draw(&reader, fontogen_font_name(font), file, error);
    font_reader_close(&reader);
    return ok;
}

typedef struct {
    const char *extension;
    bool (*make)(const fontogen_font *font, buffer *file, fontogen_error *error);
} format;

static const format FORMATS[] = {
    {".ttf", make_ttf}, {".otf", make_otf}, {".woff2", make_woff2}, {".png", make_png}};

static const format *format_of(const char *path, fontogen_error *error) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (has_suffix(path, FORMATS[i].extension))
            return &FORMATS[i];
    fail(error, FONTOGEN_BAD_ARGUMENT,
         "the output %s must end in .ttf, .otf, .woff2, .ufo, .svg, .png, .html or .fnt", path);
    return NULL;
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
    return format_of(path, error) && check_options(options, error) &&
           file_check_writable(path, error);
}

bool fontogen_font_save_with(const fontogen_font *font, const char *path,
                             const fontogen_save_options *options, fontogen_error *error) {
    const format *chosen = format_of(path, error);
    buffer file = {0};
    bool ok = chosen && check_options(options, error) &&
              file_check_distinct((const char *)font->source.data, path, error) &&
              chosen->make(font, &file, error) && file_write(path, &file, error);
    buffer_release(&file);
    return ok;
}

bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error) {
    return fontogen_font_save_with(font, path, NULL, error);
}
