/* Putting a glyph on a pixel grid. The glyph is nudged in a number of ways, as a hinter would, and
 * the one whose cells are most clearly ink or paper, with the same counters, is kept. */
#include "effects/effects.h"

#include "outline/raster.h"

enum { MOST_CELLS = 32, SIDE = MOST_CELLS + 2 };               /* a bitmap has a blank border */
static const float NUDGES[] = {0, 0.25f, -0.25f, 0.5f, -0.5f}; /* of the middle, in cells */

typedef struct {
    int width, height;
    bool ink[SIDE][SIDE];
} bitmap;

/* The cells that a glyph is stretched over, and the heights between which it may be nudged. */
typedef struct {
    int width, bottom, top;
    float low, high;
    point nudge;
} placement;

static float nudged(float value, float low, float high, float amount) {
    float inside = lesser(value - low, high - value) / (0.3f * (high - low));
    return value + amount * clamp(inside, 0, 1);
}

/* Returns how grey the cells are. A stroke that falls between two cells goes to the fuller. */
static float sample_cells(const polygon *source, placement at, bitmap *cells) {
    polygon moved = *source;
    box bounds = polygon_bounds(source);
    int height = at.top - at.bottom, side = max_int(at.width, height) + 2;
    for (point *p = moved.points; p < moved.points + moved.point_count; p++) {
        float x = (p->x - bounds.low.x) / box_size(bounds).x * (float)at.width;
        float y = (float)at.bottom + (p->y - bounds.low.y) / box_size(bounds).y * (float)height;
        *p = (point){nudged(x, 0, (float)at.width, at.nudge.x),
                     nudged(y, at.low, at.high, at.nudge.y) - (float)at.bottom};
    }
    float coverage[SIDE * SIDE], grey = 0;
    rasterise(&moved, (box){{-1, -1}, {(float)side - 1, (float)side - 1}}, side, coverage);
    *cells = (bitmap){at.width, height};
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= at.width; x++) {
            const float *c = &coverage[y * side + x];
            bool crest = (*c > c[-1] && *c >= c[1]) || (*c > c[-side] && *c >= c[side]);
            cells->ink[y][x] = *c > (crest ? 0.33f : 0.55f);
            grey += *c * (1 - *c);
        }
    return grey;
}

/* Follows one boundary from the left edge of a cell, with ink on the right; at a diagonal it turns
 * right, which keeps cells that only touch apart. */
static bool trace_contour(const bitmap *cells, int x, int y, bool climbed[SIDE][SIDE],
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

static bool trace(const bitmap *cells, outline *shape) {
    bool climbed[SIDE][SIDE] = {0}, ok = true;
    outline_clear(shape);
    for (int y = 1; y <= cells->height; y++)
        for (int x = 1; ok && x <= cells->width; x++)
            if (cells->ink[y][x] && !cells->ink[y][x - 1] && !climbed[y][x])
                ok = trace_contour(cells, x, y, climbed, shape);
    return ok && shape->contour_count;
}

/* Pieces less holes, where cells that touch at a corner are one piece. */
static int euler_number(const bitmap *cells) {
    int sum = 0;
    for (int y = 0; y <= cells->height; y++)
        for (int x = 0; x <= cells->width; x++) {
            const bool *low = &cells->ink[y][x], *high = &cells->ink[y + 1][x];
            int count = low[0] + low[1] + high[0] + high[1];
            sum += count == 1 ? 1 : count == 3 ? -1 : count == 2 && low[0] == high[1] ? -2 : 0;
        }
    return sum / 4;
}

static bitmap best_bitmap(const polygon *flat, placement at, float exact_width, int widest) {
    int wanted_euler = 0;
    for (int c = 0; c < flat->contour_count; c++)
        wanted_euler += polygon_contour_area(flat, flat->contours[c]) > 0 ? 1 : -1;
    bitmap best = {0}, cells;
    float least = INFINITY;
    for (int option = 0; option < 3 * COUNT_OF(NUDGES) * COUNT_OF(NUDGES); option++) {
        at.width = clamp_int(nearest_int(exact_width) + option % 3 - 1, 1, widest);
        at.nudge =
            (point){NUDGES[option / 3 % COUNT_OF(NUDGES)], NUDGES[option / 3 / COUNT_OF(NUDGES)]};
        float grey = sample_cells(flat, at, &cells) / (float)at.width,
              stretch = logf((float)at.width / exact_width);
        float cost = grey + 6 * stretch * stretch + 0.3f * fabsf(at.nudge.x) +
                     0.05f * fabsf(at.nudge.y) +
                     0.3f * fabsf((float)(euler_number(&cells) - wanted_euler));
        if (cost < least) {
            least = cost;
            best = cells;
        }
    }
    return best;
}

void glyph_pixelate(const finish_plan *plan, glyph *changed, int glyph_index) {
    polygon flat;
    polygon_from_outline(&flat, &changed->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    float cell = plan->hairline, pitch = roundf(plan->pitch / cell);
    placement at = {.bottom = nearest_int(bounds.low.y / cell)};
    at.top = clamp_int(nearest_int(bounds.high.y / cell), at.bottom + 1, at.bottom + MOST_CELLS);
    bool small = is_small_letter(glyph_index);
    at.low = small ? 0 : (float)at.bottom;
    at.high = small ? roundf(plan->x_height / cell) : (float)at.top;
    bitmap cells = best_bitmap(&flat, at, box_size(bounds).x / cell,
                               pitch ? clamp_int((int)pitch - 1, 1, MOST_CELLS) : MOST_CELLS);
    float width = (float)cells.width,
          gap = clamp(roundf((changed->advance - box_size(bounds).x) / cell), 1, 2);
    float advance = pitch ? pitch : width + (glyph_index < ALPHANUMERIC_COUNT ? 1 : gap);
    outline traced;
    changed->advance = advance * cell;
    if (!trace(&cells, &traced))
        return;
    outline_transform(
        &traced,
        &(transform){
            cell, 0, cell, {floorf((advance - width) / 2) * cell, (float)at.bottom * cell}});
    changed->shape = traced;
}
