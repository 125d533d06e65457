#include "train/loss_log.h"

#include "base/file.h"

enum {
    PLOT_WIDTH = 720,
    PLOT_HEIGHT = 200,
    MARGIN = 56,
    PANEL_HEIGHT = PLOT_HEIGHT + 80,
    GRID_LINES = 4
};
typedef enum { STAGE, STEP, LOSS, VALIDATION } log_column;

bool loss_log_add(json_t *log, network stage, int step, double loss, double validation) {
    json_t *checked = isfinite(validation) ? json_real(validation) : json_null();
    return json_array_append_new(log, json_pack("[iifo]", stage, step, loss, checked)) == 0;
}

/* NaN where the entry has no such value. */
static float cell(const json_t *log, size_t index, log_column column) {
    const json_t *value = json_array_get(json_array_get(log, index), column);
    return json_is_number(value) ? (float)json_number_value(value) : NAN;
}

static bool in_stage(const json_t *log, size_t index, network stage) {
    return cell(log, index, STAGE) == (float)stage;
}

/* The first tenth of the steps may run off the top, so that the rest can be read. */
static box plotted_range(const json_t *log, network stage) {
    box range = EMPTY_BOX;
    for (size_t i = json_array_size(log); i-- > 0;)
        for (log_column column = LOSS; column <= VALIDATION && in_stage(log, i, stage); column++)
            if (!isnan(cell(log, i, column)) && cell(log, i, STEP) > range.high.x / 10)
                range = box_with(range, (point){cell(log, i, STEP), cell(log, i, column)});
    range.low.x = 0;
    range.high.y = greater(range.high.y, range.low.y + 1e-3f);
    return range;
}

static void plot_series(buffer *svg, const json_t *log, network stage, log_column column, box range,
                        const char *colour) {
    buffer_print(svg, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\" points=\"",
                 colour);
    for (size_t i = 0; i < json_array_size(log); i++)
        if (in_stage(log, i, stage) && cell(log, i, column) <= range.high.y)
            buffer_print(svg, "%d,%d ", nearest_int(PLOT_WIDTH * cell(log, i, STEP) / range.high.x),
                         nearest_int(PLOT_HEIGHT * (range.high.y - cell(log, i, column)) /
                                     box_size(range).y));
    buffer_print(svg, "\"/>\n");
}

/* With a point whatever the program's locale. */
static void print_decimal(buffer *text, float value) {
    long scaled = lrintf(greater(value, 0) * 1e4f);
    buffer_print(text, "%ld.%04ld", scaled / 10000, scaled % 10000);
}

static void plot_stage(buffer *svg, const json_t *log, network stage, box range, int top) {
    static const char TRAINING[] = "#3366aa", VALIDATING[] = "#cc5500";
    buffer_print(
        svg,
        "<g transform=\"translate(%d %d)\">\n<text y=\"-12\">%s: <tspan fill=\"%s\">training loss</tspan>, "
        "<tspan fill=\"%s\">validation loss</tspan></text>\n",
        MARGIN, top + MARGIN - 16, NETWORK_NAMES[stage], TRAINING, VALIDATING);
    for (int line = 0; line <= GRID_LINES; line++) {
        int y = PLOT_HEIGHT * line / GRID_LINES;
        buffer_print(
            svg,
            "<path d=\"M0 %dh%d\" stroke=\"#ddd\"/><text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>"
            "<text x=\"-6\" y=\"%d\" text-anchor=\"end\">",
            y, PLOT_WIDTH, PLOT_WIDTH * line / GRID_LINES, PLOT_HEIGHT + 18,
            (int)range.high.x / GRID_LINES * line, y + 4);
        print_decimal(svg, range.high.y - box_size(range).y * (float)line / GRID_LINES);
        buffer_print(svg, "</text>\n");
    }
    plot_series(svg, log, stage, LOSS, range, TRAINING);
    plot_series(svg, log, stage, VALIDATION, range, VALIDATING);
    buffer_print(svg, "</g>\n");
}

static void list_stage(buffer *csv, const json_t *log, network stage) {
    for (size_t i = 0; i < json_array_size(log); i++) {
        if (!in_stage(log, i, stage))
            continue;
        buffer_print(csv, "%s,%.0f,", NETWORK_NAMES[stage], cell(log, i, STEP));
        print_decimal(csv, cell(log, i, LOSS));
        buffer_print(csv, ",");
        if (!isnan(cell(log, i, VALIDATION)))
            print_decimal(csv, cell(log, i, VALIDATION));
        buffer_print(csv, "\n");
    }
}

bool loss_log_write(const json_t *log, const char *csv_path, const char *svg_path,
                    fontogen_error *error) {
    buffer csv = {0}, panels = {0}, svg = {0};
    int height = 0;
    buffer_print(&csv, "stage,step,loss,validation_loss\n");
    for (network stage = 0; stage < NETWORK_COUNT; stage++) {
        box range = plotted_range(log, stage);
        if (range.high.x > 0) {
            list_stage(&csv, log, stage);
            plot_stage(&panels, log, stage, range, height);
            height += PANEL_HEIGHT;
        }
    }
    buffer_print(
        &svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" "
        "font-size=\"12\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n",
        PLOT_WIDTH + 2 * MARGIN, height, buffer_text(&panels));
    svg.failed |= panels.failed;
    bool ok = file_write(csv_path, &csv, error) && file_write(svg_path, &svg, error);
    buffer_release(&csv);
    buffer_release(&panels);
    buffer_release(&svg);
    return ok;
}
