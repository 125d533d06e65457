/* fontogen_build_dataset: reads fonts side by side, and gathers them in the catalogue's order. */
#include "base/file.h"
#include "base/text.h"
#include "base/threads.h"
#include "compute/device.h"
#include "corpus/catalogue.h"
#include "corpus/embed.h"
#include "corpus/screen.h"
#include "corpus/tokenise.h"
#include "formats/font_reader.h"
#include "train/dataset.h"

#include <stdlib.h>

enum {
    FEWEST_CAPITALS = 20,
    FONTS_AT_ONCE = 64,
    VALIDATION_PERCENT = 3,
    FEWEST_LINEAGES_TO_VALIDATE = 8,
};

/* Name table entries that fill in what the catalogue does not know of a family. */
static const struct {
    int id;
    const char *key;
} NAMES[] = {{16, "name"},   {1, "name"},      {16, "lineage"},
             {1, "lineage"}, {0, "copyright"}, {13, "licence"}};

typedef struct {
    dataset part;
    buffer names[COUNT_OF(NAMES)];
    fontogen_error problem; /* why there are no faces */
} font_result;

static bool add_face(dataset *part, const font_reader *reader, const face *source,
                     fontogen_error *error) {
    dataset_face stored = {.slant = source->slant, .space = source->space};
    size_t size_before = part->rows.size;
    int capitals = 0;
    for (int g = 0; g < GLYPH_COUNT; g++) {
        glyph_rows encoded;
        if (!rows_encode(&encoded, &source->glyphs[g]))
            continue;
        stored.lengths[g] = (uint8_t)encoded.count;
        buffer_append(&part->rows, encoded.rows, encoded.count * sizeof(row));
        capitals += is_capital(g);
    }
    if (capitals >= FEWEST_CAPITALS && part->recipe == CLASSIC)
        capitals = tokenise_face(&part->classic, reader, FEWEST_CAPITALS);
    if (capitals < FEWEST_CAPITALS) {
        part->rows.size = size_before;
        return fail(error, FONTOGEN_BAD_FILE,
                    "%d of its capitals are missing, too large or too intricate", 26 - capitals);
    }
    buffer_append(&part->faces, &stored, sizeof stored);
    return true;
}

static void read_font(const char *path, recipe_kind wanted, font_result *result) {
    result->part.recipe = wanted;
    font_reader reader;
    if (!font_reader_open(&reader, path, &result->problem))
        return;
    face *read = malloc(sizeof *read);
    result->part.faces.failed = !read;
    for (int i = 0; read && i < font_reader_instance_count(&reader); i++) {
        font_reader_choose_instance(&reader, i);
        if (font_reader_face(&reader, read, &result->problem)) {
            face_screen(read);
            add_face(&result->part, &reader, read, &result->problem);
        }
    }
    for (int n = 0; n < COUNT_OF(NAMES); n++)
        font_reader_name(&reader, NAMES[n].id, &result->names[n]);
    free(read);
    font_reader_close(&reader);
}

static const char *path_of(const json_t *entry) {
    return json_string_value(json_array_get(entry, 0));
}

/* Moves a font's faces into the dataset, and releases the result. */
static void gather(dataset *data, catalogue *found, const json_t *entry, font_result *result) {
    int index = (int)json_integer_value(json_array_get(entry, 1));
    json_t *family = json_array_get(found->families, index);
    for (int i = 0; i < dataset_face_count(&result->part); i++)
        ((dataset_face *)result->part.faces.data)[i].family = index;
    if (!dataset_face_count(&result->part))
        catalogue_skip(found, path_of(entry), result->problem.message);
    found->failed |= result->part.faces.failed || result->part.rows.failed;
    buffer_append(&data->faces, result->part.faces.data, result->part.faces.size);
    buffer_append(&data->rows, result->part.rows.data, result->part.rows.size);
    token_set_append(&data->classic, &result->part.classic);
    for (int n = 0; n < COUNT_OF(NAMES); n++) {
        if (!*family_text(family, NAMES[n].key))
            catalogue_set(found, family, NAMES[n].key, buffer_text(&result->names[n]),
                          result->names[n].size);
        buffer_release(&result->names[n]);
    }
    dataset_release(&result->part);
}

static bool read_fonts(dataset *data, catalogue *found, const fontogen_dataset_options *options,
                       fontogen_error *error) {
    int total = (int)json_array_size(found->fonts);
    for (int first = 0; first < total; first += FONTS_AT_ONCE) {
        font_result results[FONTS_AT_ONCE] = {0};
        int count = min_int(FONTS_AT_ONCE, total - first);
#pragma omp parallel for schedule(dynamic) num_threads(threads_for(options->threads, count))
        for (int i = 0; i < count; i++)
            read_font(path_of(json_array_get(found->fonts, first + i)), data->recipe, &results[i]);
        for (int i = 0; i < count; i++)
            gather(data, found, json_array_get(found->fonts, first + i), &results[i]);
        if (options->progress && !options->progress((double)(first + count) / total, options->user))
            return fail(error, FONTOGEN_CANCELLED, "cancelled");
    }
    return true;
}

/* A lineage's place in a fixed shuffle, from 0 to 1. */
static float lineage_rank(const char *lineage) {
    random_stream random = {random_key_of_bytes(0, lineage, strlen(lineage))};
    return random_uniform(&random);
}

static void hold_out_validation(const dataset *data, catalogue *found) {
    json_t *seen = json_object();
    buffer ranks = {0};
    for (int i = 0; i < dataset_face_count(data); i++) {
        const json_t *family = dataset_family_of(data, i);
        const char *lineage = family_text(family, "lineage");
        if (family_split(family) == SPLIT_TRAIN && !json_object_get(seen, lineage)) {
            found->failed |= json_object_set_new(seen, lineage, json_true()) != 0;
            buffer_append(&ranks, &(weighted){lineage_rank(lineage), 1}, sizeof(weighted));
        }
    }
    int count = (int)(ranks.size / sizeof(weighted));
    float last_held = weighted_quantile((weighted *)ranks.data, count, VALIDATION_PERCENT / 100.f);
    for (size_t i = 0; i < json_array_size(found->families) && count >= FEWEST_LINEAGES_TO_VALIDATE;
         i++) {
        json_t *family = json_array_get(found->families, i);
        if (family_split(family) == SPLIT_TRAIN &&
            lineage_rank(family_text(family, "lineage")) <= last_held)
            catalogue_set(found, family, "split", "validation", strlen("validation"));
    }
    found->failed |= ranks.failed;
    buffer_release(&ranks);
    json_decref(seen);
}

static fontogen_dataset_summary summarise(const dataset *data, const catalogue *found) {
    fontogen_dataset_summary summary = {.faces = dataset_face_count(data),
                                        .skipped = json_array_size(found->skipped)};
    for (int i = 0; i < dataset_face_count(data); i++) {
        const dataset_face *stored = dataset_face_at(data, i);
        split side = family_split(dataset_family_of(data, i));
        summary.families += i == 0 || stored[-1].family != stored->family;
        summary.validation_faces += side == SPLIT_VALIDATION;
        summary.test_faces += side == SPLIT_TEST;
        for (int g = 0; g < GLYPH_COUNT; g++)
            summary.glyphs += stored->lengths[g] > 0;
    }
    return summary;
}

static bool check_output(const catalogue *found, const char *output, fontogen_error *error) {
    static const char *const INPUT_SUFFIXES[] = {".csv", ".txt", ".pb", ".html"};
    for (int i = 0; i < COUNT_OF(INPUT_SUFFIXES); i++)
        if (has_suffix(output, INPUT_SUFFIXES[i]) && file_exists(output))
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "will not overwrite %s, which may describe fonts", output);
    for (size_t i = 0; i < json_array_size(found->fonts); i++)
        if (!file_check_distinct(path_of(json_array_get(found->fonts, i)), output, error))
            return false;
    return file_check_writable(output, error);
}

/* Before the fonts are read, so that a wrong path is refused at once. */
static bool open_language(bert *encoder, recipe_kind wanted, buffer *word_list,
                          const fontogen_dataset_options *options, const char *output,
                          fontogen_error *error) {
    static const char *const PARTS[] = {"config.json", "tokenizer_config.json", "vocab.txt",
                                        "model.safetensors"};
    if (wanted == CLASSIC && (!options->bert || options->words))
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the classic recipe %s",
                    options->bert ? "takes no list of words"
                                  : "needs a BERT model (--bert) for its prompts");
    if (!options->bert)
        return !options->words || fail(error, FONTOGEN_BAD_ARGUMENT,
                                       "a list of words needs a BERT model to embed them");
    char path[PATH_SIZE];
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        if (!path_format(path, error, "%s/%s", options->bert, PARTS[i]) ||
            !file_check_distinct(path, output, error))
            return false;
    return (!options->words || (file_check_distinct(options->words, output, error) &&
                                text_read(options->words, word_list, error))) &&
           bert_open(encoder, options->bert, cpu_ops(0), error);
}

bool fontogen_build_dataset(const char *folder, const char *output,
                            const fontogen_dataset_options *options,
                            fontogen_dataset_summary *summary, fontogen_error *error) {
    static const fontogen_dataset_options DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    recipe_kind wanted;
    if (!threads_check(options->threads, error) || !recipe_named(options->recipe, &wanted, error))
        return false;
    catalogue found;
    bert encoder = {0};
    buffer word_list = {0};
    bool ok = catalogue_read(&found, folder, error) && check_output(&found, output, error) &&
              open_language(&encoder, wanted, &word_list, options, output, error);
    dataset data = {.families = json_incref(found.families),
                    .conventions = json_incref(found.conventions),
                    .recipe = wanted};
    ok = ok && read_fonts(&data, &found, options, error);
    for (size_t i = 0; ok && options->skipped && i < json_array_size(found.skipped); i++) {
        const json_t *entry = json_array_get(found.skipped, i);
        options->skipped(path_of(entry), json_string_value(json_array_get(entry, 1)),
                         options->user);
    }
    hold_out_validation(&data, &found);
    ok = ok && (!found.failed || fail_memory(error)) &&
         (dataset_face_count(&data) ||
          fail(error, FONTOGEN_BAD_FILE, "%s holds no usable font", folder)) &&
         (!options->bert ||
          (wanted == CLASSIC ? prompt_faces(&data, &encoder, options->threads, error)
                             : embed_dataset(&data, &encoder, buffer_text(&word_list),
                                             options->threads, error))) &&
         dataset_write(&data, output, error);
    if (ok && summary)
        *summary = summarise(&data, &found);
    bert_release(&encoder);
    buffer_release(&word_list);
    dataset_release(&data);
    catalogue_release(&found);
    return ok;
}
