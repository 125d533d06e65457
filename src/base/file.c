#define _GNU_SOURCE /* for O_TMPFILE */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_access(fontogen_error *error, const char *verb, const char *path,
                        const char *cause) {
    return fail(error, FONTOGEN_FILE_ERROR, "cannot %s %s: %s", verb, path, cause);
}

static const char *irregular_cause(const struct stat *status) {
    return S_ISDIR(status->st_mode) ? "it is a folder" : "it is not a regular file";
}

bool file_read(const char *path, size_t limit, buffer *contents, fontogen_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_access(error, "read", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail_access(error, "read", path, irregular_cause(&status));
    size_t size = (size_t)status.st_size;
    if (size > limit)
        return fail(error, FONTOGEN_BAD_FILE, "%s is over the limit of %zu MB", path, limit >> 20);
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_access(error, "read", path, strerror(errno));
    void *data = buffer_extend(contents, size);
    bool ok = data ? fread(data, 1, size, file) == size ||
                         fail_access(error, "read", path, "it ends early")
                   : fail_memory(error);
    fclose(file);
    return ok;
}

/* A file on its way to `path`. It has no name until it is whole, where the system allows, so that
 * a killed process leaves nothing behind. */
typedef struct {
    const char *path;
    FILE *file;
    char name[PATH_SIZE]; /* in the same folder; empty while it has none */
    char handle[32];      /* the path by which a nameless file can be linked */
} new_file;

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static void open_nameless(new_file *made) {
#ifdef O_TMPFILE
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(made->path), made->path);
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return;
    snprintf(made->handle, sizeof made->handle, "/proc/self/fd/%d", descriptor);
    if (!file_exists(made->handle) || !(made->file = fdopen(descriptor, "wb")))
        close(descriptor);
#else
    (void)made;
#endif
}

/* Links the open file under a new name, or else creates one under it. */
static bool take_name(new_file *made) {
    static atomic_uint serial;
    bool ok;
    do { /* another machine's process may have the same number */
        snprintf(made->name, PATH_SIZE, "%.*s.fontogen-%ld-%u.tmp", folder_length(made->path),
                 made->path, (long)getpid(), atomic_fetch_add(&serial, 1));
        ok = made->file
                 ? linkat(AT_FDCWD, made->handle, AT_FDCWD, made->name, AT_SYMLINK_FOLLOW) == 0
                 : (made->file = fopen(made->name, "wbx")) != NULL;
    } while (!ok && errno == EEXIST);
    if (!ok)
        *made->name = 0;
    return ok;
}

static bool open_new(new_file *made, const char *path, fontogen_error *error) {
    enum { LONGEST_NAME = 48 };
    struct stat status;
    *made = (new_file){path};
    if (folder_length(path) > PATH_SIZE - LONGEST_NAME)
        return fail_access(error, "write", path, strerror(ENAMETOOLONG));
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail_access(error, "write", path, irregular_cause(&status));
    open_nameless(made);
    return made->file || take_name(made) || fail_access(error, "write", path, strerror(errno));
}

bool file_write(const char *path, const buffer *contents, fontogen_error *error) {
    new_file made;
    if (contents->failed)
        return fail_memory(error);
    if (!open_new(&made, path, error))
        return false;
    bool ok = fwrite(buffer_text(contents), 1, contents->size, made.file) == contents->size &&
              fflush(made.file) == 0 && fsync(fileno(made.file)) == 0 &&
              (*made.name || take_name(&made));
    ok &= fclose(made.file) == 0;
    if (ok && rename(made.name, path) == 0)
        return true;
    fail_access(error, "write", path, strerror(errno));
    unlink(made.name);
    return false;
}

bool file_check_writable(const char *path, fontogen_error *error) {
    new_file made;
    if (!open_new(&made, path, error))
        return false;
    fclose(made.file);
    unlink(made.name);
    return true;
}

bool file_check_distinct(const char *input, const char *output, fontogen_error *error) {
    struct stat a, b;
    bool same = input && stat(input, &a) == 0 && stat(output, &b) == 0 && a.st_dev == b.st_dev &&
                a.st_ino == b.st_ino;
    return !same || fail(error, FONTOGEN_BAD_ARGUMENT, "will not overwrite the input %s", input);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(path + length - suffix_length, suffix) == 0;
}

bool path_format(char path[PATH_SIZE], fontogen_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_SIZE, format, arguments);
    va_end(arguments);
    return length < PATH_SIZE ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "the path %.60s... is too long", path);
}
