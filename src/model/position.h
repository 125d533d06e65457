/* What the outline model is told at one position, as keys into its embedding tables. Position i
 * describes the pen after i rows, and predicts the next row field by field. */
#pragma once

#include "codec/pen.h"
#include "compute/ops.h"
#include "model/style.h"

typedef enum {
    /* The row before. */
    KEY_COMMAND,
    KEY_X,
    KEY_Y,
    KEY_ANGLE_OUT,
    KEY_ANGLE_IN,
    KEY_TENSION_OUT,
    KEY_TENSION_IN,
    /* The pen. */
    KEY_STEP_X,
    KEY_STEP_Y,
    KEY_START_X,
    KEY_START_Y,
    KEY_ROOM_X,
    KEY_ROOM_Y,
    KEY_HEADING,
    KEY_CLEARANCE,
    KEY_CONTOURS,
    KEY_INDEX,
    /* The guide: where it ends, where it leads back to, and its shape. */
    KEY_ACROSS_X,
    KEY_ACROSS_Y,
    KEY_GUIDE_X,
    KEY_GUIDE_Y,
    KEY_GUIDE_COMMAND,
    KEY_GUIDE_TENSION_OUT,
    KEY_GUIDE_TENSION_IN,
    /* The task. */
    KEY_GLYPH,
    KEY_FREE,
    KEY_STEM,
    KEY_HAIRLINE,
    KEY_X_HEIGHT,
    /* The fields chosen so far of the row being predicted. */
    GIVEN_COMMAND,
    GIVEN_X,
    GIVEN_STEP_X,
    GIVEN_GUIDE_X,
    GIVEN_Y,
    GIVEN_STEP_Y,
    GIVEN_GUIDE_Y,
    GIVEN_CLEARANCE,
    GIVEN_TURN,
    GIVEN_ANGLE_OUT,
    GIVEN_ANGLE_IN,
    GIVEN_TENSION_OUT,
    KEY_COUNT
} key;

typedef struct {
    const char *name;
    int rows;
    bool ordered;
} key_table;

extern const key_table KEY_TABLES[KEY_COUNT];

/* Keys [FIELD_KEYS[f], FIELD_KEYS[f + 1]) are added just before field f is predicted. */
extern const key FIELD_KEYS[FIELD_COUNT + 1];

typedef struct {
    int32_t keys[KEY_COUNT];      /* rows of the tables laid end to end; -1 for none */
    int32_t targets[FIELD_COUNT]; /* -1 where the row has no choice */
    int32_t index;                /* within the glyph */
    int32_t style;                /* which of the batch's styles */
    int32_t shared;               /* in training: the reference rows of the sequence */
    int32_t slot;                 /* in decoding: the glyph's place in the cache */
} position;

#define POSITION_COLUMN(positions, member)                                                         \
    ((int_column){&(positions)->member, sizeof(position) / sizeof(int32_t)})

/* What a glyph is being drawn as. */
typedef struct {
    int glyph;
    bool free_form; /* see rows_encode_freely */
    const style *style;
} commission;

/* Sets the index, and the keys that are known before the row is chosen. */
void position_describe(position *described, const pen *state, const commission *task);
/* Sets the keys for predicting field `part`, from the fields of `partial` before it. */
void position_give(position *described, const pen *state, const row *partial, field part);
/* For FIELD_X and FIELD_Y. */
void position_view(choice_view *view, const pen *state, const row *partial, field part);

enum { STYLE_INPUTS = 112 };
/* A style as the outline model's input: known values, and flags that say which those are. */
void style_inputs(const style_basis *basis, const style *source, float inputs[STYLE_INPUTS]);
