#include "formats/font_object.h"

#include "base/file.h"
#include "font/quadratic_typeface.h"
#include "formats/font_reader.h"
#include "formats/opentype/tables.h"
#include "formats/specimen.h"

/* Names the font, or destroys it if any of its parts could not be made. */
static fontogen_font *finished(fontogen_font *font, fontogen_error *error) {
    if (font)
        read_name(sfnt_find(&font->tables, "name"), NAME_FULL, &font->name);
    if (font && !font->data.failed && !font->source.failed && !font->name.failed &&
        !typeface_failed(&font->design))
        return font;
    fontogen_font_destroy(font);
    fail_memory(error);
    return NULL;
}

fontogen_font *font_create_from(typeface *made, sfnt *tables, fontogen_error *error) {
    fontogen_font *font = calloc(1, sizeof *font);
    if (font) {
        font->design = *made;
        font->tables = *tables;
        *made = (typeface){0};
        *tables = (sfnt){0};
        typeface_own_strings(&font->design);
        sfnt_write(&font->tables, &font->data);
    }
    typeface_release(made);
    sfnt_release(tables);
    return finished(font, error);
}

fontogen_font *font_create(typeface *made, fontogen_error *error) {
    sfnt tables = {0};
    typeface quadratic;
    typefaces_to_quadratic(made, 1, &quadratic);
    if (typeface_failed(&quadratic))
        made->glyphs.failed = true;
    else
        write_truetype(&tables, &quadratic);
    typeface_release(&quadratic);
    return font_create_from(made, &tables, error);
}

fontogen_font *fontogen_font_open(const char *path, fontogen_error *error) {
    font_reader reader;
    if (!font_reader_open(&reader, path, error))
        return NULL;
    fontogen_font *font = calloc(1, sizeof *font);
    if (font) {
        buffer_append(&font->data, reader.contents.data, reader.contents.size);
        buffer_print(&font->source, "%s", path);
        font_reader_tables(&reader, &font->tables);
    }
    font_reader_close(&reader);
    return finished(font, error);
}

void fontogen_font_destroy(fontogen_font *font) {
    if (!font)
        return;
    buffer_release(&font->data);
    buffer_release(&font->name);
    buffer_release(&font->ignored_words);
    buffer_release(&font->source);
    sfnt_release(&font->tables);
    typeface_release(&font->design);
    free(font);
}

const char *fontogen_font_name(const fontogen_font *font) {
    return buffer_text(&font->name);
}

const void *fontogen_font_data(const fontogen_font *font, size_t *size) {
    *size = font->data.size;
    return font->data.data;
}

const char *fontogen_font_ignored_words(const fontogen_font *font) {
    return buffer_text(&font->ignored_words);
}

static bool save_specimen(const fontogen_font *font, const char *path, fontogen_error *error) {
    buffer copy = {0}, png = {0};
    font_reader reader;
    buffer_append(&copy, font->data.data, font->data.size);
    bool ok = font_reader_adopt(&reader, &copy, "the font", error) &&
              specimen_draw(&reader, fontogen_font_name(font), &png, error) &&
              file_write(path, &png, error);
    font_reader_close(&reader);
    buffer_release(&png);
    return ok;
}

bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error) {
    if (!file_check_distinct((const char *)font->source.data, path, error))
        return false;
    if (has_suffix(path, ".png"))
        return save_specimen(font, path, error);
    if (!has_suffix(path, ".ttf"))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "%s must end in .ttf or .png", path);
    if (memcmp(font->data.data, "\0\1\0\0", 4) != 0)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "cannot save %s: the font is not a TrueType file",
                    path);
    return file_write(path, &font->data, error);
}
