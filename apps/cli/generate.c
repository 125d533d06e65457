#include "arguments.h"
#include "commands.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { MOST_FONTS = 1000, SEED_CHOICES = 1000000000 /* few enough digits to type again */ };

typedef struct {
    const char *prompt, *output, *model_path, *device;
    int count;
    bool preview;
    fontogen_options options;
} request;

static uint64_t fresh_seed(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)(now.tv_sec + now.tv_nsec) % SEED_CHOICES;
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Writes FONT.ttf or FONT.png; among several fonts, FONT-1.ttf and so on. */
static int save(const request *job, const fontogen_font *font, int index, bool picture) {
    const char *extension = strrchr(job->output, '.');
    char number[16] = "", path[PATH_MAX];
    if (job->count > 1)
        snprintf(number, sizeof number, "-%d", index + 1);
    if (snprintf(path, sizeof path, "%.*s%s%s", (int)(extension - job->output), job->output, number,
                 picture ? ".png" : extension) >= (int)sizeof path)
        return usage_error("the output path is too long");
    if (job->model_path && same_file(job->model_path, path))
        return usage_error("will not overwrite the input %s", path);
    fontogen_error error;
    if (!fontogen_font_save(font, path, &error))
        return report_error(&error);
    if (picture)
        printf("%s\n", path);
    else
        printf("%s: %s, seed %" PRIu64 "\n", path, fontogen_font_name(font),
               job->options.seed + index);
    return 0;
}

static int make_font(const request *job, const fontogen_model *model, int index) {
    fontogen_options options = job->options;
    options.seed += index;
    fontogen_error error;
    fontogen_font *font = fontogen_generate(model, job->prompt, &options, &error);
    if (!font)
        return report_error(&error);
    int status = save(job, font, index, false);
    if (!status && job->preview)
        status = save(job, font, index, true);
    if (!status && index == 0 && *fontogen_font_ignored_words(font))
        fprintf(stderr, "note: the model ignored these words: %s\n",
                fontogen_font_ignored_words(font));
    fontogen_font_destroy(font);
    return status;
}

int command_generate(int count, char **arguments) {
    request job = {.count = 1, .options = fontogen_default_options()};
    fontogen_options *options = &job.options;
    options->seed = fresh_seed();
    flag flags[] = {
        {"output", TEXT, &job.output, "FONT.ttf", "the font to write"},
        {"seed", SEED, &options->seed, "N",
         "the same seed gives the same font (default: a new one)"},
        {"count", INTEGER, &job.count, "N", "make FONT-1.ttf to FONT-N.ttf, from seeds in a row"},
        {"preview", SWITCH, &job.preview, "", "also write a specimen, FONT.png"},
        {"name", TEXT, &options->name, "NAME", "the family name (default: an invented one)"},
        {"glyphs", TEXT, &options->glyphs, "TEXT", "only these characters (default: all 116)"},
        {"temperature", REAL, &options->temperature, "T", "0 to 2; higher is looser"},
        {"top-k", INTEGER, &options->top_k, "K", "choose among the K likeliest values; 0 for all"},
        {"top-p", REAL, &options->top_p, "P", "choose within this share of the probability"},
        {"candidates", INTEGER, &options->candidates, "N",
         "drawings a glyph to pick the best from"},
        {"model", TEXT, &job.model_path, "FILE", "a trained model (default: the built-in one)"},
        {"device", TEXT, &job.device, "NAME", "cpu (the default) or cuda"},
        {"threads", INTEGER, &options->threads, "N", "0 for every core"},
        {0}};
    command_line line = {
        "generate \"PROMPT\" -o FONT.ttf [options]",
        "Makes a TrueType font from a description. An empty prompt gives a random font.",
        "the prompt", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    if (!output_ends_in(job.output, ".ttf"))
        return EXIT_USAGE;
    if (job.count < 1 || job.count > MOST_FONTS)
        return usage_error("count must be from 1 to %d, not %d", MOST_FONTS, job.count);
    job.prompt = line.input;
    fontogen_error error;
    fontogen_model *model = fontogen_model_open_on(job.model_path, job.device, &error);
    status = model ? 0 : report_error(&error);
    for (int i = 0; !status && i < job.count; i++)
        status = make_font(&job, model, i);
    fontogen_model_destroy(model);
    return status;
}
