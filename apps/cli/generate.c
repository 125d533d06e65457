#include "commands.h"
#include "making.h"

enum { MOST_FONTS = 1000, MOST_LIKE = 2 };

typedef struct {
    making job;
    const char *prompt;
    int count;
    fontogen_controls controls;
    text_list like_paths;
    fontogen_font *like[MOST_LIKE];
} request;

static int make_font(request *asked, int index) {
    making *job = &asked->job;
    fontogen_options options = job->options;
    options.seed += index;
    fontogen_error error;
    fontogen_font *font = fontogen_generate(job->model, asked->prompt, &options, &error);
    int status = font ? making_save(job, font, options.seed, asked->count > 1 ? index + 1 : 0)
                      : report_error(&error);
    fontogen_font_destroy(font);
    return status;
}

static int open_likenesses(request *asked) {
    if (asked->like_paths.count > MOST_LIKE)
        return usage_error("give --like at most twice");
    for (int i = 0; i < asked->like_paths.count; i++) {
        fontogen_error error;
        const char *path = asked->like_paths.items[i];
        asked->job.inputs.items[asked->job.inputs.count++] = path;
        asked->job.options.like[i] = asked->like[i] = fontogen_font_open(path, &error);
        if (!asked->like[i])
            return report_error(&error);
    }
    return 0;
}

static int run(request *asked) {
    making *job = &asked->job;
    if (asked->count < 1 || asked->count > MOST_FONTS)
        return usage_error("count must be from 1 to %d, not %d", MOST_FONTS, asked->count);
    job->options.controls = &asked->controls;
    int status = open_likenesses(asked);
    status = status ? status : making_check_outputs(job);
    status = status ? status : making_open_model(job);
    for (int i = 0; !status && i < asked->count; i++)
        status = make_font(asked, i);
    return status;
}

int command_generate(int count, char **arguments) {
    request asked = {.count = 1, .controls = fontogen_no_controls()};
    fontogen_controls *set = &asked.controls;
    const flag own[] = {
        {"weight", REAL, &set->weight, "100..900", "400 is regular, 700 bold"},
        {"width", REAL, &set->width, "50..200", "in percent of the normal width"},
        {"slant", REAL, &set->slant, "DEGREES", "-20 to 30; positive leans to the right"},
        {"contrast", REAL, &set->contrast, "0..0.9",
         "how much thinner than stems the thin strokes are"},
        {"x-height", REAL, &set->x_height, "0.5..0.9", "as a share of the cap height"},
        {"spacing", REAL, &set->spacing, "-50..300",
         "thousandths of the em to add between letters"},
        {"mono", SWITCH, &set->mono, "", "give every character the same advance"},
        {"like", TEXTS, &asked.like_paths, "FONT", "start from this font's style; two blend"},
        {"count", INTEGER, &asked.count, "N", "make FONT-1.ttf to FONT-N.ttf, from seeds in a row"},
        {0}};
    command_line line = {"generate \"PROMPT\" -o FONT.ttf [options]",
                         "Makes a font from a description. An empty prompt gives a random font.",
                         "the prompt", .input_optional = true};
    int status;
    if (!making_parse(&asked.job, &line, own, count, arguments, &status))
        return status;
    asked.prompt = line.input ? line.input : "";
    status = line.input || asked.like_paths.count
                 ? run(&asked)
                 : usage_error("the prompt is missing; usage: fontogen %s", line.usage);
    for (int i = 0; i < MOST_LIKE; i++)
        fontogen_font_destroy(asked.like[i]);
    return making_end(&asked.job, status);
}
