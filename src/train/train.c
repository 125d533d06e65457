/* fontogen_train: the schedule, validation and checkpoints of each network's training in turn. */
#include "base/file.h"
#include "base/threads.h"
#include "compute/device.h"
#include "train/checkpoint.h"
#include "train/loss_log.h"
#include "train/start.h"

#include <float.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SMALL_ACCUMULATION = 4, /* for the prior and the critic, over all processes */
    SMALL_STEPS_A_STEP = 10,
    VALIDATION_BATCHES = 24,
    LOG_POINTS = 400,
    MOST_STEPS = 100000000,
};
static const float DECAYING_SHARE = 0.7f; /* the rate falls to zero over the last of the steps */

/* On a few fonts, the full rates would wipe out every other style. */
static const float TUNING_RATES[NETWORK_COUNT] = {
    [PRIOR] = 0.3f, [CRITIC] = 0.1f, [OUTLINES] = 0.1f};

typedef struct {
    const fontogen_train_options *options;
    recipe_kind recipe;
    const compute_ops *ops;
    process_group group;
    char checkpoint_path[PATH_SIZE], csv_path[PATH_SIZE], svg_path[PATH_SIZE];
    training_set set;
    conventions conventions;
    repertory repertory; /* only when fine-tuning */
    fontogen_model *model;
    run_progress progress;
    bool stopped;       /* on request, by the whole group */
    checkpoint resumed; /* open until its optimiser is restored */
} run;

typedef struct {
    const course *taught;
    int steps, batches, checkpoint_every;
    float dropout;
    float decaying_share; /* of the steps, over which the rate falls to zero */
    int threads;
} stage_plan;

fontogen_train_options fontogen_default_train_options(void) {
    return (fontogen_train_options){.width = 256,
                                    .depth = 6,
                                    .steps = 12000,
                                    .prior_steps = 2000,
                                    .critic_steps = 7000,
                                    .accumulation = 8,
                                    .warmup = 100,
                                    .learning_rate = 1,
                                    .clip = 1,
                                    .checkpoint_every = 250};
}

fontogen_train_options fontogen_default_tuning_options(void) {
    fontogen_train_options options = fontogen_default_train_options();
    options.from = "builtin";
    options.steps = 200;
    options.prior_steps = 400;
    options.critic_steps = 0;
    return options;
}

fontogen_train_options fontogen_default_classic_options(void) {
    fontogen_train_options options = fontogen_default_train_options();
    options.recipe = RECIPE_NAMES[CLASSIC];
    options.width = 512;
    options.depth = 16;
    options.prior_steps = options.critic_steps = 0;
    options.accumulation = 16;
    options.warmup = 1000;
    options.clip = 0.5;
    options.dropout = 0.1;
    return options;
}

static bool choose_recipe(run *job, fontogen_error *error) {
    const fontogen_train_options *options = job->options;
    return recipe_named(options->recipe, &job->recipe, error) &&
           (job->recipe != CLASSIC ||
            !(options->prior_steps || options->critic_steps || options->afresh) ||
            fail(
                error, FONTOGEN_BAD_ARGUMENT,
                "the classic recipe has one network, so it takes no prior-steps, critic-steps or afresh"));
}

static bool check_options(const fontogen_train_options *options, fontogen_error *error) {
    model_shape shape = fresh_shape(options, 1);
    bool fresh[NETWORK_COUNT];
    return fresh_networks(options, fresh, error) &&
           check_range("width", options->width, 32, 2048, error) &&
           model_shape_check(&shape, error) &&
           check_range("steps", options->steps, 0, MOST_STEPS, error) &&
           check_range("prior-steps", options->prior_steps, 0, MOST_STEPS, error) &&
           check_range("critic-steps", options->critic_steps, 0, MOST_STEPS, error) &&
           check_range("accumulation", options->accumulation, 1, 4096, error) &&
           check_range("warmup", options->warmup, 0, MOST_STEPS, error) &&
           check_range("learning-rate", options->learning_rate, 1e-6, 100, error) &&
           check_range("clip", options->clip, 1e-6, 1e6, error) &&
           check_range("dropout", options->dropout, 0, 0.9, error) &&
           check_range("checkpoint-every", options->checkpoint_every, 1, MOST_STEPS, error) &&
           check_range("patience", options->patience, 0, MOST_STEPS, error) &&
           threads_check(options->threads, error);
}

static bool name_outputs(run *job, const char *dataset_path, const char *output,
                         fontogen_error *error) {
    const char *const outputs[] = {output, job->checkpoint_path, job->csv_path, job->svg_path};
    bool ok = path_format(job->checkpoint_path, error, "%s.checkpoint", output) &&
              path_format(job->csv_path, error, "%s.loss.csv", output) &&
              path_format(job->svg_path, error, "%s.loss.svg", output);
    for (int i = 0; ok && i < COUNT_OF(outputs); i++)
        ok = file_check_distinct(dataset_path, outputs[i], error) &&
             file_check_distinct(job->options->from, outputs[i], error) &&
             file_check_writable(outputs[i], error);
    return ok;
}

static bool open_model(run *job, fontogen_error *error) {
    const fontogen_train_options *options = job->options;
    if (is_tuning(&job->set, options) && !options->patience)
        stop_validating(&job->set);
    job->progress.log = json_array();
    job->progress.identity =
        json_pack("{sI sI si si sb}", "dataset", (json_int_t)job->set.data.fingerprint, "seed",
                  (json_int_t)options->seed, "width", options->width, "depth", options->depth,
                  "starting model", options->from != NULL);
    if (!job->progress.log || !job->progress.identity)
        return fail_memory(error);
    job->model = !options->restart && file_exists(job->checkpoint_path)
                     ? checkpoint_open(&job->resumed, job->checkpoint_path, &job->progress, error)
                     : starting_model(&job->set, options, error);
    fontogen_model *model = job->model;
    if (!model || !recipe_check(job->checkpoint_path, model->recipe, job->recipe, error))
        return false;
    if (options->steps)
        (job->recipe == CLASSIC ? &model->classic.shape : &model->outlines.shape)->dropout =
            (float)options->dropout;
    return job->recipe == CLASSIC || training_set_project(&job->set, &model->basis, error);
}

static bool gather_material(run *job, fontogen_error *error) {
    if (job->options->prior_steps && !conventions_match(&job->conventions, &job->set))
        return fail_memory(error);
    return !is_tuning(&job->set, job->options) ||
           repertory_recall(&job->repertory, &job->set, job->model->vocabulary, job->options,
                            job->ops, error);
}

/* Each thread holds a whole font's activations, which at full size take gigabytes. */
static int affordable_threads(const run *job) {
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double each = classic_state_bytes(&job->model->classic, job->ops) +
                  sizeof(float) * (double)job->model->parameters[OUTLINES].size;
    return threads_for(0, (int)fmin(memory / 2 / each, FONTOGEN_MAX_THREADS));
}

static int warmup_steps(const fontogen_train_options *options, int steps) {
    return max_int(min_int(options->warmup, steps / 4), 1);
}

static stage_plan plan_stage(const run *job, network stage) {
    const fontogen_train_options *options = job->options;
    int processes = job->group.size;
    int small_interval =
        min_int(options->checkpoint_every, MOST_STEPS / SMALL_STEPS_A_STEP) * SMALL_STEPS_A_STEP;
    const stage_plan plans[NETWORK_COUNT] = {
        [PRIOR] = {&PRIOR_COURSE, options->prior_steps, SMALL_ACCUMULATION, small_interval, 0.1f},
        [CRITIC] = {&CRITIC_COURSE, options->critic_steps, SMALL_ACCUMULATION, small_interval, 0},
        [OUTLINES] = {&OUTLINE_COURSE, options->steps, options->accumulation * processes,
                      options->checkpoint_every, (float)options->dropout}};
    stage_plan plan = plans[stage];
    plan.decaying_share = DECAYING_SHARE;
    plan.threads = options->threads;
    if (job->recipe == CLASSIC && stage == OUTLINES && plan.steps) {
        plan.taught = &CLASSIC_COURSE;
        plan.decaying_share =
            (float)(plan.steps + 1 - warmup_steps(options, plan.steps)) / (float)plan.steps;
        plan.threads = plan.threads ? plan.threads : affordable_threads(job);
    }
    return plan;
}

static float scheduled_rate(const fontogen_train_options *options, int step,
                            const stage_plan *plan) {
    float rising = (float)step / (float)warmup_steps(options, plan->steps);
    float falling = (float)(plan->steps + 1 - step) / (plan->decaying_share * (float)plan->steps);
    return (float)options->learning_rate * lesser(lesser(rising, falling), 1);
}

static bool save_progress(run *job, const crew *team, fontogen_error *error) {
    return job->group.rank > 0 ||
           (model_take_weights(job->model, job->progress.stage, team, error) &&
            checkpoint_write(job->checkpoint_path, job->model, &job->progress, team, error) &&
            loss_log_write(job->progress.log, job->csv_path, job->svg_path, error));
}

static double validate(run *job, crew *team) {
    if (!job->set.has_validation)
        return NAN;
    double loss = crew_run(team, SPLIT_VALIDATION, 0, VALIDATION_BATCHES);
    job->progress.stale = loss < job->progress.best_validation ? 0 : job->progress.stale + 1;
    job->progress.best_validation = fmin(job->progress.best_validation, loss);
    return loss;
}

static bool take_step(run *job, crew *team, const stage_plan *plan, fontogen_train_status *status,
                      fontogen_error *error) {
    const fontogen_train_options *options = job->options;
    run_progress *progress = &job->progress;
    status->loss = crew_run(team, SPLIT_TRAIN, progress->batches, plan->batches);
    if (!crew_finish(team, error))
        return false;
    if (!isfinite(status->loss))
        return fail(error, FONTOGEN_FAILED, "training diverged; lower the learning rate");
    progress->batches += plan->batches;
    int step = status->step = ++progress->step;
    float rate = scheduled_rate(options, step, plan) *
                 (job->repertory.count ? TUNING_RATES[progress->stage] : 1);
    crew_update(team, step, rate, plan->batches, (float)options->clip);
    bool checking = step % plan->checkpoint_every == 0 || step == plan->steps;
    status->validation_loss = checking ? validate(job, team) : NAN;
    if ((checking || step % (plan->steps / LOG_POINTS + 1) == 0) &&
        !loss_log_add(progress->log, progress->stage, step, status->loss, status->validation_loss))
        return fail_memory(error);
    return !checking || save_progress(job, team, error);
}

static bool take_steps(run *job, crew *team, const stage_plan *plan, fontogen_error *error) {
    const fontogen_train_options *options = job->options;
    run_progress *progress = &job->progress;
    fontogen_train_status status = {.stage = NETWORK_NAMES[progress->stage], .steps = plan->steps};
    int first_step = progress->step, patience = progress->stage == OUTLINES ? options->patience : 0;
    double began = omp_get_wtime();
    while (progress->step < plan->steps && (!patience || progress->stale < patience)) {
        if (!take_step(job, team, plan, &status, error))
            return false;
        double seconds_a_step = (omp_get_wtime() - began) / (status.step - first_step);
        status.rows_per_second = crew_rows(team) / (status.step - first_step) / seconds_a_step;
        status.seconds_left = (plan->steps - status.step) * seconds_a_step;
        bool stop =
            job->group.rank == 0 && options->report && !options->report(&status, options->user);
        if ((job->stopped = crew_sum(team, stop) > 0))
            return save_progress(job, team, error) &&
                   fail(error, FONTOGEN_CANCELLED, "stopped; the same call resumes from %s",
                        job->checkpoint_path);
    }
    return model_take_weights(job->model, progress->stage, team, error);
}

static bool train_stage(run *job, fontogen_error *error) {
    network stage = job->progress.stage;
    stage_plan plan = plan_stage(job, stage);
    crew team = {.taught = plan.taught,
                 .pattern = {job->model, &job->set, SPLIT_TRAIN,
                             random_start(job->options->seed, stage), &job->conventions,
                             &job->repertory},
                 .dropout = plan.dropout,
                 .group = job->group,
                 .worker_count = threads_for(plan.threads, plan.batches / job->group.size)};
    bool ok = job->progress.step >= plan.steps ||
              (crew_start(&team, job->ops, &job->model->parameters[stage], error) &&
               (!job->resumed.bytes.size || checkpoint_restore(&job->resumed, &team, error)));
    checkpoint_close(&job->resumed);
    ok = ok && (!team.workers || take_steps(job, &team, &plan, error));
    crew_release(&team);
    return ok;
}

static bool open_device(run *job, fontogen_error *error) {
    if (!(job->ops = device_ops(job->options->device, error)) ||
        !process_group_find(&job->group, error))
        return false;
    job->group.rendezvous = job->checkpoint_path;
    return job->group.size == 1 || job->ops->join(&job->group, error);
}

static bool save_result(const run *job, const char *output, fontogen_error *error) {
    if (!model_save(job->model, output, error) ||
        !loss_log_write(job->progress.log, job->csv_path, job->svg_path, error))
        return false;
    unlink(job->checkpoint_path);
    return true;
}

bool fontogen_train(const char *dataset_path, const char *output,
                    const fontogen_train_options *options, fontogen_error *error) {
    fontogen_train_options defaults = fontogen_default_train_options();
    run job = {.options = options ? options : &defaults, .progress.best_validation = DBL_MAX};
    run_progress *progress = &job.progress;
    bool ok = choose_recipe(&job, error) && check_options(job.options, error) &&
              name_outputs(&job, dataset_path, output, error) && open_device(&job, error) &&
              training_set_open(&job.set, dataset_path, error) &&
              recipe_check(dataset_path, job.set.data.recipe, job.recipe, error) &&
              open_model(&job, error) && gather_material(&job, error);
    while (ok && progress->stage < NETWORK_COUNT) {
        ok = train_stage(&job, error);
        *progress = (run_progress){.stage = progress->stage + 1,
                                   .best_validation = DBL_MAX,
                                   .identity = progress->identity,
                                   .log = progress->log};
    }
    ok = ok && (job.group.rank > 0 || save_result(&job, output, error));
    if (job.group.size > 1 && (ok || job.stopped))
        job.ops->leave();
    checkpoint_close(&job.resumed);
    json_decref(progress->identity);
    json_decref(progress->log);
    fontogen_model_destroy(job.model);
    conventions_release(&job.conventions);
    free(job.repertory.all);
    training_set_release(&job.set);
    return ok;
}
