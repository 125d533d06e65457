#include "targets.h"

#include "corpus/catalogue.h"
#include "drawings/artwork.h"
#include "drawings/ufo.h"
#include "formats/font_object.h"
#include "make/record.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void write_quickly(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
}

static const fontogen_model *builtin_model(void) {
    static fontogen_model *model;
    if (!model && !(model = fontogen_model_open(NULL, NULL)))
        abort();
    return model;
}

static bool drop_file(const fontogen_file *file, void *user) {
    (void)file, (void)user;
    return true;
}

/* Writes the font in the formats that take it apart, and destroys it. */
static bool use_font(fontogen_font *font) {
    static const char *const NAMES[] = {"f.ttf", "f.otf", "f.ufo", "f.svg", NULL};
    if (!font)
        return false;
    free(fontogen_font_inspect(font, NULL));
    for (const char *const *name = NAMES; *name; name++)
        fontogen_font_export(font, *name, NULL, &(fontogen_sink){drop_file}, NULL);
    fontogen_font_destroy(font);
    return true;
}

static bool fuzz_font(const buffer *input, fontogen_error *error) {
    return use_font(fontogen_font_read(&(fontogen_file){"f", input->data, input->size}, error));
}

static bool fuzz_record(const buffer *input, fontogen_error *error) {
    design read;
    double spacing = 0;
    if (!record_read(input, &read, &spacing))
        return fail(error, FONTOGEN_BAD_FILE, "this is no record");
    fontogen_options options = fontogen_default_options();
    options.glyphs = "a";
    buffer record = {0};
    buffer_append(&record, input->data, input->size);
    record_redrawing(&record, &options);
    buffer_release(&record);
    return true;
}

static bool fuzz_svg(const buffer *input, fontogen_error *error) {
    buffer artworks = {0};
    typeface font = {.units_per_em = 1000, .cap_height = 700};
    bool ok = svg_read(input, "A.svg", 'A', &artworks, error);
    if (ok)
        artworks_place(&artworks, &font);
    artworks_release(&artworks);
    typeface_release(&font);
    return ok;
}

/* The input is the grey pixels of a picture of two letters, since it is the tracing that is ours.
 */
static bool fuzz_picture(const buffer *input, fontogen_error *error) {
    enum { WIDTH = 128 };
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = WIDTH,
                       .height = input->size / WIDTH,
                       .format = PNG_FORMAT_GRAY};
    buffer file = {0}, artworks = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *room = buffer_extend(&file, size);
    file.size =
        image.height && png_image_write_to_memory(&image, room, &size, 0, input->data, 0, NULL)
            ? size
            : 0;
    bool ok = picture_read(&file, "f.png", "Lo", &artworks, error);
    artworks_release(&artworks);
    buffer_release(&file);
    return ok;
}

/* Each file of the UFO starts with the line "=== NAME". */
static bool fuzz_ufo(const buffer *input, fontogen_error *error) {
    static const char MARK[] = "=== ";
    ufo_folder ufo = {"f.ufo", .indices = json_object()};
    for (const char *at = strstr(buffer_text(input), MARK); at;) {
        char name[PATH_SIZE];
        at += strlen(MARK);
        size_t length = strcspn(at, "\n");
        snprintf(name, sizeof name, "%.*s", (int)length, at);
        const char *start = at + length + (at[length] != 0);
        at = strstr(start, MARK);
        buffer *contents = ufo_replace_file(&ufo, name);
        if (contents)
            buffer_append(contents, start, at ? (size_t)(at - start) : strlen(start));
    }
    typeface font = {0};
    bool whole_features;
    bool ok = ufo_read(&ufo, &font, &whole_features, error) && use_font(font_create(&font, error));
    typeface_release(&font);
    ufo_folder_release(&ufo);
    return ok;
}

/* The input is both the family's METADATA.pb and its description. */
static bool fuzz_metadata(const buffer *input, fontogen_error *error) {
    write_quickly("METADATA.pb", buffer_text(input), input->size);
    write_quickly("DESCRIPTION.en_us.html", buffer_text(input), input->size);
    catalogue found = {json_array(), json_array(), json_array(), json_array()};
    read_google_family(&found, ".");
    bool ok = json_array_size(found.families) || fail(error, FONTOGEN_BAD_FILE, "no family");
    catalogue_release(&found);
    return ok;
}

static bool fuzz_prompt(const buffer *input, fontogen_error *error) {
    design imagined;
    buffer ignored = {0};
    bool ok = design_imagine(builtin_model(), buffer_text(input), NULL, &imagined, &ignored, error);
    buffer_release(&ignored);
    return ok;
}

static bool fuzz_suggestion(const buffer *input, fontogen_error *error) {
    static fontogen_suggester *suggester;
    fontogen_options options = fontogen_default_options();
    options.threads = 1;
    if (!suggester &&
        !(suggester = fontogen_suggester_create(builtin_model(), NULL, &options, NULL)))
        abort();
    return fontogen_suggest(suggester, buffer_text(input), error) != NULL;
}

const fuzz_target FUZZ_TARGETS[] = {{"model", fuzz_model},     {"dataset", fuzz_dataset},
                                    {"font", fuzz_font},       {"record", fuzz_record},
                                    {"svg", fuzz_svg},         {"picture", fuzz_picture},
                                    {"ufo", fuzz_ufo},         {"metadata", fuzz_metadata},
                                    {"prompt", fuzz_prompt},   {"suggestion", fuzz_suggestion},
                                    {"request", fuzz_request}, {0}};
