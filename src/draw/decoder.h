/* Drawing glyphs with the outline model: many at once, a row a step, through a key/value cache.
 * A finished glyph leaves the batch and the next one takes its place. What a glyph comes out as
 * depends on its own key alone, never on its neighbours or on the decoder that drew it. */
#pragma once

#include "draw/sample.h"
#include "model/model.h"

#include <stdatomic.h>

enum {
    MAX_REFERENCE_ROWS = 224,
    MOST_SLOTS = 64, /* glyphs in a batch: enough to use each weight well once it is fetched */
};

/* What all decoders of one font share: its style, and the cache of its reference glyphs. */
typedef struct {
    style style;
    sampling sampling;
    float *references[MAX_DEPTH];
    int reference_rows;
} drawing_board;

typedef struct {
    int glyph;
    uint64_t key;
    const glyph_rows *held; /* if not NULL, the drawing takes these rows' commands */
    /* The result, which follows the grammar unless the model is broken; then it has no rows. */
    glyph_rows drawn;
    float log_likelihood;    /* of its commands, nodes and angles */
    const glyph_rows *begun; /* if not NULL, the drawing goes on from these free-form rows */
} drawing;

/* Decoders on several threads may empty one queue. */
typedef struct {
    drawing *drawings;
    int count;
    atomic_int next;
} drawing_queue;

typedef struct decoder decoder;

/* The memory of both belongs to the stream: check it with `finish` before going on. */
void drawing_board_start(drawing_board *board, const fontogen_model *model, compute_stream *stream);
decoder *decoder_create(const fontogen_model *model, compute_stream *stream,
                        const drawing_board *board, int slots);
void decoder_destroy(decoder *drawer);

/* Takes at most `most_at_once` drawings into its batch, so that other decoders get their share. */
void decoder_draw(decoder *drawer, drawing_queue *queue, int most_at_once);

typedef struct {
    row next;
    float log_likelihood; /* NaN if the model is broken */
    bool crosses;
} proposal;

/* Samples up to MOST_SLOTS rows, of which each might follow the free-form rows of `begun`. Call it
 * between drawings. */
void decoder_propose(decoder *drawer, const drawing *begun, sampling how, proposal *proposals,
                     int count);

/* Lets all later drawings on the board see a glyph. False if there is no room for it. */
bool decoder_add_reference(decoder *drawer, drawing_board *board, int glyph_index,
                           const glyph_rows *rows);
