#include "commands.h"
#include "making.h"

enum { MOST_FONTS = 1000 };

static int make_font(making *job, const char *prompt, int index, int count) {
    fontogen_options options = job->options;
    options.seed += index;
    fontogen_error error;
    fontogen_font *font = fontogen_generate(job->model, prompt, &options, &error);
    int status = font ? making_save(job, font, options.seed, count > 1 ? index + 1 : 0)
                      : report_error(&error);
    fontogen_font_destroy(font);
    return status;
}

int command_generate(int count, char **arguments) {
    int fonts = 1, status;
    const flag own[] = {
        {"count", INTEGER, &fonts, "N", "make FONT-1.ttf to FONT-N.ttf, from seeds in a row"}, {0}};
    command_line line = {"generate \"PROMPT\" -o FONT.ttf [options]",
                         "Makes a font from a description. An empty prompt gives a random font.",
                         "the prompt"};
    making job;
    if (!making_parse(&job, &line, own, count, arguments, &status))
        return status;
    status = fonts < 1 || fonts > MOST_FONTS
                 ? usage_error("count must be from 1 to %d, not %d", MOST_FONTS, fonts)
                 : making_check_outputs(&job);
    if (!status)
        status = making_open_model(&job);
    for (int i = 0; !status && i < fonts; i++)
        status = make_font(&job, line.input, i, fonts);
    return making_end(&job, status);
}
