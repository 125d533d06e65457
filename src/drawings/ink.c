#include "drawings/ink.h"

#include "drawings/ruling.h"

#include <stdlib.h>

/* The paper is estimated on a grid of this many cells to the shorter side, and through any stroke
 * up to twice this radius thick. */
enum { PAPER_CELLS = 48, MOST_CELLS_ALONG = 2000, PAPER_RADIUS = 14 };
static const float FAINTEST = 0.07f; /* the least contrast that is ink */
enum { SHARPENING_STEPS = 16 };
static const float CAUTION = 0.9f; /* undoing more blur than there is makes edges ripple */

typedef struct {
    float dark, light;
    bool even; /* nearly all pixels have one of the two tones */
} tones;

static tones tones_of(const bitmap *picture) {
    float darkest = bitmap_quantile(picture, 0, 1, 0.0005f);
    float lightest = bitmap_quantile(picture, 0, 1, 0.9995f), middle = (darkest + lightest) / 2;
    tones found = {bitmap_quantile(picture, 0, middle, 0.3f),
                   bitmap_quantile(picture, middle, 1, 0.7f)};
    int near = 0;
    for (int i = 0; i < bitmap_size(picture); i++)
        near += lesser(fabsf(picture->values[i] - found.dark),
                       fabsf(picture->values[i] - found.light)) < 0.02f * (lightest - darkest);
    found.even = (float)near > 0.8f * (float)bitmap_size(picture);
    return found;
}

/* Sides 0 to 3 are the bottom, top, left and right. */
static bitmap side_of(const bitmap *picture, int side) {
    bitmap edge = bitmap_create(side < 2 ? picture->width : picture->height, 1);
    for (int i = 0; i < bitmap_size(&edge); i++)
        edge.values[i] = side < 2 ? bitmap_at(picture, i, side * (picture->height - 1))
                                  : bitmap_at(picture, (side - 2) * (picture->width - 1), i);
    return edge;
}

/* Whether the middle is light with some dark on it, as a written sheet on a table is. */
static bool shows_a_sheet(const bitmap *picture, tones seen) {
    int dark = 0, count = 0;
    for (int y = picture->height / 4; y < picture->height * 3 / 4; y++)
        for (int x = picture->width / 4; x < picture->width * 3 / 4; x++, count++)
            dark += bitmap_row(picture, y)[x] < (seen.dark + seen.light) / 2;
    return dark > count / 200 && dark < count / 5;
}

/* Ink is what strays furthest from the paper, which the picture's sides show. In a drawing that is
 * cropped to its ink they show both, and the ink is taken to be dark. */
bool ink_is_light(const bitmap *lightness) {
    tones seen = tones_of(lightness);
    float sides[4], dark_sides = 0;
    for (int side = 0; side < 4; side++) {
        bitmap edge = side_of(lightness, side);
        sides[side] = bitmap_quantile(&edge, 0, 1, 0.5f);
        for (int i = 0; i < bitmap_size(&edge); i++)
            dark_sides +=
                edge.values[i] < (seen.dark + seen.light) / 2 ? 0.25f / (float)edge.width : 0;
        bitmap_release(&edge);
    }
    if (seen.even)
        return dark_sides > 0.85f;
    double skew = 0;
    for (int i = 0; i < bitmap_size(lightness); i++) {
        int row = i / lightness->width;
        float across = (float)(i % lightness->width) / (float)lightness->width - 0.5f;
        float up = (float)row / (float)lightness->height - 0.5f;
        float off = lightness->values[i] - (sides[0] + sides[1] + sides[2] + sides[3]) / 4 -
                    up * (sides[1] - sides[0]) - across * (sides[3] - sides[2]);
        skew += off * off * off * off * off;
    }
    return skew > 0 && !shows_a_sheet(lightness, seen);
}

/* The means of squares of pixels, with `margin` more cells all round that repeat the edges. */
static bitmap coarse(const bitmap *picture, int cell, int margin) {
    int columns = (picture->width + cell - 1) / cell, rows = (picture->height + cell - 1) / cell;
    bitmap cells = bitmap_create(columns + 2 * margin, rows + 2 * margin);
    for (int i = 0; picture->values && i < bitmap_size(&cells); i++) {
        int x = clamp_int(i % cells.width - margin, 0, columns - 1) * cell;
        int y = clamp_int(i / cells.width - margin, 0, rows - 1) * cell;
        for (int k = 0; k < cell * cell; k++)
            cells.values[i] +=
                bitmap_at(picture, x + k % cell, y + k / cell) / (float)(cell * cell);
    }
    return cells;
}

static float coarse_at(const bitmap *cells, int cell, int margin, const bitmap *picture,
                       int index) {
    int row = index / picture->width;
    point at = {(float)(index % picture->width) + 0.5f, (float)row + 0.5f};
    float shift = (float)margin - 0.5f;
    return bitmap_sample(cells, plus(times(at, 1 / (float)cell), (point){shift, shift}));
}

/* Closing over the strokes leaves the paper with its shadows. Light falls as a factor, which counts
 * on light paper and hardly on dark. */
static void remove_paper(bitmap *picture, bool light) {
    int shorter = min_int(picture->width, picture->height);
    int cell =
        max_int(shorter / PAPER_CELLS, bitmap_size(picture) / shorter / MOST_CELLS_ALONG + 1);
    bitmap paper = coarse(picture, cell, PAPER_RADIUS);
    bitmap_spread(&paper, PAPER_RADIUS, 1);
    bitmap_spread(&paper, PAPER_RADIUS + 2, -1); /* further, or a sheet's edge would leave a line */
    float dimmest = 0.35f * bitmap_quantile(&paper, 0, 1, 0.99f) + 1e-3f;
    if (!paper.values)
        bitmap_release(picture);
    for (int i = 0; i < bitmap_size(picture); i++) {
        float level = coarse_at(&paper, cell, PAPER_RADIUS, picture, i);
        picture->values[i] = (level - picture->values[i]) / (light ? 1 : greater(level, dimmest));
    }
    bitmap_release(&paper);
}

/* Brings the paper to 0 and the ink to 1. */
static void normalise(bitmap *ink) {
    float deepest = bitmap_quantile(ink, 0, 1, 0.9998f);
    float paper = bitmap_quantile(ink, 0, deepest / 2, 0.5f);
    float grain = bitmap_quantile(ink, 0, deepest / 2, 0.7f) - paper;
    float depth = bitmap_quantile(ink, deepest / 2, 1, 0.8f) - paper;
    bool blank = !(depth > FAINTEST && depth > 5 * grain);
    for (int i = 0; i < bitmap_size(ink); i++)
        ink->values[i] = blank ? 0 : (ink->values[i] - paper) / depth;
}

bitmap ink_separate(const bitmap *lightness, bool light, bool ruled) {
    bitmap ink = bitmap_copy(lightness);
    for (int i = 0; light && i < bitmap_size(&ink); i++)
        ink.values[i] = 1 - ink.values[i];
    tones seen = tones_of(&ink);
    if (!seen.even && ink.values) {
        bitmap_blur(&ink, 0.6f); /* grain would pass for contrast */
        if (ink.values)
            remove_paper(&ink, light);
    }
    for (int i = 0; seen.even && i < bitmap_size(&ink); i++)
        ink.values[i] = seen.light - ink.values[i];
    normalise(&ink);
    if (ruled && ruling_erase(&ink))
        normalise(&ink); /* the lines may have been darker than the letters */
    return ink;
}

/* Glare and shadow leave the ink deeper in some letters than in others. */
static void even_depth(bitmap *ink, float letter) {
    const float cells_a_letter = 50, shallowest = 0.55f;
    int cell = (int)(letter / cells_a_letter) + 1, reach = (int)(letter / (float)cell);
    bitmap deepest = coarse(ink, cell, 0);
    bitmap_spread(&deepest, reach, 1);
    bitmap_blur(&deepest, (float)reach / 3 + 1);
    for (int i = 0; deepest.values && i < bitmap_size(ink); i++)
        ink->values[i] /= greater(0.97f * coarse_at(&deepest, cell, 0, ink, i), shallowest);
    bitmap_release(&deepest);
}

/* A step blurred by sigma rises by 1 / (sigma sqrt(2 pi)) a pixel at its middle. */
static float edge_blur(const bitmap *ink) {
    bitmap slopes = bitmap_create(ink->width, ink->height);
    for (int i = 0; i < bitmap_size(&slopes); i++) {
        int x = i % ink->width, y = i / ink->width;
        point rise = {bitmap_at(ink, x + 1, y) - bitmap_at(ink, x - 1, y),
                      bitmap_at(ink, x, y + 1) - bitmap_at(ink, x, y - 1)};
        slopes.values[i] = fabsf(ink->values[i] - 0.5f) < 0.1f ? magnitude(rise) / 2 : 0;
    }
    float slope = bitmap_quantile(&slopes, 0.01f, 1, 0.6f);
    bitmap_release(&slopes);
    return isnan(slope) ? 0 : 1 / (slope * sqrtf(2 * PI));
}

/* Seeks the picture of ink from 0 to 1 that blurs to this one, by projected gradient steps with
 * momentum. The bounds are what bring hairlines and corners back. */
static void deconvolve(bitmap *ink, float sigma) {
    bitmap sharp = bitmap_copy(ink), ahead = bitmap_copy(ink);
    for (int step = 0; step < SHARPENING_STEPS && sharp.values && ahead.values; step++) {
        bitmap miss = bitmap_copy(&ahead);
        bitmap_blur(&miss, sigma);
        if (miss.values)
            add_scaled(miss.values, ink->values, -1, bitmap_size(&miss));
        bitmap_blur(&miss, sigma);
        float momentum = (float)step / (float)(step + 3);
        for (int i = 0; i < bitmap_size(&miss); i++) {
            float next = clamp(ahead.values[i] - miss.values[i], 0, 1);
            ahead.values[i] = next + momentum * (next - sharp.values[i]);
            sharp.values[i] = next;
        }
        bitmap_release(&miss);
    }
    bitmap_release(&ahead);
    bitmap_release(ink);
    *ink = sharp;
}

float ink_sharpen(bitmap *ink, float letter) {
    even_depth(ink, letter);
    float sigma = ink->values ? lesser(edge_blur(ink), 0.06f * letter) : 0;
    if (sigma > 1)
        deconvolve(ink, CAUTION * sigma);
    return sigma;
}
