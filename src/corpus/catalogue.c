#include "corpus/catalogue.h"

#include "base/file.h"
#include "base/text.h"
#include "corpus/describe.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEEPEST_FOLDER = 8 }; /* which also ends a loop of links */

typedef void (*entry_visitor)(catalogue *found, const char *path, int depth);

json_t *catalogue_add_family(catalogue *found, const char *name) {
    json_t *family = json_pack("{ss ss s[] s[] s[] s[]}", "name", "", "split", "train", "kinds",
                               "details", "moods", "descriptions");
    if (json_array_append_new(found->families, family) != 0) {
        found->failed = true;
        return NULL;
    }
    catalogue_set(found, family, "name", name, strlen(name));
    return family;
}

void catalogue_set(catalogue *found, json_t *family, const char *key, const char *text,
                   size_t size) {
    if (text_length(text, size) > 0) /* a file's name need not be UTF-8 */
        found->failed |= json_object_set_new(family, key, json_stringn(text, size)) != 0;
}

void catalogue_skip(catalogue *found, const char *path, const char *reason) {
    json_t *entry = json_pack("[oo]", json_string_nocheck(path), json_string_nocheck(reason));
    found->failed |= json_array_append_new(found->skipped, entry) != 0;
}

static bool is_font(const char *path) {
    return has_suffix(path, ".ttf") || has_suffix(path, ".otf") || has_suffix(path, ".woff") ||
           has_suffix(path, ".woff2");
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void visit_entries(catalogue *found, const char *folder, entry_visitor visit, int depth) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, by_bytes);
    if (count < 0) {
        catalogue_skip(found, folder, strerror(errno));
        return;
    }
    for (int i = 0; i < count; i++) {
        char path[PATH_SIZE];
        fontogen_error error;
        if (path_format(path, &error, "%s/%s", folder, entries[i]->d_name))
            visit(found, path, depth);
        else
            catalogue_skip(found, folder, error.message);
        free(entries[i]);
    }
    free(entries);
}

static void add_font(catalogue *found, const char *path, int depth) {
    (void)depth;
    if (!is_font(path))
        return;
    json_int_t family = (json_int_t)json_array_size(found->families) - 1;
    json_t *entry = json_pack("[oI]", json_string_nocheck(path), family);
    found->failed |= json_array_append_new(found->fonts, entry) != 0;
}

void catalogue_add_fonts(catalogue *found, const char *folder) {
    visit_entries(found, folder, add_font, 0);
}

/* A font on its own, which x.txt may describe. Its name table says the rest. */
static void read_plain_font(catalogue *found, const char *path) {
    char note[PATH_SIZE];
    buffer text = {0};
    fontogen_error error;
    if (path_format(note, &error, "%.*s.txt", (int)(strrchr(path, '.') - path), path) &&
        (!file_exists(note) || text_read(note, &text, &error))) {
        found->failed |= !describe_freely(catalogue_add_family(found, ""), buffer_text(&text));
        add_font(found, path, 0);
    } else {
        catalogue_skip(found, path, error.message);
    }
    buffer_release(&text);
}

static bool holds(const char *folder, const char *name) {
    char path[PATH_SIZE];
    return path_format(path, NULL, "%s/%s", folder, name) && file_exists(path);
}

static void explore(catalogue *found, const char *path, int depth) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (is_font(path))
            read_plain_font(found, path);
    } else if (holds(path, "METADATA.pb")) {
        read_google_family(found, path);
    } else if (depth < DEEPEST_FOLDER) {
        visit_entries(found, path, explore, depth + 1);
    } else {
        catalogue_skip(found, path, "it is more than 8 folders deep");
    }
}

bool catalogue_read(catalogue *found, const char *folder, fontogen_error *error) {
    *found = (catalogue){json_array(), json_array(), json_array(), json_array(), false};
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(error, FONTOGEN_FILE_ERROR, "cannot read the folder %s: %s", folder,
                    strerror(errno));
    closedir(listing);
    if (!holds(folder, "families.csv"))
        explore(found, folder, 0);
    else if (!read_corpus_layout(found, folder, error))
        return false;
    return !found->failed || fail_memory(error);
}

void catalogue_release(catalogue *found) {
    json_decref(found->families);
    json_decref(found->conventions);
    json_decref(found->fonts);
    json_decref(found->skipped);
}
