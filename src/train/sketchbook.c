#include "train/sketchbook.h"

#include "base/threads.h"
#include "draw/decoder.h"
#include "font/kinship.h"
#include "train/augment.h"

#include <stdlib.h>

enum { PAGE = 96 }; /* sketches of one face: enough to repay showing its references */
static const float TEMPERATURE = 0.8f; /* hotter than fonts are drawn, so that it often fails */
static const float FAITHFUL = 0.86f;   /* the correlation with the designer's glyph of a success */

static bool has_failed(const training_set *set, int face_index, const drawing *attempt) {
    glyph drawn;
    float ours[THUMBNAIL_SIZE], theirs[THUMBNAIL_SIZE];
    rows_decode(&drawn, attempt->drawn.rows, attempt->drawn.count);
    glyph_thumbnail(&drawn, ours);
    dataset_glyph(&set->data, face_index, attempt->glyph, &drawn);
    glyph_thumbnail(&drawn, theirs);
    return dot_product(ours, theirs, THUMBNAIL_SIZE) < FAITHFUL;
}

static void show_anchors(decoder *drawer, drawing_board *board, const dataset *data,
                         int face_index) {
    for (int a = 0; a < ANCHOR_COUNT; a++) {
        glyph_rows rows;
        dataset_rows(data, face_index, glyph_of(ANCHORS[a]), &rows);
        if (rows.count)
            decoder_add_reference(drawer, board, glyph_of(ANCHORS[a]), &rows);
    }
}

/* A success leaves its place on the page without rows. */
static bool fill_page(sketch page[PAGE], const fontogen_model *model, const training_set *set,
                      random_stream random) {
    int face_index = training_set_pick(set, SPLIT_TRAIN, &random);
    drawing_board board = {set->styles[face_index], {TEMPERATURE, 0, 1}};
    style_shake(&board.style, &random);
    float weights[GLYPH_COUNT];
    training_set_glyphs(set, face_index, weights);
    drawing attempts[PAGE];
    for (int i = 0; i < PAGE; i++) {
        int chosen = random_choice(&random, weights, GLYPH_COUNT);
        attempts[i] = (drawing){chosen, random_bits(&random)};
    }
    compute_stream *stream = model->ops->stream_create();
    if (stream)
        drawing_board_start(&board, model, stream);
    decoder *drawer = stream ? decoder_create(model, stream, &board, MOST_SLOTS) : NULL;
    if (drawer && model->ops->finish(stream)) {
        show_anchors(drawer, &board, &set->data, face_index);
        decoder_draw(drawer, &(drawing_queue){attempts, PAGE}, MOST_SLOTS);
    }
    bool ok = drawer && model->ops->finish(stream);
    for (int i = 0; ok && i < PAGE; i++)
        if (attempts[i].drawn.count && has_failed(set, face_index, &attempts[i]))
            page[i] = (sketch){face_index, attempts[i].glyph, attempts[i].drawn};
    decoder_destroy(drawer);
    model->ops->stream_destroy(stream);
    return ok;
}

bool sketchbook_fill(training_set *set, fontogen_model *model, const compute_ops *ops, int attempts,
                     int threads, fontogen_error *error) {
    sketchbook *book = &set->failures;
    int pages = attempts / PAGE + 1;
    *book = (sketchbook){0, calloc(pages, PAGE * sizeof(sketch))};
    if (!book->sketches)
        return fail_memory(error);
    if (!model_place(model, ops, error))
        return false;
    bool ok = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : ok) num_threads(threads_for(threads, pages))
    for (int p = 0; p < pages; p++)
        ok = fill_page(book->sketches + (size_t)p * PAGE, model, set, random_start(0, p)) && ok;
    for (int i = 0; i < pages * PAGE; i++)
        if (book->sketches[i].drawn.count)
            book->sketches[book->count++] = book->sketches[i];
    return ok || fail_memory(error);
}
