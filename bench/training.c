/* The matrix peak, and training against it. */
#include "bench.h"

static double product_rate(const compute_ops *ops, int side) {
    const double seconds = 0.4;
    pass on = {ops, ops->stream_create()};
    size_t count = (size_t)side * side;
    float *values = malloc(count * sizeof *values), *wide = pass_floats(&on, count, 1);
    number *a = pass_numbers(&on, count, 1), *c = pass_numbers(&on, count, 1);
    must(values && ops->finish(on.stream));
    random_stream random = {0};
    for (size_t i = 0; i < count; i++) /* zeros would run faster than real data */
        values[i] = random_uniform(&random) - 0.5f;
    ops->upload(on.stream, wide, values, count * sizeof *values);
    ops->narrow(on.stream, a, wide, count);
    double began = 0;
    int done = -1; /* the first round prepares */
    for (; done < 1 || omp_get_wtime() - began < seconds; done++) {
        began = done ? began : omp_get_wtime();
        for (int i = 0; i < 4; i++)
            ops->multiply(on.stream, &(product){side, side, side}, a, a, c);
        must(ops->finish(on.stream));
    }
    double rate = 8.0 * side * side * side * done / (omp_get_wtime() - began);
    ops->stream_destroy(on.stream);
    free(values);
    return rate;
}

void measure_peak(char **words) {
    (void)words;
    const compute_ops *ops = device_ops(device, &problem);
    bool gpu = strcmp(device, "cuda") == 0;
    double best = 0;
    for (int side = 256; side <= (gpu ? 8192 : 1024); side *= 2) {
        double rate = 0;
#pragma omp parallel reduction(+ : rate) if (!gpu)
        rate += product_rate(ops, side);
        best = fmax(best, rate);
    }
    printf("{\"back_end\": \"%s\", \"threads\": %d, \"flops\": %g}\n", ops->name,
           omp_get_max_threads(), best);
}

/* Six operations for each weight that a position is multiplied by. Attention, embeddings and the
 * optimiser's own products are left out, so this understates the work. */
static double flops_a_position(const fontogen_model *model) {
    double weights = 0;
    const parameters *all = &model->parameters[OUTLINES];
    for (const tensor *t = all->tensors; t < all->tensors + all->count; t++)
        weights +=
            strstr(t->name, ".key.") || strstr(t->name, ".style.") ? 0 : (double)tensor_size(t);
    return 6 * weights;
}

typedef struct {
    double began, ended;
} stopwatch;

/* The first step prepares, and the last one validates and saves; neither is timed. */
static bool watch(const fontogen_train_status *status, void *user) {
    stopwatch *clock = user;
    if (status->step == 1)
        clock->began = omp_get_wtime();
    if (status->step < status->steps)
        clock->ended = omp_get_wtime();
    return true;
}

void measure_training(char **words) {
    stopwatch clock = {0};
    int steps = number_in(words[4]);
    fontogen_train_options options = fontogen_default_train_options();
    options.width = number_in(words[2]);
    options.depth = number_in(words[3]);
    options.steps = options.checkpoint_every = steps + 2;
    options.prior_steps = options.critic_steps = 0;
    options.device = device;
    options.report = watch;
    options.user = &clock;
    must(fontogen_train(words[0], words[1], &options, &problem));
    fontogen_model *model = model_load(words[1], &problem);
    must(model);
    printf("{\"positions_a_second\": %g, \"flops_a_position\": %g, \"parameters\": %zu}\n",
           steps * options.accumulation * BATCH_ROWS / (clock.ended - clock.began),
           flops_a_position(model), model->parameters[OUTLINES].size);
    fontogen_model_destroy(model);
}
