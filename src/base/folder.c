#define _GNU_SOURCE /* for renameat2 */
#include "base/folder.h"

#include "base/items.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EVERY_PERMISSION = 0777, OPEN_FOLDERS = 16 };

buffer *add_named_file(buffer *files, const char *format, ...) {
    char name[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    named_file *added = buffer_extend(files, sizeof *added);
    if (!added)
        return files;
    buffer_print(&added->name, "%s", name);
    return &added->contents;
}

bool named_files_failed(const buffer *files) {
    bool failed = files->failed;
    FOR_EACH (const named_file, file, files)
        failed |= file->name.failed || file->contents.failed;
    return failed;
}

void release_named_files(buffer *files) {
    FOR_EACH (named_file, file, files) {
        buffer_release(&file->name);
        buffer_release(&file->contents);
    }
    buffer_release(files);
}

static bool fail_writing(fontogen_error *error, const char *path) {
    return fail(error, FONTOGEN_FILE_ERROR, "cannot write %s: %s", path, strerror(errno));
}

static bool is_replaceable(DIR *folder, const char *sign) {
    bool empty = true;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, sign) == 0)
            return true;
        empty &= strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    }
    return empty;
}

/* Makes a private folder beside `path`, in which the new one is built and the old one ends. */
static bool start_workplace(const char *path, const char *sign, char workplace[PATH_SIZE],
                            fontogen_error *error) {
    DIR *old = opendir(path);
    if (!old && errno != ENOENT)
        return fail_writing(error, path);
    bool allowed = !old || is_replaceable(old, sign);
    if (old)
        closedir(old);
    if (!allowed)
        return fail(error, FONTOGEN_FILE_ERROR, "will not replace %s, a folder without a %s", path,
                    sign);
    const char *slash = strrchr(path, '/');
    return path_format(workplace, error, "%.*s.fontogen-XXXXXX",
                       slash ? (int)(slash - path) + 1 : 0, path) &&
           (mkdtemp(workplace) || fail_writing(error, path));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Creates the folders of `path` that lie past its first `existing` bytes. */
static void make_parents(char *path, size_t existing) {
    for (char *slash = path + existing; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, EVERY_PERMISSION);
        *slash = '/';
    }
}

static bool put_file(const char *workplace, const named_file *file, bool durable) {
    char path[PATH_SIZE];
    errno = ENAMETOOLONG;
    if (!path_format(path, NULL, "%s/new/%s", workplace, buffer_text(&file->name)))
        return false;
    FILE *stream = fopen(path, "wbx");
    if (!stream && errno == ENOENT) {
        make_parents(path, strlen(workplace));
        stream = fopen(path, "wbx");
    }
    if (!stream)
        return false;
    size_t size = file->contents.size;
    bool ok = fwrite(buffer_text(&file->contents), 1, size, stream) == size &&
              fflush(stream) == 0 && (!durable || fsync(fileno(stream)) == 0);
    return fclose(stream) == 0 && ok;
}

/* Where the system cannot exchange two names, the old folder first steps aside. */
static bool swap_in(const char *workplace, const char *path, bool replacing) {
    char made[PATH_SIZE], aside[PATH_SIZE];
    if (!path_format(made, NULL, "%s/new", workplace) ||
        !path_format(aside, NULL, "%s/old", workplace))
        return false;
#ifdef RENAME_EXCHANGE
    if (replacing && renameat2(AT_FDCWD, made, AT_FDCWD, path, RENAME_EXCHANGE) == 0)
        return true;
#endif
    if (replacing && rename(path, aside) != 0)
        return false;
    bool ok = rename(made, path) == 0;
    if (!ok && replacing)
        rename(aside, path);
    return ok;
}

bool folder_write(const char *path, const buffer *files, const char *sign, fontogen_error *error) {
    bool ok = true, replacing = file_exists(path);
    if (named_files_failed(files))
        return fail_memory(error);
    char workplace[PATH_SIZE];
    if (!start_workplace(path, sign, workplace, error))
        return false;
    /* Syncing hundreds of files is slow, so it is done only where a crash could lose an old one. */
    FOR_EACH (const named_file, file, files)
        ok = ok && put_file(workplace, file, replacing);
    ok = (ok && swap_in(workplace, path, replacing)) || fail_writing(error, path);
    remove_tree(workplace);
    return ok;
}

bool folder_check_writable(const char *path, const char *sign, fontogen_error *error) {
    char workplace[PATH_SIZE];
    if (!start_workplace(path, sign, workplace, error))
        return false;
    rmdir(workplace);
    return true;
}

bool folder_holds(const char *folder, const char *path) {
    char *outer = realpath(folder, NULL), *inner = realpath(path, NULL);
    bool holds =
        outer && inner && strncmp(inner, outer, strlen(outer)) == 0 && inner[strlen(outer)] == '/';
    free(outer);
    free(inner);
    return holds;
}
