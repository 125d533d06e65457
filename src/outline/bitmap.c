#include "outline/bitmap.h"

/* Follows one boundary from the left edge of a cell, with ink on the right; at a diagonal it turns
 * right, which keeps cells that only touch apart. */
static bool trace_contour(const bitmap *cells, int x, int y, bool climbed[BITMAP_SIDE][BITMAP_SIDE],
                          outline *shape) {
    static const int STEPS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static const int AHEAD_RIGHT[4][2] = {{0, 0}, {0, -1}, {-1, -1}, {-1, 0}};
    node corners[MAX_NODES];
    int count = 0;
    for (int way = 0; way != 0 || !climbed[y][x];) {
        climbed[y][x] |= way == 0;
        x += STEPS[way][0];
        y += STEPS[way][1];
        const int *right = AHEAD_RIGHT[way], *left = AHEAD_RIGHT[(way + 3) % 4];
        int turn = !cells->ink[y + right[1]][x + right[0]] ? 1
                   : cells->ink[y + left[1]][x + left[0]]  ? 3
                                                           : 0;
        if (turn && count == MAX_NODES)
            return false;
        if (turn)
            corners[count++] = corner_node((point){(float)x - 1, (float)y - 1});
        way = (way + turn) % 4;
    }
    return outline_add_contour(shape, corners, count);
}

void bitmap_trace(const bitmap *cells, float cell, point corner, outline *shape) {
    bool climbed[BITMAP_SIDE][BITMAP_SIDE] = {0}, ok = true;
    outline traced;
    outline_clear(&traced);
    for (int y = 1; y <= cells->height; y++)
        for (int x = 1; ok && x <= cells->width; x++)
            if (cells->ink[y][x] && !cells->ink[y][x - 1] && !climbed[y][x])
                ok = trace_contour(cells, x, y, climbed, &traced);
    outline_transform(&traced, &(transform){cell, 0, cell, times(corner, cell)});
    if (ok && traced.contour_count)
        *shape = traced;
}

bitmap bitmap_of(const polygon *shape, float cell, point corner) {
    bitmap cells = {MOST_CELLS, MOST_CELLS};
    for (int y = 1; y <= MOST_CELLS; y++)
        for (int x = 1; x <= MOST_CELLS; x++)
            cells.ink[y][x] = polygon_winding(
                shape, times(plus(corner, (point){(float)x - 0.5f, (float)y - 0.5f}), cell), -1);
    return cells;
}
