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

/* Creates a new file in the folder of `path`, or returns NULL. */
static FILE *open_temporary(const char *path, char temporary[PATH_SIZE], fontogen_error *error) {
    static atomic_uint serial;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fail_access(error, "write", path, irregular_cause(&status));
        return NULL;
    }
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    FILE *file = NULL;
    do { /* a killed process may have left a file under this name */
        if (!path_format(temporary, error, "%.*s.fontogen-%ld-%u.tmp", folder_length, path,
                         (long)getpid(), atomic_fetch_add(&serial, 1)))
            return NULL;
        file = fopen(temporary, "wbx");
    } while (!file && errno == EEXIST);
    if (!file)
        fail_access(error, "write", path, strerror(errno));
    return file;
}

bool file_write(const char *path, const buffer *contents, fontogen_error *error) {
    if (contents->failed)
        return fail_memory(error);
    char temporary[PATH_SIZE];
    FILE *file = open_temporary(path, temporary, error);
    if (!file)
        return false;
    bool ok = fwrite(buffer_text(contents), 1, contents->size, file) == contents->size &&
              fflush(file) == 0 && fsync(fileno(file)) == 0;
    ok &= fclose(file) == 0;
    if (ok && rename(temporary, path) == 0)
        return true;
    fail_access(error, "write", path, strerror(errno));
    unlink(temporary);
    return false;
}

bool file_check_writable(const char *path, fontogen_error *error) {
    char temporary[PATH_SIZE];
    FILE *file = open_temporary(path, temporary, error);
    if (!file)
        return false;
    fclose(file);
    unlink(temporary);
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
