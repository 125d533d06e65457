/* Distributions and losses, with a warp a row. */
#include "compute/cuda/stream.cuh"

enum { A_LANE = MAX_CLASSES / WARP, MOST_BINS = 256 };

/* The column of a value's logit in a window, or -1 outside it. */
static __device__ int window_column(const choice *shape, const choice_view *view, int w,
                                    int value) {
    int place = value - view->centres[w] + shape->windows[w] / 2;
    return place >= 0 && place < shape->windows[w]
               ? shape->classes + (w ? shape->windows[0] : 0) + place
               : -1;
}

static __device__ int first_bin(const choice *shape) {
    return shape->classes + shape->windows[0] + shape->windows[1];
}

/* scores[k] is the log-probability of value lane + k * WARP. `view` is NULL for a plain choice. */
static __device__ void score(const choice *shape, const float *logits, const choice_view *view,
                             float scores[A_LANE]) {
    float most = -INFINITY, sum = 0;
    for (int k = 0, v = lane_index(); k < A_LANE; k++, v += WARP) {
        scores[k] = v < shape->classes
                        ? logits[v] + (view ? logits[first_bin(shape) + view->bins[v]] : 0)
                        : -INFINITY;
        for (int w = 0; view && w < 2; w++) {
            int column = window_column(shape, view, w, v);
            scores[k] += column < 0 ? 0 : logits[column];
        }
        most = fmaxf(most, scores[k]);
    }
    most = warp_max(most);
    for (int k = 0; k < A_LANE; k++)
        sum += expf(scores[k] - most);
    float log_sum = most + logf(warp_sum(sum));
    for (int k = 0; k < A_LANE; k++)
        scores[k] -= log_sum;
}

static __global__ void log_probabilities_kernel(choice shape, size_t columns, float *y,
                                                const float *logits, const choice_view *views,
                                                size_t rows) {
    size_t row = warp_index();
    float scores[A_LANE];
    if (row >= rows)
        return;
    score(&shape, logits + row * columns, shape.bins ? views + row : NULL, scores);
    for (int k = 0, v = lane_index(); k < A_LANE && v < shape.classes; k++, v += WARP)
        y[row * shape.classes + v] = scores[k];
}

static void log_probabilities(compute_stream *stream, const choice *shape, float *y,
                              const float *logits, const choice_view *views, int rows) {
    LAUNCH(stream, log_probabilities_kernel, (size_t)rows * WARP, *shape, choice_columns(shape), y,
           logits, views, rows);
}

static __global__ void cross_entropy_kernel(choice shape, size_t columns, float *total,
                                            element *dlogits, const float *logits,
                                            const choice_view *views, int_column targets,
                                            float scale, size_t rows) {
    __shared__ float all_bins[WARPS][MOST_BINS];
    size_t row = warp_index();
    if (row >= rows)
        return;
    int target = column_at(targets, row), lane = lane_index();
    element *out = dlogits + row * columns;
    float *bins = all_bins[threadIdx.x / WARP], scores[A_LANE];
    for (size_t i = lane; i < columns; i += WARP)
        out[i] = narrowed(0);
    for (int i = lane; i < shape.bins; i += WARP)
        bins[i] = 0;
    if (target < 0)
        return;
    __syncwarp();
    const choice_view *view = shape.bins ? views + row : NULL;
    score(&shape, logits + row * columns, view, scores);
    for (int k = 0, v = lane; k < A_LANE && v < shape.classes; k++, v += WARP) {
        float gradient = scale * (expf(scores[k]) - (v == target ? 1.f : 0));
        out[v] = narrowed(gradient);
        if (v == target)
            atomicAdd(total, -scale * scores[k]);
        if (view)
            atomicAdd(&bins[view->bins[v]], gradient);
        for (int w = 0; view && w < 2; w++)
            if (window_column(&shape, view, w, v) >= 0)
                out[window_column(&shape, view, w, v)] = narrowed(gradient);
    }
    __syncwarp();
    for (int i = lane; i < shape.bins; i += WARP)
        out[first_bin(&shape) + i] = narrowed(bins[i]);
}

/* For a plain choice with too many values to hold in registers. */
static __global__ void wide_cross_entropy_kernel(size_t classes, float *total, element *dlogits,
                                                 const float *logits, int_column targets,
                                                 float scale, size_t rows) {
    size_t row = warp_index();
    if (row >= rows)
        return;
    int target = column_at(targets, row);
    logits += row * classes;
    float most = -INFINITY, sum = 0;
    for (size_t v = lane_index(); v < classes; v += WARP)
        most = fmaxf(most, logits[v]);
    most = warp_max(most);
    for (size_t v = lane_index(); v < classes; v += WARP)
        sum += expf(logits[v] - most);
    float log_sum = most + logf(warp_sum(sum));
    for (size_t v = lane_index(); v < classes; v += WARP)
        dlogits[row * classes + v] = narrowed(
            target < 0 ? 0 : scale * (expf(logits[v] - log_sum) - ((int)v == target ? 1.f : 0)));
    if (target >= 0 && lane_index() == 0)
        atomicAdd(total, scale * (log_sum - logits[target]));
}

static void cross_entropy(compute_stream *stream, const choice *shape, float *total,
                          number *dlogits, const float *logits, const choice_view *views,
                          int_column targets, float scale, int rows) {
    if (shape->classes > MAX_CLASSES)
        LAUNCH(stream, wide_cross_entropy_kernel, (size_t)rows * WARP, shape->classes, total,
               (element *)dlogits, logits, targets, scale, rows);
    else
        LAUNCH(stream, cross_entropy_kernel, (size_t)rows * WARP, *shape, choice_columns(shape),
               total, (element *)dlogits, logits, views, targets, scale, rows);
}

static __global__ void squared_error_kernel(float *total, element *dy, const float *y,
                                            const float *targets, const float *weights, float scale,
                                            size_t count) {
    size_t i = thread_index();
    float loss = 0;
    if (i < count) {
        float miss = y[i] - targets[i], weighed = miss * weights[i] * scale;
        dy[i] = narrowed(2 * weighed);
        loss = weighed * miss;
    }
    loss = warp_sum(loss);
    if (lane_index() == 0)
        atomicAdd(total, loss);
}

static void squared_error(compute_stream *stream, float *total, number *dy, const float *y,
                          const float *targets, const float *weights, float scale, size_t count) {
    LAUNCH(stream, squared_error_kernel, count, total, (element *)dy, y, targets, weights, scale,
           count);
}

void add_losses(compute_ops *ops) {
    ops->log_probabilities = log_probabilities;
    ops->cross_entropy = cross_entropy;
    ops->squared_error = squared_error;
}
