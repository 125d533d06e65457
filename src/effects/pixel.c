/* Putting a glyph on a pixel grid. The glyph is nudged in a number of ways, as a hinter would, and
 * the one whose cells are most clearly ink or paper, with the same counters, is kept. */
#include "effects/effects.h"

#include "effects/pixel_patterns.h"
#include "font/reshape.h"
#include "outline/raster.h"

#include <stdlib.h>

static const float NUDGES[] = {0, 0.25f, -0.25f, 0.5f, -0.5f}; /* of the middle, in cells */

/* The cells that a glyph is stretched over, and the heights between which it may be nudged. */
typedef struct {
    int width, bottom, top;
    float low, high;
    point nudge;
    bool symmetrical;
} placement;

static float nudged(float value, float low, float high, float amount) {
    float inside = lesser(value - low, high - value) / (0.3f * (high - low));
    return value + amount * clamp(inside, 0, 1);
}

static void make_symmetrical(float *coverage, int side, int width, int height) {
    for (float *row = coverage + side; row <= coverage + (size_t)height * side; row += side)
        for (int x = 1; x <= width / 2; x++)
            row[x] = row[width + 1 - x] = (row[x] + row[width + 1 - x]) / 2;
}

/* A grey cell in the crook of a staircase only thickens a diagonal. */
static bool is_crook(const bitmap *cells, int x, int y) {
    bool left = cells->ink[y][x - 1], right = cells->ink[y][x + 1];
    bool below = cells->ink[y - 1][x], above = cells->ink[y + 1][x];
    return left != right && below != above &&
           !cells->ink[below ? y + 1 : y - 1][left ? x + 1 : x - 1];
}

static void clear_crooks(bitmap *cells, const float *coverage, int side, bool symmetrical) {
    const float steps[] = {0.5f, 0.6f, 0.7f}; /* the greyest go first */
    for (int s = 0; s < COUNT_OF(steps); s++)
        for (int y = 1; y <= cells->height; y++)
            for (int x = 1; x <= cells->width; x++)
                if (coverage[y * side + x] < steps[s] && is_crook(cells, x, y) &&
                    !(symmetrical && abs(2 * x - cells->width - 1) == 1))
                    cells->ink[y][x] = cells->ink[y][symmetrical ? cells->width + 1 - x : x] =
                        false;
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
    float coverage[BITMAP_SIDE * BITMAP_SIDE], grey = 0;
    rasterise(&moved, (box){{-1, -1}, {(float)side - 1, (float)side - 1}}, side, coverage);
    if (at.symmetrical)
        make_symmetrical(coverage, side, at.width, height);
    *cells = (bitmap){at.width, height};
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= at.width; x++) {
            const float *c = &coverage[y * side + x];
            bool crest = (at.symmetrical && 2 * x > at.width ? *c > c[1] && *c >= c[-1]
                                                             : *c > c[-1] && *c >= c[1]) ||
                         (*c > c[-side] && *c >= c[side]);
            cells->ink[y][x] = *c > (crest ? 0.33f : 0.55f);
            grey += *c * (1 - *c);
        }
    clear_crooks(cells, coverage, side, at.symmetrical);
    return grey;
}

typedef struct {
    int euler_number; /* pieces less holes, where cells that touch at a corner are one piece */
    int corners;
} topology;

static topology topology_of(const bitmap *cells) {
    int sum = 0, corners = 0;
    for (int y = 0; y <= cells->height; y++)
        for (int x = 0; x <= cells->width; x++) {
            const bool *low = &cells->ink[y][x], *high = &cells->ink[y + 1][x];
            int count = low[0] + low[1] + high[0] + high[1];
            sum += count == 1 ? 1 : count == 3 ? -1 : count == 2 && low[0] == high[1] ? -2 : 0;
            corners += count % 2;
        }
    return (topology){sum / 4, corners};
}

/* `at` comes with the least width that the letter can be read at. */
static bitmap best_bitmap(const polygon *flat, placement at, float exact_width, int widest) {
    int wanted_euler = 0;
    for (int c = 0; c < flat->contour_count; c++)
        wanted_euler += polygon_contour_area(flat, flat->contours[c]) > 0 ? 1 : -1;
    int narrowest = min_int(at.width, widest);
    bitmap best = {0}, cells;
    float least = INFINITY;
    for (int option = 0; option < 3 * COUNT_OF(NUDGES) * COUNT_OF(NUDGES); option++) {
        at.width = clamp_int(nearest_int(exact_width) + option % 3 - 1, narrowest, widest);
        at.nudge =
            (point){NUDGES[option / 3 % COUNT_OF(NUDGES)], NUDGES[option / 3 / COUNT_OF(NUDGES)]};
        float grey = sample_cells(flat, at, &cells) / (float)at.width,
              stretch = logf((float)at.width / exact_width);
        topology found = topology_of(&cells);
        float cost = 0.012f * (float)found.corners + grey + 6 * stretch * stretch +
                     0.3f * fabsf(at.nudge.x) + 0.05f * fabsf(at.nudge.y) +
                     0.3f * fabsf((float)(found.euler_number - wanted_euler));
        if (cost < least) {
            least = cost;
            best = cells;
        }
    }
    return best;
}

static bool mirrors_itself(const glyph *source) {
    float thumbnail[THUMBNAIL_SIZE], correlation = 0;
    glyph_thumbnail(source, thumbnail);
    for (int i = 0; i < THUMBNAIL_SIZE; i++)
        correlation += thumbnail[i] * thumbnail[i ^ (THUMBNAIL_SIDE - 1)];
    return correlation > 0.75f;
}

static bool is_in_slit(const bitmap *cells, int x, int y) {
    const int least_height = 3;
    int height = -1; /* the cell itself is counted twice */
    for (int way = -1; way <= 1 && x < cells->width; way += 2)
        for (int at = y; cells->ink[at][x - 1] && !cells->ink[at][x] && cells->ink[at][x + 1];
             at += way)
            height++;
    return height >= least_height;
}

/* A bold pixel face is a thin one smeared to the right. A slit, as in m, stays open.  */
static void smear(bitmap *cells) {
    bitmap thin = *cells;
    cells->width++;
    for (int y = 1; y <= thin.height; y++)
        for (int x = 1; x <= thin.width; x++)
            cells->ink[y][x + 1] |= thin.ink[y][x] && !is_in_slit(&thin, x + 1, y);
}

/* Returns the lowest row's place. */
static int sample_glyph(const finish_plan *plan, const glyph *source, int glyph_index, int widest,
                        bitmap *cells) {
    polygon flat;
    polygon_from_outline(&flat, &source->shape, FOR_MEASURING);
    box bounds = polygon_bounds(&flat);
    float cell = plan->hairline;
    placement at = {.bottom = nearest_int(bounds.low.y / cell)};
    at.top = clamp_int(nearest_int(bounds.high.y / cell), at.bottom + 1, at.bottom + MOST_CELLS);
    bool small = is_lowercase(glyph_index);
    at.symmetrical = glyph_among(glyph_index, U"AHIMOTUVWXYovwx8") && mirrors_itself(source);
    at.low = small ? 0 : (float)at.bottom;
    at.high = small ? roundf(plan->x_height / cell) : (float)at.top;
    at.width = glyph_among(glyph_index, U"MWmw")       ? 7
               : glyph_among(glyph_index, U"ANVXYvxy") ? 5
                                                       : 1;
    *cells = best_bitmap(&flat, at, greater(box_size(bounds).x / cell, (float)at.width), widest);
    return at.bottom;
}

void glyph_pixelate(const finish_plan *plan, glyph *changed, int glyph_index) {
    float cell = plan->hairline, pitch = roundf(plan->pitch / cell);
    int widest = pitch ? clamp_int((int)pitch - 1, 1, MOST_CELLS) : MOST_CELLS, bottom;
    bitmap cells;
    if (!pixel_pattern(plan, CHARSET[glyph_index], widest, &cells, &bottom)) {
        int smears = clamp_int(nearest_int(plan->stem / cell) - 1, 0, widest - 1);
        glyph thin = *changed;
        reshape_glyph(plan, (reshaping){1 / (float)(smears + 1), 1, 1, 1}, &thin, glyph_index);
        bottom = sample_glyph(plan, &thin, glyph_index, widest - smears, &cells);
        while (smears--)
            smear(&cells);
    }
    float width = (float)cells.width,
          paper = changed->advance - box_size(outline_node_bounds(&changed->shape)).x;
    bool lettered = glyph_index < ALPHANUMERIC_COUNT || glyph_index >= glyph_of(U'Æ');
    float advance = pitch ? pitch : width + (lettered ? 1 : clamp(roundf(paper / cell), 1, 2));
    changed->advance = advance * cell;
    bitmap_trace(&cells, cell, (point){floorf((advance - width) / 2), (float)bottom},
                 &changed->shape);
}
