#include "commands.h"
#include "making.h"

static int run(making *job, const char *path) {
    if (!job->options.glyphs)
        return usage_error("--glyphs is missing: name the characters to draw again");
    job->inputs.items[job->inputs.count++] = path;
    int status = making_check_outputs(job);
    status = status ? status : making_open_model(job);
    if (status)
        return status;
    fontogen_error error;
    fontogen_font *old = fontogen_font_open(path, &error);
    fontogen_font *font = old ? fontogen_redraw(job->model, old, &job->options, &error) : NULL;
    status = font ? making_save(job, font, job->options.seed, 0) : report_error(&error);
    fontogen_font_destroy(font);
    fontogen_font_destroy(old);
    return status;
}

int command_redraw(int count, char **arguments) {
    making job;
    const flag own[] = {
        {"glyphs", TEXT, &job.options.glyphs, "TEXT", "the characters to draw again"},
        {"name", TEXT, &job.options.name, "NAME", "a new family name (default: the font's own)"},
        {0}};
    command_line line = {
        "redraw FONT --glyphs TEXT -o FONT.ttf [options]",
        "Draws some glyphs of a generated font again, with those that are built from\n"
        "them, and keeps the rest exactly.",
        "FONT"};
    int status;
    if (!making_parse(&job, &line, own, count, arguments, &status))
        return status;
    return making_end(&job, run(&job, line.input));
}
