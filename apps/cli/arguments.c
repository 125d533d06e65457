#include "arguments.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_FLAG = 256, HELP_COLUMN = 26 };

int usage_error(const char *format, ...) {
    fontogen_error error = {.status = FONTOGEN_BAD_ARGUMENT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    for (char *line_break; (line_break = strpbrk(error.message, "\r\n"));)
        *line_break = ' ';
    return report_error(&error);
}

int report_error(const fontogen_error *error) {
    fprintf(stderr, "fontogen: %s\n", error->message);
    return error->status == FONTOGEN_BAD_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}

static bool is_output(const flag *f) {
    return f->name && strcmp(f->name, "output") == 0;
}

static void print_help(const command_line *line) {
    printf("Usage: fontogen %s\n\n%s\n\n", line->usage, line->summary);
    for (const flag *f = line->flags; f->name; f++) {
        int used = printf("  %s--%s %s", is_output(f) ? "-o, " : "", f->name, f->placeholder);
        printf("%*s%s", used < HELP_COLUMN ? HELP_COLUMN - used : 1, "", f->help);
        if (f->kind == INTEGER)
            printf(" (default %d)", *(int *)f->value);
        if (f->kind == REAL && !isnan(*(double *)f->value))
            printf(" (default %g)", *(double *)f->value);
        printf("\n");
    }
}

static bool store_value(flag *target, const char *text) {
    char *end = NULL;
    errno = 0;
    target->given = true;
    switch (target->kind) {
    case SWITCH:
        *(bool *)target->value = true;
        return true;
    case TEXT:
        *(const char **)target->value = text;
        return true;
    case TEXTS: {
        text_list *list = target->value;
        list->items[list->count++] = text;
        return true;
    }
    case INTEGER: {
        long long value = strtoll(text, &end, 10);
        *(int *)target->value = (int)value;
        errno |= value < INT_MIN || value > INT_MAX;
        break;
    }
    case REAL: {
        bool may_be_unset = isnan(*(double *)target->value); /* then "nan" would pass for unset */
        *(double *)target->value = strtod(text, &end);
        errno |= may_be_unset && isnan(*(double *)target->value);
        break;
    }
    case SEED:
        *(uint64_t *)target->value = strtoull(text, &end, 10);
        errno |= strchr(text, '-') != NULL;
        break;
    }
    return !errno && end != text && !*end;
}

/* Returns an exit status, or -1 to go on. */
static int take_option(command_line *line, int option, const char *argument) {
    static const char *const EXPECTED[] = {[INTEGER] = "a whole number of at most 9 digits",
                                           [REAL] = "a number",
                                           [SEED] = "a whole number from 0 to 2^64 - 1"};
    if (option == 'h') {
        print_help(line);
        return EXIT_SUCCESS;
    }
    if (option == ':')
        return usage_error("%s needs a value", argument);
    if (option == '?')
        return usage_error("unknown option %s; see --help", argument);
    flag *target = &line->flags[option == 'o' ? 0 : option - FIRST_FLAG];
    if (is_output(target) && target->kind == TEXT && target->given)
        return usage_error("give -o only once");
    if (is_output(target) && !*optarg)
        return usage_error("-o is missing its path; usage: fontogen %s", line->usage);
    if (target->kind == TEXTS && ((text_list *)target->value)->count == MOST_TEXTS)
        return usage_error("give --%s at most %d times", target->name, MOST_TEXTS);
    return store_value(target, optarg) ? -1
                                       : usage_error("--%s needs %s, not \"%s\"", target->name,
                                                     EXPECTED[target->kind], optarg);
}

/* Returns an exit status, or -1 to go on. */
static int take_inputs(command_line *line, int count, char **inputs) {
    line->input = count ? inputs[0] : NULL;
    line->inputs = inputs;
    line->input_count = count;
    if (count && !line->input_name)
        return usage_error("unexpected argument \"%s\"; usage: fontogen %s", inputs[0],
                           line->usage);
    if (!count && line->input_name && !line->input_optional)
        return usage_error("%s is missing; usage: fontogen %s", line->input_name, line->usage);
    if (count > 1 && !line->several_inputs)
        return usage_error("unexpected argument \"%s\"; put %s in quotes if it has spaces",
                           inputs[1], line->input_name);
    if (is_output(line->flags) && !line->flags->given && !line->output_optional)
        return usage_error("-o is missing; usage: fontogen %s", line->usage);
    return -1;
}

bool parse_arguments(command_line *line, int count, char **arguments, int *status) {
    struct option options[MOST_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; line->flags[i].name && i < MOST_FLAGS; i++)
        options[i + 1] = (struct option){
            line->flags[i].name, line->flags[i].kind == SWITCH ? no_argument : required_argument,
            NULL, FIRST_FLAG + i};
    *status = -1;
    const char *letters = is_output(line->flags) ? ":ho:" : ":h";
    for (int option;
         *status < 0 && (option = getopt_long(count, arguments, letters, options, NULL)) != -1;) {
        char letter[] = {'-', (char)optopt, 0};
        *status = take_option(
            line, option,
            option == '?' && optopt > 0 && optopt < FIRST_FLAG ? letter : arguments[optind - 1]);
    }
    if (*status < 0)
        *status = take_inputs(line, count - optind, arguments + optind);
    return *status < 0;
}

bool flag_given(const command_line *line, const char *name) {
    const flag *f = line->flags;
    while (f->name && strcmp(f->name, name) != 0)
        f++;
    return f->given;
}
