#include "draw/draw_face.h"

#include "base/threads.h"
#include "draw/rank.h"
#include "font/kinship.h"
#include "model/traits.h"

#include <stdlib.h>

enum { ROUNDS = 3 };
/* These two bound the memory that a font takes, however many cores there are. The slots are for
 * bf16, and a back end in f32 gets half. */
enum { MOST_PAINTERS = 8, ALL_SLOTS = 160 };
static const float DOUBTFUL = 0.55f; /* a winner in more doubt gets another round */

typedef struct {
    compute_stream *stream;
    decoder *drawer;
    ranker *judge;
} painter;

typedef struct {
    const compute_ops *ops;
    const fontogen_options *options;
    const face_order *order;
    drawing_board board;
    int reference_count;
    finish_plan *plan;
    int painter_count;
    painter painters[MOST_PAINTERS];
    drawing *candidates; /* [GLYPH_COUNT][capacity] */
    drawing *queued;
    int capacity, counts[GLYPH_COUNT];
    verdict verdicts[GLYPH_COUNT];
} studio;

static bool studio_sound(const studio *room, fontogen_error *error) {
    for (const painter *p = room->painters; p < room->painters + room->painter_count; p++)
        if (!p->drawer || !p->judge || !room->ops->finish(p->stream))
            return fail_memory(error);
    return (room->candidates && room->queued) || fail_memory(error);
}

static void studio_open(studio *room, const fontogen_model *model) {
    int tiles = ALL_SLOTS * (int)sizeof(bfloat) / (int)room->ops->number_size / OPS_ALIGNMENT;
    room->painter_count = threads_for(room->options->threads, min_int(tiles, MOST_PAINTERS));
    int slots = min_int(tiles / room->painter_count * OPS_ALIGNMENT, MOST_SLOTS);
    room->capacity = min_int(ROUNDS * room->options->candidates, MAX_CANDIDATES);
    room->candidates = malloc(sizeof(drawing) * GLYPH_COUNT * room->capacity);
    room->queued = malloc(sizeof(drawing) * GLYPH_COUNT * room->capacity);
#pragma omp parallel for num_threads(room->painter_count)
    for (int i = 0; i < room->painter_count; i++) {
        painter *p = &room->painters[i];
        if (!(p->stream = room->ops->stream_create()))
            continue;
        if (i == 0)
            drawing_board_start(&room->board, model, p->stream);
        p->drawer = decoder_create(model, p->stream, &room->board, slots);
        p->judge = ranker_create(model, p->stream, &room->board.style);
    }
}

static void studio_close(studio *room) {
    for (painter *p = room->painters; p < room->painters + room->painter_count; p++) {
        decoder_destroy(p->drawer);
        ranker_destroy(p->judge);
        room->ops->stream_destroy(p->stream);
    }
    free(room->candidates);
    free(room->queued);
}

static drawing *candidates_of(const studio *room, int glyph_index) {
    return room->candidates + (size_t)glyph_index * room->capacity;
}

static const glyph_rows *winner_of(const studio *room, int glyph_index) {
    int index = room->counts[glyph_index] ? room->verdicts[glyph_index].index : -1;
    return index < 0 ? NULL : &candidates_of(room, glyph_index)[index].drawn;
}

/* Draws `each` more candidates for the listed glyphs, and ranks all that they have. */
static void draw_more(studio *room, const int *glyphs, int count, int each) {
    drawing_queue queue = {room->queued, 0, 0};
    for (const int *g = glyphs; g < glyphs + count; g++)
        for (int c = room->counts[*g]; c < min_int(room->counts[*g] + each, room->capacity); c++)
            queue.drawings[queue.count++] =
                (drawing){*g, random_key(random_key(room->order->seed, *g), c)};
    /* A batch costs by whole tiles of rows, so a short queue is not spread thinner than that. */
    int share =
        round_up((queue.count + room->painter_count - 1) / room->painter_count, OPS_ALIGNMENT);
#pragma omp parallel num_threads(room->painter_count)
    {
        const painter *p = &room->painters[omp_get_thread_num()];
        decoder_draw(p->drawer, &queue, share);
#pragma omp barrier
#pragma omp single
        for (const drawing *d = queue.drawings; d < queue.drawings + queue.count; d++)
            candidates_of(room, d->glyph)[room->counts[d->glyph]++] = *d;
#pragma omp for schedule(dynamic)
        for (int i = 0; i < count; i++)
            room->verdicts[glyphs[i]] = ranker_choose(p->judge, candidates_of(room, glyphs[i]),
                                                      room->counts[glyphs[i]], room->plan);
    }
}

static bool report(const studio *room, double done, fontogen_error *error) {
    const fontogen_options *options = room->options;
    return studio_sound(room, error) &&
           (!options->progress || options->progress(done, options->user) ||
            fail(error, FONTOGEN_CANCELLED, "cancelled"));
}

static void add_reference(studio *room, int glyph_index, const glyph_rows *rows) {
    if (room->reference_count < MOST_REFERENCES)
        room->reference_count +=
            decoder_add_reference(room->painters[0].drawer, &room->board, glyph_index, rows);
}

static void show_given(studio *room) {
    const face_order *order = room->order;
    for (const int *g = order->given_glyphs; g < order->given_glyphs + order->given_count; g++) {
        glyph_rows rows;
        finish_plan_learn(room->plan, &order->given->glyphs[*g], *g);
        if (rows_encode(&rows, &order->given->glyphs[*g]))
            add_reference(room, *g, &rows);
    }
}

static bool is_given(const face_order *order, int glyph_index) {
    for (int i = 0; i < order->given_count; i++)
        if (order->given_glyphs[i] == glyph_index)
            return true;
    return false;
}

/* Anchors set the look of every other glyph, so they get all their candidates at once. */
static bool draw_anchors(studio *room, fontogen_error *error) {
    show_given(room);
    for (int a = 0; a < ANCHOR_COUNT && room->reference_count < MOST_REFERENCES; a++) {
        int anchor = glyph_of(ANCHORS[a]);
        if (is_given(room->order, anchor))
            continue;
        draw_more(room, &anchor, 1, 2 * room->options->candidates);
        if (!report(room, 0.25 * (a + 1) / ANCHOR_COUNT, error))
            return false;
        const glyph_rows *rows = winner_of(room, anchor);
        if (rows) {
            glyph drawn;
            rows_decode(&drawn, rows->rows, rows->count);
            finish_plan_learn(room->plan, &drawn, anchor);
            add_reference(room, anchor, rows);
        }
    }
    return true;
}

static bool draw_rest(studio *room, const bool wanted[GLYPH_COUNT], fontogen_error *error) {
    for (int round = 0; round < ROUNDS; round++) {
        int glyphs[GLYPH_COUNT], count = 0;
        for (int g = 0; g < GLYPH_COUNT; g++)
            if (wanted[g] && room->counts[g] == round * room->options->candidates &&
                (round == 0 || room->verdicts[g].doubt > DOUBTFUL))
                glyphs[count++] = g;
        draw_more(room, glyphs, count, room->options->candidates);
        if (!report(room, 0.8 + 0.2 * round / (ROUNDS - 1), error))
            return false;
    }
    return true;
}

bool draw_face(const fontogen_model *model, const face_order *order,
               const fontogen_options *options, face *drawn, finish_plan *plan,
               fontogen_error *error) {
    const style *look = &order->look;
    const bool *wanted = order->wanted;
    studio room = {
        .ops = model->ops,
        .options = options,
        .order = order,
        .plan = plan,
        .board = {*look, {(float)options->temperature, options->top_k, (float)options->top_p}}};
    *plan = finish_plan_for(look->measures, is_handwritten(look));
    studio_open(&room, model);
    bool ok =
        studio_sound(&room, error) && draw_anchors(&room, error) && draw_rest(&room, wanted, error);
    drawn->slant = look->measures[MEASURE_SLANT];
    drawn->space = look->measures[MEASURE_SPACE];
    for (int g = 0; ok && g < GLYPH_COUNT; g++) {
        const glyph_rows *rows = winner_of(&room, g);
        outline_clear(&drawn->glyphs[g].shape);
        if (rows)
            rows_decode(&drawn->glyphs[g], rows->rows, rows->count);
        else if (wanted[g])
            ok = fail(error, FONTOGEN_FAILED,
                      "the model drew nothing for U+%04X; it needs more training",
                      (unsigned)CHARSET[g]);
    }
    studio_close(&room);
    return ok;
}
