/* What the commands that make fonts share: their options, and saving what they make. */
#pragma once

#include "arguments.h"

#include <jansson.h>

typedef struct {
    text_list outputs;
    const char *model_path, *device, *quality;
    bool preview, json;
    fontogen_options options;
    fontogen_save_options saving;
    fontogen_model *model;
    text_list inputs; /* files that no output may replace; a command adds its own */
    json_t *report;   /* what --json prints at the end */
    flag flags[MOST_FLAGS + 1];
} making;

/* Parses the arguments with -o, the command's `own` flags, which end with a nameless one, and the
 * shared flags; a flag of its own replaces a shared one, or without a value removes it. Sets the
 * line's `flags`. False when the program should end with `*status`. */
bool making_parse(making *job, command_line *line, const flag *own, int count, char **arguments,
                  int *status);

/* These return an exit status. */

/* Refuses an output of an unknown kind, or one that is an input, before any work is done. */
int making_check_outputs(const making *job);
int making_open_model(making *job);
/* Writes every output and the preview. A `number` above 0 goes before each extension. */
int making_save(making *job, const fontogen_font *font, uint64_t seed, int number);
/* Prints the report if it was asked for and `status` is 0, and releases the job. */
int making_end(making *job, int status);

/* Tell the user of a font, and then of each file that is written, which may hold that font. */
void making_announce_font(making *job, const fontogen_font *font, uint64_t seed);
void making_announce_file(making *job, const char *path, bool holds_font);
