#include "arguments.h"
#include "commands.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads up to `stop` or the end. What is past the library's limit is dropped, but for one byte that
 * has it refused. False if nothing was left. */
static bool read_request(char *request, int stop) {
    size_t size = 0;
    int byte;
    while ((byte = getchar()) != EOF && byte != stop)
        if (size <= FONTOGEN_MAX_REQUEST)
            request[size++] = (char)(byte ? byte : 1);
    request[size] = 0;
    if (strncmp(request, "\uFEFF", 3) == 0)
        memset(request, ' ', 3);
    return size || byte != EOF;
}

static void print_refusal(const char *request, const fontogen_error *error) {
    json_t *parsed = json_loads(request, 0, NULL), *message = json_string(error->message);
    json_t *answer = json_pack("{sO*so}", "id", json_object_get(parsed, "id"), "error",
                               message ? message : json_string("the request is not UTF-8"));
    json_dumpf(answer, stdout, JSON_COMPACT);
    json_decref(answer);
    json_decref(parsed);
}

/* A bad line gets an answer too, so that a caller's requests and answers stay in step. */
static int serve_lines(fontogen_suggester *suggester, char *request) {
    while (read_request(request, '\n')) {
        if (!request[strspn(request, " \t\r")])
            continue;
        fontogen_error error;
        const char *answer = fontogen_suggest(suggester, request, &error);
        if (!answer)
            print_refusal(request, &error);
        if (puts(answer ? answer : "") < 0 || fflush(stdout) != 0)
            return EXIT_FAILURE;
    }
    return 0;
}

static int serve_once(fontogen_suggester *suggester, char *request) {
    fontogen_error error;
    read_request(request, EOF);
    const char *answer = fontogen_suggest(suggester, request, &error);
    return !answer ? report_error(&error) : puts(answer) < 0 ? EXIT_FAILURE : 0;
}

int command_suggest(int count, char **arguments) {
    fontogen_options options = fontogen_default_options();
    fontogen_completion given = {0};
    const char *model_path = NULL, *device = NULL;
    bool lines = false;
    flag flags[] = {
        {"lines", SWITCH, &lines, "",
         "answer each line of the input as it comes, until the input ends"},
        {"prompt", TEXT, &given.prompt, "TEXT", "describes what the font's glyphs leave open"},
        {"seed", SEED, &options.seed, "N", "the same seed gives the same answers"},
        {"model", TEXT, &model_path, "FILE", "a trained model (default: the built-in one)"},
        {"device", TEXT, &device, "NAME", "cpu (the default) or cuda"},
        {0}};
    command_line line = {
        "suggest [FONT] [options] < REQUEST.json",
        "Proposes the next segments of an unfinished glyph, and its completion, as JSON.\n"
        "A request is like {\"glyph\": \"L\", \"path\": [[\"M\", 80, 0], [\"L\", 80, 700]]}.",
        "the font", flags, .input_optional = true};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    given.inputs = &line.input;
    given.input_count = line.input != NULL;
    fontogen_error error = {FONTOGEN_OUT_OF_MEMORY, "out of memory"};
    char *request = malloc(FONTOGEN_MAX_REQUEST + 2);
    fontogen_model *model = request ? fontogen_model_open_on(model_path, device, &error) : NULL;
    fontogen_suggester *suggester =
        model ? fontogen_suggester_create(model, &given, &options, &error) : NULL;
    status =
        !suggester ? report_error(&error) : (lines ? serve_lines : serve_once)(suggester, request);
    fontogen_suggester_destroy(suggester);
    fontogen_model_destroy(model);
    free(request);
    return status;
}
