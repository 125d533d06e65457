/* Files that are held in memory, for programs that would rather not touch the disk. */
#pragma once

#include "base.h"

typedef struct {
    const char *name; /* a file in a folder, such as a UFO's, has / between the parts */
    const void *data;
    size_t size;
} fontogen_file;

/* Receives files one by one. Each is valid only during the call. Return false to cancel. */
typedef struct {
    bool (*take)(const fontogen_file *file, void *user);
    void *user;
} fontogen_sink;
