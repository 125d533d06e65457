#include "download.h"

#include "failure.h"

#include <ctype.h>
#include <string.h>
#include <time.h>
#include <zip.h>

enum { LONGEST_STEM = FILE_NAME_SIZE - 16 /* leaves room for two extensions */ };

static const struct {
    const char *name;
    bool zipped;
} FORMATS[] = {{"ttf"},  {"otf"},       {"woff2"}, {"ufo", true}, {"svg"}, {"png"},
               {"html"}, {"fnt", true}, {0}};

typedef struct {
    zip_source_t *memory;
    zip_t *zip;
} archive;

static void *copy_of(const fontogen_file *file) {
    void *copy = malloc(file->size + 1);
    return copy && file->size ? memcpy(copy, file->data, file->size) : copy;
}

static bool archive_open(archive *made, fontogen_error *error) {
    made->memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    made->zip = made->memory ? zip_open_from_source(made->memory, ZIP_TRUNCATE, NULL) : NULL;
    if (made->zip)
        zip_source_keep(made->memory);
    return made->zip || lack_memory(error);
}

static bool archive_add(const fontogen_file *file, void *user) {
    zip_t *zip = ((archive *)user)->zip;
    void *copy = copy_of(file);
    zip_source_t *source = copy ? zip_source_buffer(zip, copy, file->size, true) : NULL;
    zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (!source)
        free(copy);
    else if (index < 0) // NOLINT(clang-analyzer-unix.Malloc): the source has taken the copy over
        zip_source_free(source);
    /* One date for all, so that a request always gives the same bytes. */
    struct tm date = {.tm_year = 100, .tm_mday = 1, .tm_hour = 12, .tm_isdst = -1};
    const zip_uint32_t plain_file = 0100644u << 16; /* libzip's own lets anybody write */
    return index >= 0 && zip_file_set_mtime(zip, index, mktime(&date), 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, plain_file) == 0;
}

static bool read_source(zip_source_t *source, answer *given) {
    zip_stat_t facts;
    if (zip_source_stat(source, &facts) < 0 || zip_source_open(source) < 0)
        return false;
    given->size = facts.size;
    given->body = malloc(given->size);
    bool ok = given->body &&
              zip_source_read(source, given->body, given->size) == (zip_int64_t)given->size;
    zip_source_close(source);
    return ok;
}

/* Releases the archive, and if it was `filled` gives its bytes. */
static bool archive_close(archive *made, bool filled, answer *given, fontogen_error *error) {
    bool closed = filled && zip_close(made->zip) == 0;
    if (!closed)
        zip_discard(made->zip);
    bool ok = closed && read_source(made->memory, given);
    zip_source_free(made->memory);
    return filled && (ok || lack_memory(error));
}

static bool take_only_file(const fontogen_file *file, void *user) {
    answer *given = user;
    given->size = file->size;
    given->body = copy_of(file);
    return given->body != NULL;
}

/* "Velmora Bold" gives Velmora-Bold, which is safe in any header and on any disk. */
static void name_after(const fontogen_font *font, char stem[LONGEST_STEM]) {
    int length = 0;
    for (const char *c = fontogen_font_name(font); *c && length + 1 < LONGEST_STEM; c++)
        if (isalnum((unsigned char)*c))
            stem[length++] = *c;
        else if (*c == ' ' && length && stem[length - 1] != '-')
            stem[length++] = '-';
    snprintf(stem + length, LONGEST_STEM - length, "%s", length ? "" : "font");
}

static int find_format(const char *format) {
    int found = 0;
    while (FORMATS[found].name && strcmp(FORMATS[found].name, format) != 0)
        found++;
    return found;
}

bool download_check_format(const char *format, fontogen_error *error) {
    return FORMATS[find_format(format)].name ||
           refuse(error, "a format must be ttf, otf, woff2, ufo, svg, png, html or fnt, not \"%s\"",
                  format);
}

bool download_font(const fontogen_font *font, const char *format,
                   const fontogen_save_options *options, answer *given, fontogen_error *error) {
    char stem[LONGEST_STEM];
    name_after(font, stem);
    snprintf(given->name, sizeof given->name, "%s.%.5s", stem, format);
    if (!FORMATS[find_format(format)].zipped)
        return fontogen_font_export(font, given->name, options,
                                    &(fontogen_sink){take_only_file, given}, error);
    archive made;
    bool filled = archive_open(&made, error) &&
                  fontogen_font_export(font, given->name, options,
                                       &(fontogen_sink){archive_add, &made}, error);
    snprintf(given->name, sizeof given->name, "%s.%.5s.zip", stem, format);
    return archive_close(&made, filled, given, error);
}

bool download_family(const fontogen_family *family, const char *formats,
                     const fontogen_save_options *options, answer *given, fontogen_error *error) {
    char stem[LONGEST_STEM];
    name_after(fontogen_family_font(family, 0), stem);
    snprintf(given->name, sizeof given->name, "%.*s-family.zip", (int)strcspn(stem, "-"), stem);
    archive made;
    bool filled = archive_open(&made, error) &&
                  fontogen_family_export(family, formats, options,
                                         &(fontogen_sink){archive_add, &made}, error);
    return archive_close(&made, filled, given, error);
}
