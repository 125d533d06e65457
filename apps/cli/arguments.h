/* Parsing a command's arguments from a table, which is also its help. */
#pragma once

#include "fontogen.h"

enum { EXIT_USAGE = 2, MOST_FLAGS = 48, MOST_TEXTS = 32 };

/* TEXTS may be given many times, and fills a text_list. */
typedef enum { TEXT, TEXTS, INTEGER, REAL, SEED, SWITCH } value_kind;

typedef struct {
    int count;
    const char *items[MOST_TEXTS];
} text_list;

typedef struct {
    const char *name; /* "output" is also -o */
    value_kind kind;
    void *value; /* const char *, text_list, int, double, uint64_t or bool; it holds the default */
    const char *placeholder, *help;
    bool given;
} flag;

typedef struct {
    const char *usage, *summary;
    const char *input_name; /* of the positional argument; NULL for a command that takes none */
    flag *flags;            /* an "output" comes first; the last has no name */
    bool several_inputs, input_optional, output_optional;
    /* What parse_arguments finds: the first positional argument or NULL, and all of them. */
    const char *input;
    char **inputs;
    int input_count;
} command_line;

/* False when the program should end with `*status`: after help, or after a message. */
bool parse_arguments(command_line *line, int count, char **arguments, int *status);
bool flag_given(const command_line *line, const char *name);

/* Each prints one line to standard error and returns the exit status. */
int usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
int report_error(const fontogen_error *error);
