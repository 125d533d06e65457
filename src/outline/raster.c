#include "outline/raster.h"

/* Each edge adds the signed height that it covers to the cells that it passes through, split with
 * the next cell by its mean position. A running sum along a row then gives exact coverage. */
typedef float cell_row[MAX_RASTER_SIDE + 2];

static void add_within_row(float *row, int side, float x0, float x1, float height) {
    float left = clamp(lesser(x0, x1), 0, (float)side),
          right = clamp(greater(x0, x1), 0, (float)side);
    int first = (int)left, last = (int)right;
    for (int x = first; x <= last; x++) {
        float from = greater(left, (float)x), to = lesser(right, (float)x + 1);
        float share = first == last ? height : height * (to - from) / (right - left);
        float middle = (from + to) / 2 - (float)x;
        row[x] += share * (1 - middle);
        row[x + 1] += share * middle;
    }
}

static void add_edge(cell_row *cells, int side, point a, point b) {
    float bottom = greater(lesser(a.y, b.y), 0), top = lesser(greater(a.y, b.y), (float)side);
    if (bottom >= top)
        return;
    float slope = (b.x - a.x) / (b.y - a.y), sign = b.y > a.y ? 1 : -1;
    for (int y = (int)bottom; (float)y < top; y++) {
        float from = greater(bottom, (float)y), to = lesser(top, (float)y + 1);
        add_within_row(cells[y], side, a.x + slope * (from - a.y), a.x + slope * (to - a.y),
                       sign * (to - from));
    }
}

void rasterise(const polygon *shape, box frame, int side, float *coverage) {
    cell_row cells[MAX_RASTER_SIDE];
    memset(cells, 0, side * sizeof *cells);
    point size = box_size(frame);
    float across = (float)side / greater(size.x, 1e-3f), up = (float)side / greater(size.y, 1e-3f);
    transform to_cells = {across, 0, up, {-frame.low.x * across, -frame.low.y * up}};
    for (int c = 0; c < shape->contour_count; c++) {
        contour ring = shape->contours[c];
        for (int i = ring.first; i < ring.first + ring.count; i++)
            add_edge(cells, side, transformed(shape->points[i], &to_cells),
                     transformed(shape->points[contour_next(ring, i)], &to_cells));
    }
    for (int y = 0; y < side; y++) {
        float winding = 0;
        for (int x = 0; x < side; x++) {
            winding += cells[y][x];
            coverage[y * side + x] = lesser(fabsf(winding), 1);
        }
    }
}

void standardise(float *values, int count) {
    float mean = 0;
    for (int i = 0; i < count; i++)
        mean += values[i] / (float)count;
    for (int i = 0; i < count; i++)
        values[i] -= mean;
    float scale = 1 / sqrtf(dot_product(values, values, count) + 1e-3f);
    for (int i = 0; i < count; i++)
        values[i] *= scale;
}
