/* Finding the fonts of a folder, and the words that describe them, in any of three layouts. */
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef struct {
    json_t *families;    /* as a dataset holds them */
    json_t *conventions; /* likewise */
    json_t *fonts;       /* of [path, index of its family] */
    json_t *skipped;     /* of [path, reason] */
    bool failed;         /* memory ran out */
} catalogue;

bool catalogue_read(catalogue *found, const char *folder, fontogen_error *error);
void catalogue_release(catalogue *found);

/* What follows is for the readers of the layouts. */

/* A family in the training split, without words. The catalogue owns it. */
json_t *catalogue_add_family(catalogue *found, const char *name);
void catalogue_set(catalogue *found, json_t *family, const char *key, const char *text,
                   size_t size);
/* Adds every font file of a folder to the newest family. */
void catalogue_add_fonts(catalogue *found, const char *folder);
void catalogue_skip(catalogue *found, const char *path, const char *reason);

bool read_corpus_layout(catalogue *found, const char *folder, fontogen_error *error);
void read_google_family(catalogue *found, const char *folder);
