/* A line is followed across the page, so it may tilt and bend as it does in a photograph. */
#include "drawings/ruling.h"

#include <stdlib.h>

static const float FAINTEST = 0.12f;
static const float SLENDERNESS =
    80; /* a line's least length in thicknesses; no stroke comes near */
static const float LEAST_SPAN = 0.45f, LEAST_CLEAR = 0.3f; /* of the picture, and of the line */
static const float SEE_THROUGH = 0.7f; /* ink shows on a line that is fainter than this */
enum { SEED_COLUMNS = 9, LONGEST_BREAK = 8 };

/* The picture, turned so that the lines run along x. */
typedef struct {
    float *values;
    int width, height;
    size_t x_step, y_step;
} sheet;

typedef struct {
    float y, thickness, depth;
} section;

typedef struct {
    section at; /* smoothed */
    float slope;
    int x, clear; /* where it was last seen clear of ink, and how often */
} follower;

static float *cell(const sheet *page, int x, int y) {
    return page->values + x * page->x_step + clamp_int(y, 0, page->height - 1) * page->y_step;
}

/* The streak of ink that peaks within a pixel of y. A thick one is measured only in part. */
static section section_at(const sheet *page, int x, int y) {
    int peak = y, reach = (int)((float)page->width / SLENDERNESS) + 2;
    for (int k = y - 1; k <= y + 1; k++)
        peak = *cell(page, x, k) > *cell(page, x, peak) ? k : peak;
    float depth = greater(*cell(page, x, peak), 1e-3f), sum = 0, moment = 0;
    for (int way = -1; way <= 1; way += 2)
        for (int k = way > 0; k < reach; k++) {
            float value = *cell(page, x, peak + way * k);
            if (!(value > 0.3f * depth))
                break;
            sum += value;
            moment += value * (float)(way * k);
        }
    return (section){(float)peak + moment / greater(sum, 1e-3f), sum / depth, depth};
}

static bool goes_on(section line, section seen, float leeway) {
    return fabsf(seen.y - line.y) < leeway && seen.thickness < 1.4f * line.thickness + 1 &&
           seen.depth > 0.55f * line.depth && seen.depth < 1.35f * line.depth + 0.05f;
}

/* Goes one way to the line's end, and notes its height at each x. The gains are those of a straight
 * fit to what was last seen. */
static void follow(const sheet *page, follower *line, int way, float *heights) {
    int lost = 0;
    heights[line->x] = line->at.y;
    for (int x = line->x + way; x >= 0 && x < page->width && lost < LONGEST_BREAK; x += way) {
        section due = line->at;
        float run = (float)(x - line->x);
        heights[x] = due.y += line->slope * run;
        if (due.y < 0 || due.y > (float)page->height - 1)
            return;
        section seen = section_at(page, x, nearest_int(due.y));
        lost = seen.depth > 0.4f * due.depth ? 0 : lost + 1;
        if (!goes_on(due, seen, 0.8f + 0.25f * due.thickness + 0.02f * fabsf(run)))
            continue;
        float n = lesser((float)++line->clear + 3, (float)page->width / 10 + 3);
        float miss = seen.y - due.y;
        line->at = (section){due.y + miss * 2 * (2 * n - 1) / (n * (n + 1)),
                             due.thickness + (seen.thickness - due.thickness) / n,
                             due.depth + (seen.depth - due.depth) / n};
        line->slope += (float)way * miss * 6 / (n * (n + 1));
        line->x = x;
    }
}

/* What crosses a faint line or shows on it stays. On a dark one, ink reaches in from both sides. */
static void erase_section(const sheet *page, int x, section line) {
    int low = nearest_int(line.y - line.thickness) - 1,
        high = nearest_int(line.y + line.thickness) + 1;
    float below = *cell(page, x, low), above = *cell(page, x, high);
    for (int y = low + 1; y < high; y++) {
        float *value = cell(page, x, y);
        float share = (float)(y - low) / (float)(high - low);
        *value = lesser(
            *value, line.depth < SEE_THROUGH
                        ? greater((*value - line.depth) / (1 - line.depth), lesser(below, above))
                        : below + (above - below) * share);
    }
}

static bool erase_through(const sheet *page, int x, int y, float *heights) {
    follower line = {section_at(page, x, y), .x = x};
    if (line.at.thickness * SLENDERNESS > (float)page->width)
        return false;
    follow(page, &line, 1, heights);
    int end = line.x;
    line.clear = min_int(line.clear, page->width / 10);
    int before = line.clear;
    follow(page, &line, -1, heights);
    float length = (float)(end - line.x);
    if (length < greater(LEAST_SPAN * (float)page->width, SLENDERNESS * line.at.thickness) ||
        (float)(line.clear - before) < LEAST_CLEAR * length)
        return false;
    for (int at = line.x; at <= end; at++)
        erase_section(page, at, (section){heights[at], line.at.thickness, line.at.depth});
    return true;
}

static bool erase_lines(const sheet *page) {
    float *heights = malloc(page->width * sizeof *heights);
    bool any = false;
    for (int column = 1; heights && column <= SEED_COLUMNS; column++)
        for (int y = 0, x = page->width * column / (SEED_COLUMNS + 1); y < page->height; y++) {
            float value = *cell(page, x, y);
            if (value > FAINTEST && value > *cell(page, x, y - 1) && value >= *cell(page, x, y + 1))
                any |= erase_through(page, x, y, heights);
        }
    free(heights);
    return any;
}

/* Only paper with level lines has upright ones; elsewhere they would be hairline stems. */
bool ruling_erase(bitmap *ink) {
    if (!ink->values || !erase_lines(&(sheet){ink->values, ink->width, ink->height, 1, ink->width}))
        return false;
    erase_lines(&(sheet){ink->values, ink->height, ink->width, ink->width, 1});
    return true;
}
