#include "making.h"

#include "atlas_flags.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_flag(const flag *flags, const char *name) {
    while (flags->name && strcmp(flags->name, name) != 0)
        flags++;
    return flags->name != NULL;
}

static void list_flags(making *job, const flag *own) {
    fontogen_options *options = &job->options;
    const flag shared[] = {
        {"seed", SEED, &options->seed, "N",
         "the same seed gives the same font (default: a new one)"},
        {"name", TEXT, &options->name, "NAME", "the family name (default: an invented one)"},
        {"glyphs", TEXT, &options->glyphs, "TEXT", "only these characters (default: all 319)"},
        {"preview", SWITCH, &job->preview, "", "also write a specimen, FONT.png"},
        {"json", SWITCH, &job->json, "", "print what was made as JSON"},
        {"quality", TEXT, &job->quality, "LEVEL", "draft, standard (the default) or best"},
        {"candidates", INTEGER, &options->candidates, "N",
         "drawings a glyph to pick the best from"},
        {"temperature", REAL, &options->temperature, "T", "0 to 2; higher is looser"},
        {"top-k", INTEGER, &options->top_k, "K", "choose among the K likeliest values; 0 for all"},
        {"top-p", REAL, &options->top_p, "P", "choose within this share of the probability"},
        ATLAS_FLAGS(&job->saving),
        {"model", TEXT, &job->model_path, "FILE", "a trained model (default: the built-in one)"},
        {"device", TEXT, &job->device, "NAME", "cpu (the default) or cuda"},
        {"threads", INTEGER, &options->threads, "N", "0 for every core"},
        {0}};
    flag *next = job->flags;
    *next++ = (flag){"output", TEXTS, &job->outputs, "FILE",
                     "a file to write, of the kind that its extension names; may be repeated"};
    for (const flag *f = own; f->name; f++)
        if (f->value)
            *next++ = *f;
    for (const flag *f = shared; f->name; f++)
        if (!has_flag(own, f->name))
            *next++ = *f;
}

static int take_quality(making *job, const command_line *line) {
    fontogen_error error;
    int candidates = job->options.candidates;
    if (!fontogen_set_quality(&job->options, job->quality, &error))
        return report_error(&error);
    if (flag_given(line, "candidates"))
        job->options.candidates = candidates;
    return 0;
}

/* JSON holds only UTF-8, and a path may be any bytes. */
static int check_paths_are_text(const making *job) {
    for (int i = 0; job->json && i < job->outputs.count; i++) {
        json_t *text = json_string(job->outputs.items[i]);
        if (!text)
            return usage_error("with --json, an output's path must be UTF-8");
        json_decref(text);
    }
    return 0;
}

bool making_parse(making *job, command_line *line, const flag *own, int count, char **arguments,
                  int *status) {
    *job = (making){.quality = "standard",
                    .options = fontogen_default_options(),
                    .saving = fontogen_default_save_options()};
    job->options.seed = fontogen_fresh_seed();
    list_flags(job, own);
    line->flags = job->flags;
    if (!parse_arguments(line, count, arguments, status))
        return false;
    if (job->model_path)
        job->inputs.items[job->inputs.count++] = job->model_path;
    *status = take_quality(job, line);
    if (!*status)
        *status = check_paths_are_text(job);
    if (!*status)
        job->report = json_pack("{s[]s[]}", "fonts", "files");
    return !*status;
}

static int check_distinct(const making *job, const char *path) {
    fontogen_error error;
    for (int i = 0; i < job->inputs.count; i++)
        if (!fontogen_check_distinct(job->inputs.items[i], path, &error))
            return report_error(&error);
    return 0;
}

int making_check_outputs(const making *job) {
    int status = 0;
    for (int i = 0; !status && i < job->outputs.count; i++) {
        const char *path = job->outputs.items[i];
        fontogen_error error;
        status = fontogen_check_output(path, &job->saving, &error) ? check_distinct(job, path)
                                                                   : report_error(&error);
    }
    return status;
}

int making_open_model(making *job) {
    fontogen_error error;
    job->model = fontogen_model_open_on(job->model_path, job->device, &error);
    return job->model ? 0 : report_error(&error);
}

static json_t *last_font(const making *job) {
    json_t *fonts = json_object_get(job->report, "fonts");
    return json_array_get(fonts, json_array_size(fonts) - 1);
}

void making_announce_font(making *job, const fontogen_font *font, uint64_t seed) {
    const char *ignored = fontogen_font_ignored_words(font);
    json_t *number =
        seed <= LLONG_MAX ? json_integer((json_int_t)seed) : json_sprintf("%" PRIu64, seed);
    json_t *entry =
        json_pack("{sssos[]}", "name", fontogen_font_name(font), "seed", number, "files");
    if (!last_font(job)) {
        json_object_update_missing(job->report, entry);
        json_object_set_new(job->report, "ignored_words", json_string(ignored));
        if (*ignored)
            fprintf(stderr, "note: the model ignored these words: %s\n", ignored);
    }
    json_array_append_new(json_object_get(job->report, "fonts"), entry);
}

void making_announce_file(making *job, const char *path, bool holds_font) {
    json_t *font = last_font(job), *files = json_object_get(font, "files");
    json_t *seed = json_object_get(font, "seed");
    json_array_append_new(json_object_get(job->report, "files"), json_string(path));
    bool first = holds_font && !json_array_size(files);
    if (holds_font)
        json_array_append_new(files, json_string(path));
    if (job->json)
        return;
    printf("%s", path);
    if (first)
        printf(": %s, seed ", json_string_value(json_object_get(font, "name")));
    if (first && json_is_string(seed))
        printf("%s", json_string_value(seed));
    else if (first)
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(seed));
    printf("\n");
}

/* Writes `output` with a number before its extension, or with another extension. */
static int save_as(making *job, const fontogen_font *font, const char *output, int number,
                   const char *extension) {
    const char *own = strrchr(output, '.');
    char suffix[16] = "", path[PATH_MAX];
    if (number)
        snprintf(suffix, sizeof suffix, "-%d", number);
    if (snprintf(path, sizeof path, "%.*s%s%s", (int)(own - output), output, suffix,
                 extension ? extension : own) >= (int)sizeof path)
        return usage_error("the output path is too long");
    int status = check_distinct(job, path);
    fontogen_error error;
    if (!status && !fontogen_font_save_with(font, path, &job->saving, &error))
        status = report_error(&error);
    if (!status)
        making_announce_file(job, path, true);
    return status;
}

int making_save(making *job, const fontogen_font *font, uint64_t seed, int number) {
    int status = 0;
    making_announce_font(job, font, seed);
    for (int i = 0; !status && i < job->outputs.count; i++)
        status = save_as(job, font, job->outputs.items[i], number, NULL);
    if (!status && job->preview)
        status = save_as(job, font, job->outputs.items[0], number, ".png");
    return status;
}

int making_end(making *job, int status) {
    if (!status && job->json &&
        (json_dumpf(job->report, stdout, JSON_INDENT(2)) != 0 || printf("\n") < 0))
        status = report_error(&(fontogen_error){FONTOGEN_FILE_ERROR, "cannot print the report"});
    json_decref(job->report);
    fontogen_model_destroy(job->model);
    return status;
}
