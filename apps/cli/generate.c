#include "commands.h"
#include "making.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_FONTS = 1000 };

typedef struct {
    making job;
    const char *prompt;
    int count;
    fontogen_controls controls;
    text_list like_paths;
    fontogen_font *like[FONTOGEN_MAX_LIKE];
    bool family, variable;
    const char *weight_list, *formats;
    fontogen_weights weights;
    uint64_t seed;                  /* of what is being made */
    const fontogen_font *announced; /* the member of a family that is being written */
} request;

static const fontogen_weights *weights_of(const request *asked) {
    return asked->weight_list ? &asked->weights : NULL;
}

/* `number` is 0 for the only font. */
static int make_font(request *asked, const fontogen_options *options, int number) {
    making *job = &asked->job;
    fontogen_error error;
    fontogen_font *font = asked->variable
                              ? fontogen_generate_variable(job->model, asked->prompt, options,
                                                           weights_of(asked), &error)
                              : fontogen_generate(job->model, asked->prompt, options, &error);
    int status = font ? making_save(job, font, options->seed, number) : report_error(&error);
    fontogen_font_destroy(font);
    return status;
}

static void announce_file(const char *path, const fontogen_font *font, void *user) {
    request *asked = user;
    if (font && font != asked->announced)
        making_announce_font(&asked->job, font, asked->seed);
    asked->announced = font;
    making_announce_file(&asked->job, path, font != NULL);
}

static int make_family(request *asked, const fontogen_options *options, int number) {
    making *job = &asked->job;
    char folder[PATH_MAX + 16], formats[PATH_MAX];
    const char *output = job->outputs.items[0];
    int length = (int)strlen(output);
    while (number && length > 1 && output[length - 1] == '/')
        length--;
    snprintf(folder, sizeof folder, number ? "%.*s-%d" : "%.*s", length, output, number);
    snprintf(formats, sizeof formats, "%s%s", job->preview ? "png," : "", asked->formats);
    asked->seed = options->seed;
    fontogen_error error;
    fontogen_family *family =
        fontogen_generate_family(job->model, asked->prompt, options, weights_of(asked), &error);
    fontogen_family_files files = {formats, &job->saving, announce_file, asked};
    bool ok = family && fontogen_family_save(family, folder, &files, &error);
    fontogen_family_destroy(family);
    return ok ? 0 : report_error(&error);
}

static int read_weights(request *asked) {
    const char *text = asked->weight_list;
    while (text) {
        char *end;
        long weight = strtol(text, &end, 10);
        bool sound = end != text && weight >= 0 && weight <= INT_MAX;
        end += strspn(end, " ");
        if (!sound || (*end && *end != ',') || asked->weights.count == FONTOGEN_MAX_WEIGHTS)
            return usage_error("--weights needs up to %d numbers, as in 300,400,700, not \"%s\"",
                               FONTOGEN_MAX_WEIGHTS, asked->weight_list);
        asked->weights.values[asked->weights.count++] = (int)weight;
        text = *end ? end + 1 : NULL;
    }
    return 0;
}

static int check_family_output(request *asked) {
    const text_list *outputs = &asked->job.outputs;
    fontogen_error error;
    if (asked->variable)
        return usage_error("give --family or --variable, not both");
    if (outputs->count > 1)
        return usage_error("a family takes one folder as -o; --formats chooses its files");
    asked->formats = asked->formats ? asked->formats : "ttf,woff2";
    return fontogen_check_family_output(outputs->items[0], asked->formats, &error)
               ? 0
               : report_error(&error);
}

static int check_outputs(request *asked) {
    const text_list *outputs = &asked->job.outputs;
    if (asked->family)
        return check_family_output(asked);
    if (asked->formats)
        return usage_error("--formats goes with --family; for one font, repeat -o");
    for (int i = 0; asked->variable && i < outputs->count; i++) {
        const char *extension = strrchr(outputs->items[i], '.');
        if (extension && (strcasecmp(extension, ".otf") == 0 || strcasecmp(extension, ".ufo") == 0))
            return usage_error("a variable font cannot be saved as %s; use .ttf or .woff2",
                               extension);
    }
    return making_check_outputs(&asked->job);
}

static int open_likenesses(request *asked) {
    if (asked->like_paths.count > FONTOGEN_MAX_LIKE)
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

static int run(request *asked, const command_line *line) {
    making *job = &asked->job;
    if (asked->count < 1 || asked->count > MOST_FONTS)
        return usage_error("count must be from 1 to %d, not %d", MOST_FONTS, asked->count);
    job->options.controls = &asked->controls;
    asked->family |= asked->weight_list && !asked->variable;
    int status = read_weights(asked);
    status = status ? status : open_likenesses(asked);
    status = status ? status : check_outputs(asked);
    status = status ? status : making_open_model(job);
    if (!flag_given(line, "temperature"))
        job->options.temperature = fontogen_default_options_for(job->model).temperature;
    if (!status && !fontogen_prompt_understood(job->model, asked->prompt))
        fprintf(stderr, "note: no word of the prompt was understood, so it has no say in the "
                        "style; try English words such as \"bold, rounded\"\n");
    for (int i = 0; !status && i < asked->count; i++) {
        fontogen_options options = job->options;
        options.seed += i;
        status = (asked->family ? make_family : make_font)(asked, &options,
                                                           asked->count > 1 ? i + 1 : 0);
    }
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
        {"family", SWITCH, &asked.family, "",
         "write Regular, Bold and their italics to the folder -o"},
        {"variable", SWITCH, &asked.variable, "", "make one font with weight and slant axes"},
        {"weights", TEXT, &asked.weight_list, "LIST",
         "a family's weights, or the axis's ends: 300,400,700"},
        {"formats", TEXT, &asked.formats, "LIST", "a family's kinds of file (default ttf,woff2)"},
        {"bert", TEXT, &asked.job.options.bert, "FOLDER",
         "for a classic model: its dataset's BERT model"},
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
                 ? run(&asked, &line)
                 : usage_error("the prompt is missing; usage: fontogen %s", line.usage);
    for (int i = 0; i < FONTOGEN_MAX_LIKE; i++)
        fontogen_font_destroy(asked.like[i]);
    return making_end(&asked.job, status);
}
