#include "drawings/ufo_folder.h"

#include "base/file.h"
#include "base/items.h"
#include "drawings/xml.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_DEPTH = 16 };

buffer *ufo_file(const ufo_folder *ufo, const char *name) {
    const json_t *index = json_object_get(ufo->indices, name);
    return index ? &((named_file *)ufo->files.data)[json_integer_value(index)].contents : NULL;
}

buffer *ufo_replace_file(ufo_folder *ufo, const char *name) {
    json_int_t index = ITEM_COUNT(named_file, &ufo->files);
    if (!ufo_file(ufo, name) && add_named_file(&ufo->files, "%s", name) != &ufo->files)
        json_object_set_new_nocheck(ufo->indices, name, json_integer(index));
    buffer *contents = ufo_file(ufo, name);
    if (contents)
        buffer_release(contents);
    return contents;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool read_entry(ufo_folder *ufo, const char *path, int depth, size_t *room,
                       fontogen_error *error) {
    struct stat status;
    if ((depth ? lstat : stat)(path, &status) != 0)
        return fail(error, FONTOGEN_FILE_ERROR, "cannot read %s: %s", path, strerror(errno));
    if (S_ISLNK(status.st_mode))
        return fail(error, FONTOGEN_BAD_FILE, "%s is a link, which a UFO may not hold", path);
    if (depth > MOST_DEPTH || (size_t)status.st_size > *room ||
        ITEM_COUNT(named_file, &ufo->files) == UFO_MOST_FILES)
        return fail(error, FONTOGEN_BAD_FILE,
                    "%s is over the limit of %d MB, %d files or %d levels", ufo->path, UFO_LIMIT_MB,
                    UFO_MOST_FILES, MOST_DEPTH);
    *room -= status.st_size;
    if (!S_ISDIR(status.st_mode)) {
        buffer *contents = ufo_replace_file(ufo, path + strlen(ufo->path) + 1);
        return contents ? file_read(path, status.st_size, contents, error) : fail_memory(error);
    }
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_shown, alphasort);
    bool ok =
        count >= 0 || fail(error, FONTOGEN_FILE_ERROR, "cannot read %s: %s", path, strerror(errno));
    for (int i = 0; i < count; free(entries[i++])) {
        char inner[PATH_SIZE];
        ok = ok && path_format(inner, error, "%s/%s", path, entries[i]->d_name) &&
             read_entry(ufo, inner, depth + 1, room, error);
    }
    free(entries);
    return ok;
}

bool ufo_folder_read(ufo_folder *ufo, const char *path, fontogen_error *error) {
    *ufo = (ufo_folder){path, .indices = json_object()};
    size_t room = MEGABYTES(UFO_LIMIT_MB);
    return read_entry(ufo, path, 0, &room, error);
}

void ufo_folder_release(ufo_folder *ufo) {
    release_named_files(&ufo->files);
    json_decref(ufo->indices);
    *ufo = (ufo_folder){0};
}

json_t *ufo_plist(const ufo_folder *ufo, const char *name, fontogen_error *error) {
    char whole[PATH_SIZE];
    const buffer *contents = ufo_file(ufo, name);
    snprintf(whole, sizeof whole, "%s/%s", ufo->path, name);
    return contents ? plist_read(contents, whole, error) : json_object();
}
