#include "train/checkpoint.h"

#include "base/file.h"

#include <stdlib.h>

enum { CHECKPOINT_LIMIT_MB = 16384 };
static const char *const ARRAY_NAMES[OPTIMISER_ARRAYS] = {"optimiser.masters", "optimiser.means",
                                                          "optimiser.squares"};

static float *download_array(const crew *team, optimiser_array which) {
    const pass *on = &team->workers[0].on;
    float *values = malloc(team->learner.size * sizeof *values);
    if (values)
        on->ops->download(on->stream, values, team->learner.arrays[which],
                          team->learner.size * sizeof *values);
    return values;
}

bool model_take_weights(fontogen_model *model, network which, const crew *team,
                        fontogen_error *error) {
    float *masters = download_array(team, MASTERS);
    bool ok = masters ? crew_finish(team, error) : fail_memory(error);
    for (size_t i = 0; masters && ok && i < model->parameters[which].size; i++) {
        model->parameters[which].values[i] = to_bfloat(masters[i]);
        ok = isfinite(masters[i]) ||
             fail(error, FONTOGEN_FAILED, "training diverged; lower the learning rate");
    }
    free(masters);
    return ok;
}

bool checkpoint_write(const char *path, const fontogen_model *model, const run_progress *progress,
                      const crew *team, fontogen_error *error) {
    tensor_writer writer = tensor_writer_start();
    model_write(model, EXACT, &writer);
    tensor_writer_set(&writer, "run",
                      json_pack("{ss si sI sf si sO sO}", "stage", NETWORK_NAMES[progress->stage],
                                "step", progress->step, "batches", progress->batches,
                                "best_validation", progress->best_validation, "stale",
                                progress->stale, "identity", progress->identity, "log",
                                progress->log));
    for (int a = 0; a < OPTIMISER_ARRAYS; a++) {
        float *values = download_array(team, a);
        writer.data.failed |= !values;
        tensor_writer_add(&writer, ARRAY_NAMES[a], TENSOR_F32, team->learner.size, 1, values);
        free(values);
    }
    return model_finish_file(&writer, path, error);
}

static bool read_progress(const tensor_file *file, run_progress *progress, fontogen_error *error) {
    const char *stage;
    json_t *identity, *log;
    if (json_unpack(file->settings, "{s{ss si sI sF si so so}}", "run", "stage", &stage, "step",
                    &progress->step, "batches", &progress->batches, "best_validation",
                    &progress->best_validation, "stale", &progress->stale, "identity", &identity,
                    "log", &log) != 0 ||
        progress->step < 0)
        return tensor_file_fail(file, "training state", error);
    for (progress->stage = 0; strcmp(stage, NETWORK_NAMES[progress->stage]) != 0;)
        if (++progress->stage == NETWORK_COUNT)
            return tensor_file_fail(file, "training stage", error);
    for (void *at = json_object_iter(progress->identity); at;
         at = json_object_iter_next(progress->identity, at))
        if (!json_equal(json_object_iter_value(at),
                        json_object_get(identity, json_object_iter_key(at))))
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "%s is from a run with another %s; restart, or choose another output",
                        file->name, json_object_iter_key(at));
    return json_array_extend(progress->log, log) == 0 || tensor_file_fail(file, "loss log", error);
}

fontogen_model *checkpoint_open(checkpoint *saved, const char *path, run_progress *progress,
                                fontogen_error *error) {
    bool ok = file_read(path, MEGABYTES(CHECKPOINT_LIMIT_MB), &saved->bytes, error) &&
              model_open_file(&saved->file, path, saved->bytes.data, saved->bytes.size, error) &&
              read_progress(&saved->file, progress, error);
    return ok ? model_read(&saved->file, error) : NULL;
}

bool checkpoint_restore(const checkpoint *saved, const crew *team, fontogen_error *error) {
    const pass *on = &team->workers[0].on;
    for (int a = 0; a < OPTIMISER_ARRAYS; a++) {
        const void *values = tensor_file_find(&saved->file, ARRAY_NAMES[a], TENSOR_F32,
                                              team->learner.size, 1, error);
        if (!values)
            return false;
        on->ops->upload(on->stream, team->learner.arrays[a], values,
                        team->learner.size * sizeof(float));
    }
    optimiser_refresh(&team->learner, on);
    return crew_finish(team, error);
}

void checkpoint_close(checkpoint *saved) {
    tensor_file_close(&saved->file);
    buffer_release(&saved->bytes);
}
