/* A UFO's files in memory. They are all read first, and links are never followed, so no name within
 * them can lead outside the folder. */
#pragma once

#include "base/folder.h"
#include "drawings/plist.h"

enum { UFO_LIMIT_MB = 512, UFO_MOST_FILES = 200000 };

typedef struct {
    const char *path;
    buffer files;    /* of named_file */
    json_t *indices; /* by name */
} ufo_folder;

/* The caller releases the folder, also after a failure. */
bool ufo_folder_read(ufo_folder *ufo, const char *path, fontogen_error *error);
void ufo_folder_release(ufo_folder *ufo);

/* NULL if there is no such file. */
buffer *ufo_file(const ufo_folder *ufo, const char *name);
/* The same, emptied, and added if need be; NULL without memory. */
buffer *ufo_replace_file(ufo_folder *ufo, const char *name);

/* A dictionary, which is empty for a missing file; NULL for a damaged one. */
json_t *ufo_plist(const ufo_folder *ufo, const char *name, fontogen_error *error);
