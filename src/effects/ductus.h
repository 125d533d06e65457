/* A glyph's ductus: the paths that a pen would take to write it. */
#pragma once

#include "effects/medial.h"

enum { MOST_PATHS = 32, PATH_POINTS = 384 };
static const float PATH_STEP = 3;

typedef struct {
    int count;
    bool closed;
    int junctions[2];        /* where its start and its end meet other paths; -1 for a free end */
    disc discs[PATH_POINTS]; /* PATH_STEP apart, with the radii that the glyph has there */
} pen_path;

typedef struct {
    bool short_bars;
    int count;
    pen_path paths[MOST_PATHS];
} ductus;

/* Follows the middle of the strokes, straight on through their junctions. `pen` is about how thick
 * they are. Two junctions that lie close are one crossing, or with `short_bars` the ends of a bar.
 * False if the shape is too intricate. */
bool ductus_find(ductus *found, const polygon *shape, float pen, bool short_bars);

/* The disc at an index, which runs on round a closed path; an open one stops at its ends. */
static inline disc path_disc(const pen_path *path, int index) {
    return path->discs[path->closed ? (index % path->count + path->count) % path->count
                                    : clamp_int(index, 0, path->count - 1)];
}

/* The unit direction between the discs `reach` places before and after one. */
static inline point path_direction(const pen_path *path, int index, int reach) {
    return unit(minus(path_disc(path, index + reach).at, path_disc(path, index - reach).at));
}
