#include "formats/font_object.h"

#include "base/folder.h"
#include "font/quadratic_typeface.h"
#include "formats/opentype/tables.h"
#include "formats/reading/read_typeface.h"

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

/* Closes the reader. */
static fontogen_font *font_from(font_reader *reader, const char *source, fontogen_error *error) {
    fontogen_font *font = calloc(1, sizeof *font);
    if (font) {
        buffer_append(&font->data, reader->contents.data, reader->contents.size);
        buffer_print(&font->source, "%s", source);
        font_reader_tables(reader, &font->tables);
    }
    font_reader_close(reader);
    return finished(font, error);
}

fontogen_font *fontogen_font_open(const char *path, fontogen_error *error) {
    font_reader reader;
    return font_reader_open(&reader, path, error) ? font_from(&reader, path, error) : NULL;
}

fontogen_font *fontogen_font_read(const fontogen_file *file, fontogen_error *error) {
    const char *name = file->name ? file->name : "the font";
    if (file->size > MEGABYTES(FONT_LIMIT_MB)) {
        fail(error, FONTOGEN_BAD_FILE, "%s is over the limit of %d MB", name, FONT_LIMIT_MB);
        return NULL;
    }
    buffer copy = {0};
    font_reader reader;
    buffer_append(&copy, file->data, file->size);
    return font_reader_adopt(&reader, &copy, name, error) ? font_from(&reader, "", error) : NULL;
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
    release_named_files(&font->ufo);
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

bool font_open_reader(const fontogen_font *font, font_reader *reader, fontogen_error *error) {
    buffer copy = {0};
    buffer_append(&copy, font->data.data, font->data.size);
    return font_reader_adopt(reader, &copy, "the font", error);
}

bool font_typeface(const fontogen_font *font, typeface *read, fontogen_error *error) {
    typeface_copy(read, &font->design);
    if (font->design.glyphs.size)
        return !typeface_failed(read) || fail_memory(error);
    typeface_release(read);
    font_reader reader;
    bool ok = font_open_reader(font, &reader, error) &&
              read_typeface(&reader, &font->tables, read, error);
    font_reader_close(&reader);
    return ok;
}
