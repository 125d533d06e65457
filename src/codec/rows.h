/* The segment codec: a glyph as rows of small integers, one row a segment. See docs/model.md. */
#pragma once

#include "base/random.h"
#include "font/face.h"

typedef enum {
    HEADER, /* x: the ink's width, y: its top */
    MOVE,
    LINE,
    CURVE,
    CLOSE_LINE, /* a closing row repeats the contour's start in x and y */
    CLOSE_CURVE,
    END, /* x, y: the left and right bearings, plus BEARING_ORIGIN */
    COMMAND_COUNT
} command;

typedef enum {
    FIELD_COMMAND,
    FIELD_X, /* from the ink's left edge */
    FIELD_Y, /* from GRID_BASELINE below the baseline */
    FIELD_ANGLE_OUT,
    FIELD_ANGLE_IN,
    FIELD_TENSION_OUT, /* a handle's length as a share of the chord */
    FIELD_TENSION_IN,
    FIELD_COUNT
} field;

enum {
    GRID = 512,
    GRID_BASELINE = 128,
    BEARING_ORIGIN = 256,
    ANGLE_SMOOTH = 0, /* then four classes on the axes, and the rest in steps off the chord */
    ANGLE_CLASSES = 96,
    TENSION_CLASSES = 48,
    MAX_ROWS = 96,
};

extern const int FIELD_SIZES[FIELD_COUNT];

typedef struct {
    uint16_t field[FIELD_COUNT];
} row;

typedef struct {
    int count;
    row rows[MAX_ROWS];
} glyph_rows;

static inline bool is_curve(command which) {
    return which == CURVE || which == CLOSE_CURVE;
}

static inline bool is_closing(command which) {
    return which == CLOSE_LINE || which == CLOSE_CURVE;
}

static inline point row_point(const row *source) {
    return (point){source->field[FIELD_X], source->field[FIELD_Y]};
}

/* Whether a row with this command has a choice to make in a field. */
bool command_uses(command which, field part);

/* The grammar: whether `next` may follow the first `count` rows and still end within MAX_ROWS. */
bool command_allowed(const row *rows, int count, command next);
bool rows_valid(const row *rows, int count);

/* The canonical rows of a glyph. False if it is too large or too intricate. */
bool rows_encode(glyph_rows *encoded, const glyph *source);
/* As a person might be drawing it: no header, and any origin, starting nodes and direction. */
bool rows_encode_freely(glyph_rows *encoded, const glyph *source, random_stream *random);
/* The free-form rows of a glyph so far, from contours on the grid, as they run. */
bool rows_encode_begun(glyph_rows *encoded, const outline *shape, bool last_is_open);

/* The segment that a row draws from a point, on the grid. Updates the unit `heading`, which is
 * zero at the start of a contour. */
cubic row_segment(const row *source, point from, point *heading);
/* The rows must be valid. */
void rows_decode(glyph *decoded, const row *rows, int count);
