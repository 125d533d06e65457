/* The corpus layout: families.csv, fonts/FAMILY/, and optionally captions.csv, tags.csv and
 * conventions.csv. */
#include "corpus/catalogue.h"

#include "base/file.h"
#include "base/numbers.h"
#include "corpus/describe.h"
#include "corpus/table.h"
#include "model/traits.h"
#include "model/words.h"
#include "train/dataset.h"

#include <stdlib.h>
#include <strings.h>

enum { TELLING_SCORE = 50 }; /* of 100: a tag that scores less does not describe the family */

typedef bool (*row_reader)(json_t *family, const json_t *cells);

static bool add_family(catalogue *found, const char *folder, const json_t *cells, json_t *by_name,
                       fontogen_error *error) {
    static const char *const COPIED[] = {"lineage", "category", "licence", "copyright"};
    const char *name = family_text(cells, "family"), *side = family_text(cells, "split");
    bool tested = strcasecmp(side, "test") == 0;
    if (!tested && strcasecmp(side, "train") != 0)
        return fail(error, FONTOGEN_BAD_FILE,
                    "families.csv: the split of \"%s\" must be train or test, not \"%s\"", name,
                    side);
    if (!*name || *name == '.' || strchr(name, '/'))
        return fail(error, FONTOGEN_BAD_FILE, "families.csv: \"%s\" cannot name a folder of fonts",
                    name);
    if (json_object_get(by_name, name))
        return fail(error, FONTOGEN_BAD_FILE, "families.csv lists \"%s\" twice", name);
    json_t *family = catalogue_add_family(found, name);
    if (tested)
        catalogue_set(found, family, "split", "test", strlen("test"));
    for (int i = 0; i < COUNT_OF(COPIED); i++) {
        const char *text = family_text(cells, COPIED[i]);
        catalogue_set(found, family, COPIED[i], text, strlen(text));
    }
    found->failed |= json_object_set(by_name, name, family) != 0;
    char fonts[PATH_SIZE];
    if (!path_format(fonts, error, "%s/fonts/%s", folder, name))
        return false;
    catalogue_add_fonts(found, fonts);
    return true;
}

static bool read_caption(json_t *family, const json_t *cells) {
    return describe_form(family, family_text(cells, "form")) &&
           describe_with(family, "moods", family_text(cells, "feel"), ",") &&
           describe_with(family, "descriptions", family_text(cells, "short"), "") &&
           describe_with(family, "descriptions", family_text(cells, "use"), "") &&
           describe_with(family, "descriptions", family_text(cells, "sentence"), "");
}

static double score_of(const json_t *cells) {
    const char *text = family_text(cells, "score");
    char *end;
    double score = strtod(text, &end);
    return end == text ? NAN : score;
}

/* A theme's tag is sometimes a slip, or stands for a mere hint. With so few families of each theme,
 * one such would teach the wrong thing. */
static bool caption_disagrees(const json_t *family, const char *theme) {
    buffer said = {0}, named = {0};
    family_words(family, &said);
    words_normalise(theme, &named);
    bool disagrees = false;
    for (int t = 0; t < TRAIT_COUNT && json_array_size(json_object_get(family, "descriptions"));
         t++)
        disagrees |= words_contain(buffer_text(&named), TRAITS[t].phrases) &&
                     !words_contain(buffer_text(&said), TRAITS[t].phrases);
    buffer_release(&said);
    buffer_release(&named);
    return disagrees;
}

/* "/Sans/Rounded" becomes the kind "Rounded Sans", "/Theme/Brush" the kind "Brush", and
 * "/Expressive/Calm" the mood "Calm". */
static bool read_tag(json_t *family, const json_t *cells) {
    char group[32], name[64], phrase[sizeof group + sizeof name];
    if (score_of(cells) < TELLING_SCORE ||
        sscanf(family_text(cells, "tag"), "/%31[^/]/%63[^/]", group, name) != 2 ||
        strcmp(group, "Quality") == 0 ||
        (strcmp(group, "Theme") == 0 && caption_disagrees(family, name)))
        return true;
    if (strstr("Expressive Seasonal Purpose", group))
        return describe_with(family, "moods", name, "");
    bool named_alone =
        strcmp(group, "Theme") == 0 || strstr(name, group) || strcmp(name, "Handwritten") == 0;
    snprintf(phrase, sizeof phrase, "%s %s", name, named_alone ? "" : group);
    return describe_with(family, "kinds", phrase, "");
}

static bool read_words(catalogue *found, const char *folder, const char *name,
                       const char *const *columns, row_reader read, const json_t *by_name,
                       fontogen_error *error) {
    char path[PATH_SIZE];
    if (!path_format(path, error, "%s/%s", folder, name))
        return false;
    if (!file_exists(path))
        return true;
    json_t *rows = table_read(path, columns, error);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *cells = json_array_get(rows, i);
        json_t *family = json_object_get(by_name, family_text(cells, "family"));
        const char *fault = !family ? "families.csv does not list it"
                            : json_object_get(cells, "score") && isnan(score_of(cells))
                                ? "its score is not a number"
                                : NULL;
        if (fault) {
            fontogen_error skipped;
            fail(&skipped, FONTOGEN_BAD_FILE, "a row for \"%s\": %s", family_text(cells, "family"),
                 fault);
            catalogue_skip(found, path, skipped.message);
        } else {
            found->failed |= !read(family, cells);
        }
    }
    bool ok = rows != NULL;
    json_decref(rows);
    return ok;
}

static bool read_conventions(catalogue *found, const char *folder, fontogen_error *error) {
    static const char *const COLUMNS[] = {"style", "words", NULL};
    char path[PATH_SIZE];
    if (!path_format(path, error, "%s/conventions.csv", folder))
        return false;
    json_t *rows = file_exists(path) ? table_read(path, COLUMNS, error) : json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *cells = json_array_get(rows, i);
        json_t *entry = json_pack("{ss s[]}", "style", family_text(cells, "style"), "words");
        found->failed |= json_array_append_new(found->conventions, entry) != 0 ||
                         !describe_with(entry, "words", family_text(cells, "words"), ",");
    }
    bool ok = rows != NULL;
    json_decref(rows);
    return ok;
}

bool read_corpus_layout(catalogue *found, const char *folder, fontogen_error *error) {
    static const char *const FAMILIES[] = {"family", "lineage", "split", NULL};
    static const char *const CAPTIONS[] = {"family", "form", "feel", NULL};
    static const char *const TAGS[] = {"family", "tag", "score", NULL};
    char path[PATH_SIZE];
    json_t *by_name = json_object();
    json_t *rows = path_format(path, error, "%s/families.csv", folder)
                       ? table_read(path, FAMILIES, error)
                       : NULL;
    bool ok = rows != NULL;
    for (size_t i = 0; ok && i < json_array_size(rows); i++)
        ok = add_family(found, folder, json_array_get(rows, i), by_name, error);
    ok = ok && read_words(found, folder, "captions.csv", CAPTIONS, read_caption, by_name, error) &&
         read_words(found, folder, "tags.csv", TAGS, read_tag, by_name, error) &&
         read_conventions(found, folder, error);
    json_decref(rows);
    json_decref(by_name);
    return ok;
}
