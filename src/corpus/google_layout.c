/* A family of a google/fonts checkout: METADATA.pb, a description in HTML, and font files. */
#include "corpus/catalogue.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/text.h"
#include "corpus/describe.h"

/* Reads a quoted string or a bare word of the protocol buffer text format. */
static void read_value(const char *text, buffer *value) {
    char quote = *text;
    if (quote != '"' && quote != '\'') {
        buffer_append(value, text, strcspn(text, " \t\r\n#"));
        return;
    }
    for (text++; *text && *text != quote && *text != '\n'; text++) {
        char byte = *text;
        if (byte == '\\' && text[1] >= '0' && text[1] <= '7') {
            int code = 0;
            for (int digits = 0; digits < 3 && text[1] >= '0' && text[1] <= '7'; digits++)
                code = code * 8 + *++text - '0';
            byte = (char)code;
        } else if (byte == '\\' && text[1]) {
            text++;
            byte = (char)(strchr("nrt", *text) ? ' ' : *text);
        }
        buffer_append(value, &byte, 1);
    }
}

/* The first value of a key. The family's own keys come before those of its fonts. */
static void find_value(const char *text, const char *key, buffer *value) {
    size_t length = strlen(key);
    for (; *text; text += strcspn(text, "\r\n")) {
        text += strspn(text, " \t\r\n");
        if (strncmp(text, key, length) == 0 && text[length + strspn(text + length, " \t")] == ':') {
            read_value(text + length + strspn(text + length, " \t:"), value);
            return;
        }
    }
}

static void copy_value(catalogue *found, json_t *family, const char *metadata, const char *key,
                       const char *our_key) {
    buffer value = {0};
    find_value(metadata, key, &value);
    catalogue_set(found, family, our_key, buffer_text(&value), value.size);
    found->failed |= value.failed;
    buffer_release(&value);
}

static void blank_out_tags(buffer *html) {
    bool in_tag = false;
    for (size_t i = 0; i < html->size; i++) {
        uint8_t byte = html->data[i];
        in_tag |= byte == '<';
        html->data[i] = in_tag ? ' ' : byte;
        in_tag &= byte != '>';
    }
}

static bool read_description(const char *folder, buffer *html, fontogen_error *error) {
    static const char *const NAMES[] = {"DESCRIPTION.en_us.html", "article/ARTICLE.en_us.html"};
    for (int i = 0; i < COUNT_OF(NAMES) && !html->size; i++) {
        char path[PATH_SIZE];
        if (!path_format(path, error, "%s/%s", folder, NAMES[i]) ||
            (file_exists(path) && !text_read(path, html, error)))
            return false;
    }
    blank_out_tags(html);
    return true;
}

void read_google_family(catalogue *found, const char *folder) {
    char path[PATH_SIZE];
    buffer metadata = {0}, html = {0}, name = {0};
    fontogen_error error;
    bool ok = path_format(path, &error, "%s/METADATA.pb", folder) &&
              text_read(path, &metadata, &error) && read_description(folder, &html, &error);
    find_value(buffer_text(&metadata), "name", &name);
    if (ok && name.size) {
        const char *text = buffer_text(&name);
        json_t *family = catalogue_add_family(found, text);
        /* Relatives share their first word: Roboto, Roboto Slab, Roboto Mono. */
        catalogue_set(found, family, "lineage", text, strcspn(text, " "));
        copy_value(found, family, buffer_text(&metadata), "category", "category");
        copy_value(found, family, buffer_text(&metadata), "license", "licence");
        copy_value(found, family, buffer_text(&metadata), "copyright", "copyright");
        found->failed |= !describe_condensed(family, buffer_text(&html));
        catalogue_add_fonts(found, folder);
    } else {
        catalogue_skip(found, folder, ok ? "its METADATA.pb names no family" : error.message);
    }
    buffer_release(&metadata);
    buffer_release(&html);
    buffer_release(&name);
}
