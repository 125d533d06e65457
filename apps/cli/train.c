#include "arguments.h"
#include "commands.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static atomic_bool interrupted;

/* A second signal ends the program at once. */
static void on_signal(int number) {
    interrupted = true;
    signal(number, SIG_DFL);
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

int command_train(int count, char **arguments) {
    const char *output = NULL;
    time_t printed = 0;
    fontogen_train_options options = fontogen_default_train_options();
    options.report = print_status;
    options.user = &printed;
    flag flags[] = {
        {"output", TEXT, &output, "MODEL", "the model to write"},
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
        "train DATASET -o MODEL [options]",
        "Trains a model. After an interruption, the same command resumes from MODEL.checkpoint.",
        "DATASET", flags};
    int status;
    if (!parse_arguments(&line, count, arguments, &status))
        return status;
    if (options.from && !(options.afresh && strstr(options.afresh, "outlines")) &&
        (flag_given(&line, "width") || flag_given(&line, "depth")))
        return usage_error(
            "--width and --depth shape a fresh model, so they cannot go with --from");
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    fontogen_error error;
    if (!fontogen_train(line.input, output, &options, &error))
        return report_error(&error);
    printf("%s\n", output);
    return 0;
}
