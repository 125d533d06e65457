#include "commands.h"
#include "making.h"

#include <stdio.h>

static void tell(const char *message, void *user) {
    const making *job = user;
    fprintf(stderr, "note: %s\n", message);
    json_array_append_new(json_object_get(job->report, "notes"), json_string(message));
}

static int check_inputs_survive(const making *job, const fontogen_completion *given) {
    fontogen_error error;
    for (int i = 0; i < given->input_count; i++)
        for (int k = 0; k < job->outputs.count; k++)
            if (!fontogen_check_distinct(given->inputs[i], job->outputs.items[k], &error))
                return report_error(&error);
    return 0;
}

static int complete(making *job, const fontogen_completion *given) {
    fontogen_error error;
    json_object_set_new(job->report, "notes", json_array());
    fontogen_font *font = fontogen_complete(job->model, given, &job->options, &error);
    int status = font ? making_save(job, font, job->options.seed, 0) : report_error(&error);
    fontogen_font_destroy(font);
    return status;
}

int command_complete(int count, char **arguments) {
    making job;
    fontogen_completion given = {.note = tell, .user = &job};
    const flag own[] = {
        {"keep", TEXT, &given.keep, "TEXT", "use only these glyphs, and redraw the others"},
        {"redraw", TEXT, &given.redraw, "TEXT", "draw these glyphs of the input anew"},
        {"text", TEXT, &given.text, "TEXT",
         "what a picture shows, or a character for each drawing"},
        {"prompt", TEXT, &given.prompt, "TEXT", "describes what the glyphs leave open"},
        {"name", TEXT, &job.options.name, "NAME", "the family name (default: the input's)"},
        {0}};
    command_line line = {
        "complete INPUT... -o FONT.ttf [options]",
        "Draws the characters that a font, a UFO, or SVG, PNG and JPEG drawings lack.", "an input",
        .several_inputs = true};
    int status;
    if (!making_parse(&job, &line, own, count, arguments, &status))
        return status;
    given.inputs = (const char *const *)line.inputs;
    given.input_count = line.input_count;
    status = making_check_outputs(&job);
    if (!status)
        status = check_inputs_survive(&job, &given);
    if (!status)
        status = making_open_model(&job);
    return making_end(&job, status ? status : complete(&job, &given));
}
