#include "arguments.h"
#include "commands.h"
#include "dataset.h"

#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static atomic_bool interrupted;

/* A second signal ends the run at once, unless it is an echo: `timeout` and job schedulers signal
 * both a process and its group. */
static void on_signal(int number) {
    static atomic_long first;
    long now = (long)time(NULL);
    if (!atomic_exchange(&interrupted, true)) {
        first = now;
    } else if (first && now - first > 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

/* A terminal gets one line that changes each second; a log gets a line now and then. */
static bool print_status(const fontogen_train_status *status, void *user) {
    time_t *printed = user, now = time(NULL);
    bool terminal = isatty(STDERR_FILENO);
    bool lasting = !isnan(status->validation_loss) || status->step == status->steps || interrupted;
    if (lasting || now - *printed >= (terminal ? 1 : 30)) {
        long left = lround(status->seconds_left);
        fprintf(stderr, "%s%s %d/%d  loss %.3f  %.0f rows/s  ETA %ld:%02ld:%02ld",
                terminal ? "\r\033[K" : "", status->stage, status->step, status->steps,
                status->loss, status->rows_per_second, left / 3600, left / 60 % 60, left % 60);
        if (!isnan(status->validation_loss))
            fprintf(stderr, "  validation %.3f", status->validation_loss);
        if (lasting || !terminal)
            fprintf(stderr, "\n");
        *printed = now;
    }
    return !interrupted;
}

/* The numbers that were not given take their values from other defaults. */
static void take_defaults(const command_line *line, fontogen_train_options *options,
                          fontogen_train_options defaults) {
    for (const flag *f = line->flags; f->name; f++)
        if (!f->given && (f->kind == INTEGER || f->kind == REAL))
            memcpy(f->value, (char *)&defaults + ((char *)f->value - (char *)options),
                   f->kind == INTEGER ? sizeof(int) : sizeof(double));
}

/* A folder becomes MODEL.dataset first. Returns an exit status. */
static int train_from(const char *input, const char *output,
                      const fontogen_train_options *options) {
    struct stat found;
    char dataset[PATH_MAX];
    if (stat(input, &found) == 0 && S_ISDIR(found.st_mode)) {
        if (options->recipe && strcmp(options->recipe, "segment") != 0)
            return usage_error(
                "--recipe %s needs a dataset file, not a folder; see fontogen dataset",
                options->recipe);
        if (snprintf(dataset, sizeof dataset, "%s.dataset", output) >= (int)sizeof dataset)
            return usage_error("the output's path is too long");
        int status =
            build_dataset(input, dataset, (fontogen_dataset_options){options->threads}, stderr);
        if (status)
            return status;
        input = dataset;
    }
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    fontogen_error error;
    if (!fontogen_train(input, output, options, &error))
        return report_error(&error);
    printf("%s\n", output);
    return 0;
}

int command_train(int count, char **arguments) {
    const char *output = NULL;
    time_t printed = 0;
    fontogen_train_options options = fontogen_default_train_options();
    options.report = print_status;
    options.user = &printed;
    flag flags[] = {
        {"output", TEXT, &output, "MODEL", "the model to write"},
        {"recipe", TEXT, &options.recipe, "NAME",
         "segment (the default), or classic: the article's model, with its own defaults"},
        {"from", TEXT, &options.from, "MODEL", "train on from this model, or from \"builtin\""},
        {"afresh", TEXT, &options.afresh, "STAGES",
         "with --from, start these anew: any of prior,critic,outlines"},
        {"steps", INTEGER, &options.steps, "N", "steps for the outline model"},
        {"prior-steps", INTEGER, &options.prior_steps, "N", "steps for the prompt-to-style prior"},
        {"critic-steps", INTEGER, &options.critic_steps, "N",
         "steps for the critic that ranks glyphs"},
        {"width", INTEGER, &options.width, "N", "of a fresh outline model, a multiple of 32"},
        {"depth", INTEGER, &options.depth, "N", "its blocks"},
        {"accumulation", INTEGER, &options.accumulation, "N", "batches of 1,024 positions a step"},
        {"learning-rate", REAL, &options.learning_rate, "F", "a factor on the tuned rates"},
        {"warmup", INTEGER, &options.warmup, "N", "steps over which the rate rises"},
        {"clip", REAL, &options.clip, "F", "the largest gradient norm"},
        {"dropout", REAL, &options.dropout, "P", "in the outline model's MLPs"},
        {"checkpoint-every", INTEGER, &options.checkpoint_every, "N",
         "steps between validations and checkpoints"},
        {"patience", INTEGER, &options.patience, "N",
         "stop after N validations with no new best; 0 never"},
        {"seed", SEED, &options.seed, "N", "for the starting weights and the batches (default 0)"},
        {"restart", SWITCH, &options.restart, "", "ignore an earlier run's checkpoint"},
        {"device", TEXT, &options.device, "NAME", "cpu (the default) or cuda"},
        {"threads", INTEGER, &options.threads, "N", "0 for every core"},
        {0}};
    command_line line = {
        "train FOLDER_OR_DATASET -o MODEL [options]",
        "Trains a model. With --from builtin it fine-tunes on your fonts, in a few hundred steps by default.\n"
        "After an interruption, the same command resumes from MODEL.checkpoint.",
        "FOLDER_OR_DATASET", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    if (options.from && !(options.afresh && strstr(options.afresh, "outlines")) &&
        (flag_given(&line, "width") || flag_given(&line, "depth")))
        return usage_error(
            "--width and --depth shape a fresh model, so they cannot go with --from");
    if (options.recipe && strcmp(options.recipe, "classic") == 0)
        take_defaults(&line, &options, fontogen_default_classic_options());
    else if (options.from && !options.afresh)
        take_defaults(&line, &options, fontogen_default_tuning_options());
    return train_from(line.input, output, &options);
}
