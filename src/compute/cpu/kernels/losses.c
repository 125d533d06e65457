/* Distributions and losses. */
#include "compute/cpu/kernels/vector.h"

/* The values [first, end) that a window covers; value v has the logit at v + shift. */
typedef struct {
    int first, end, shift;
} coverage;

static coverage window_coverage(const choice *shape, const choice_view *view, int w) {
    int low = view->centres[w] - shape->windows[w] / 2;
    return (coverage){max_int(low, 0), min_int(low + shape->windows[w], shape->classes),
                      shape->classes + (w ? shape->windows[0] : 0) - low};
}

static bool has_views(const choice *shape) {
    return choice_columns(shape) > shape->classes;
}

/* Sums each value's logits into `scores`, less the largest; returns the sum of their exponentials,
 * which are left in `masses`. */
static float score(const choice *shape, const float *logits, const choice_view *view,
                   float *restrict scores, float *restrict masses) {
    int classes = shape->classes;
    memcpy(scores, logits, classes * sizeof *scores);
    if (view) {
        const float *bins = logits + choice_columns(shape) - shape->bins;
        for (int v = 0; v < classes; v++)
            scores[v] += bins[view->bins[v]];
        for (int w = 0; w < 2; w++) {
            coverage window = window_coverage(shape, view, w);
#pragma omp simd
            for (int v = window.first; v < window.end; v++)
                scores[v] += logits[v + window.shift];
        }
    }
    vector most = splat(-INFINITY), sum = {0};
    for (int v = 0; v < classes; v += LANES)
        most = vector_max(most, AT(scores + v));
    float largest = lane_max(most);
    for (int v = 0; v < classes; v += LANES)
        sum += AT(masses + v) = vector_exp(AT(scores + v) -= largest);
    return lane_sum(sum);
}

static void log_probabilities(compute_stream *stream, const choice *shape, float *y,
                              const float *logits, const choice_view *views, int rows) {
    (void)stream;
    for (int r = 0; r < rows; r++, y += shape->classes, logits += choice_columns(shape)) {
        float masses[MAX_CLASSES];
        float log_sum = logf(score(shape, logits, has_views(shape) ? &views[r] : NULL, y, masses));
        for (int v = 0; v < shape->classes; v += LANES)
            AT(y + v) -= log_sum;
    }
}

/* Copies the values' gradients, at the front of the row, to their windows and bins. */
static void spread_gradient(const choice *shape, const choice_view *view, float *gradient) {
    int classes = shape->classes, columns = choice_columns(shape);
    memset(gradient + classes, 0, (columns - classes) * sizeof *gradient);
    for (int w = 0; w < 2; w++) {
        coverage window = window_coverage(shape, view, w);
        if (window.first < window.end)
            memcpy(gradient + window.first + window.shift, gradient + window.first,
                   (window.end - window.first) * sizeof *gradient);
    }
    float *bins = gradient + columns - shape->bins;
    /* Neighbours mostly share a bin, so far-apart values take turns, and no sum waits on the last.
     */
    for (int v = 0; v < OPS_ALIGNMENT; v++)
        for (int k = v; k < classes; k += OPS_ALIGNMENT)
            bins[view->bins[k]] += gradient[k];
}

static void cross_entropy(compute_stream *stream, const choice *shape, float *total,
                          number *dlogits, const float *logits, const choice_view *views,
                          int_column targets, float scale, int rows) {
    int columns = choice_columns(shape);
    float *gradient = cpu_scratch(stream, (size_t)columns + shape->classes), loss = 0;
    element *out = dlogits;
    for (int r = 0; gradient && r < rows; r++, logits += columns, out += columns) {
        int target = column_at(targets, r);
        if (target < 0) {
            memset(out, 0, columns * sizeof *out);
            continue;
        }
        const choice_view *view = has_views(shape) ? &views[r] : NULL;
        float *scores = gradient + columns, sum = score(shape, logits, view, scores, gradient);
        loss += logf(sum) - scores[target];
        gradient[target] -= sum;
        if (view)
            spread_gradient(shape, view, gradient);
        for (int i = 0; i < columns; i += LANES)
            store(out + i, AT(gradient + i) * (scale / sum));
    }
    *total += loss * scale;
}

static void squared_error(compute_stream *stream, float *total, number *dy, const float *y,
                          const float *targets, const float *weights, float scale, size_t count) {
    (void)stream;
    vector sum = {0};
    for (size_t i = 0; i < count; i += LANES) {
        vector miss = AT(y + i) - AT(targets + i), weighed = miss * AT(weights + i) * scale;
        sum += weighed * miss;
        store((element *)dy + i, 2 * weighed);
    }
    *total += lane_sum(sum);
}

void VARIANT_NAME(add_losses)(compute_ops *ops) {
    ops->log_probabilities = log_probabilities;
    ops->cross_entropy = cross_entropy;
    ops->squared_error = squared_error;
}
