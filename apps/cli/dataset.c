#include "dataset.h"

#include "arguments.h"
#include "commands.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_skipped(const char *path, const char *reason, void *user) {
    (void)user;
    if (strstr(reason, path))
        fprintf(stderr, "skipped: %s\n", reason);
    else
        fprintf(stderr, "skipped: %s: %s\n", path, reason);
}

static bool print_progress(double done, void *user) {
    (void)user;
    fprintf(stderr, "\r\033[K");
    if (done < 1)
        fprintf(stderr, "reading fonts: %.0f%%", 100 * done);
    return true;
}

int build_dataset(const char *folder, const char *output, fontogen_dataset_options options,
                  FILE *summary_stream) {
    options.skipped = print_skipped;
    options.progress = isatty(STDERR_FILENO) ? print_progress : NULL;
    fontogen_dataset_summary summary;
    fontogen_error error;
    if (!fontogen_build_dataset(folder, output, &options, &summary, &error))
        return report_error(&error);
    fprintf(summary_stream,
            "%s: %zu glyphs, %zu faces (%zu validation, %zu test), %zu families; %zu skipped\n",
            output, summary.glyphs, summary.faces, summary.validation_faces, summary.test_faces,
            summary.families, summary.skipped);
    return 0;
}

int command_dataset(int count, char **arguments) {
    const char *output = NULL;
    fontogen_dataset_options options = {0};
    flag flags[] = {
        {"output", TEXT, &output, "FILE", "the dataset to write"},
        {"recipe", TEXT, &options.recipe, "NAME",
         "segment (the default), or classic, which needs --bert"},
        {"bert", TEXT, &options.bert, "FOLDER",
         "a BERT model, from which to learn words that no caption has"},
        {"words", TEXT, &options.words, "FILE", "with --bert, more lowercase words to learn"},
        {"threads", INTEGER, &options.threads, "N", "0 for every core"},
        {0}};
    command_line line = {
        "dataset FOLDER -o FILE",
        "Reads TTF, OTF, WOFF and WOFF2 fonts from the Fontogen corpus, a google/fonts checkout, or\n"
        "any folder, in which x.txt may describe x.ttf.",
        "FOLDER", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    return build_dataset(line.input, output, options, stdout);
}
