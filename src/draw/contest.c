#include "draw/contest.h"

#include "base/threads.h"
#include "draw/rank.h"
#include "font/kinship.h"

#include <stdlib.h>

/* A glyph gets a round while its best candidate is in more doubt than the round's threshold. */
static const struct {
    int share; /* of the candidates that the options ask for */
    float letter_doubt, sign_doubt;
} ROUNDS[] = {{1, -INFINITY, -INFINITY}, {1, 0.6f, 1}, {2, 1.1f, 2.5f}};
enum { ALL_SHARES = 4, ANCHOR_SHARES = 2 };
/* With MOST_PAINTERS, this bounds the memory that a font takes, however many cores there are. The
 * slots are for bf16, and a back end in f32 gets half. */
enum { ALL_SLOTS = 160 };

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
    drawing *candidates;   /* [GLYPH_COUNT][capacity] */
    appraisal *appraisals; /* likewise */
    drawing *queued;
    int capacity, counts[GLYPH_COUNT];
    verdict verdicts[GLYPH_COUNT];
} contest;

static bool contest_sound(const contest *room, fontogen_error *error) {
    for (const painter *p = room->painters; p < room->painters + room->painter_count; p++)
        if (!p->drawer || !p->judge || !room->ops->finish(p->stream))
            return fail_memory(error);
    return (room->candidates && room->appraisals && room->queued) || fail_memory(error);
}

static void contest_open(contest *room, const fontogen_model *model) {
    int tiles = ALL_SLOTS * (int)sizeof(bfloat) / (int)room->ops->number_size / OPS_ALIGNMENT;
    room->painter_count = threads_for(room->options->threads, min_int(tiles, MOST_PAINTERS));
    int slots = min_int(tiles / room->painter_count * OPS_ALIGNMENT, MOST_SLOTS);
    room->capacity = min_int(ALL_SHARES * room->options->candidates, MAX_CANDIDATES);
    room->candidates = malloc(sizeof(drawing) * GLYPH_COUNT * room->capacity);
    room->appraisals = malloc(sizeof(appraisal) * GLYPH_COUNT * room->capacity);
    room->queued = malloc(sizeof(drawing) * GLYPH_COUNT * room->capacity);
#pragma omp parallel for num_threads(room->painter_count)
    for (int i = 0; i < room->painter_count; i++) {
        painter *p = &room->painters[i];
        if (!(p->stream = room->ops->stream_create()))
            continue;
        if (i == 0)
            drawing_board_start(&room->board, model, p->stream);
        p->drawer = decoder_create(model, p->stream, &room->board, slots);
        p->judge = ranker_create(model, p->stream, &room->board.style, room->order->expected);
    }
}

static void contest_close(contest *room) {
    for (painter *p = room->painters; p < room->painters + room->painter_count; p++) {
        decoder_destroy(p->drawer);
        ranker_destroy(p->judge);
        room->ops->stream_destroy(p->stream);
    }
    free(room->candidates);
    free(room->appraisals);
    free(room->queued);
}

static drawing *candidates_of(const contest *room, int glyph_index) {
    return room->candidates + (size_t)glyph_index * room->capacity;
}

static const glyph_rows *winner_of(const contest *room, int glyph_index) {
    int index = room->counts[glyph_index] ? room->verdicts[glyph_index].index : -1;
    return index < 0 ? NULL : &candidates_of(room, glyph_index)[index].drawn;
}

static void take_candidates(contest *room, const painter *by, const drawing *drawn, int count) {
    int g = drawn->glyph, before = room->counts[g];
    appraisal *appraisals = room->appraisals + (size_t)g * room->capacity;
    memcpy(candidates_of(room, g) + before, drawn, count * sizeof *drawn);
    ranker_appraise(by->judge, drawn, count, room->plan, appraisals + before);
    room->counts[g] += count;
    room->verdicts[g] = choose_candidate(appraisals, room->counts[g]);
}

/* Draws more candidates for the listed glyphs, which have equally many, and ranks them again. */
static void draw_more(contest *room, const int *glyphs, int count, int shares) {
    int had = count ? room->counts[*glyphs] : 0;
    int each = min_int(shares * room->options->candidates, room->capacity - had);
    drawing_queue queue = {room->queued, 0, 0};
    for (const int *g = glyphs; g < glyphs + count; g++)
        for (int c = had; c < had + each; c++)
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
#pragma omp for schedule(dynamic)
        for (int first = 0; first < queue.count; first += max_int(each, 1))
            take_candidates(room, p, queue.drawings + first, each);
    }
}

static bool report(const contest *room, double done, fontogen_error *error) {
    const fontogen_options *options = room->options;
    return contest_sound(room, error) &&
           (!options->progress || options->progress(done, options->user) ||
            fail(error, FONTOGEN_CANCELLED, "cancelled"));
}

static void add_reference(contest *room, int glyph_index, const glyph_rows *rows) {
    if (room->reference_count < MOST_REFERENCES)
        room->reference_count +=
            decoder_add_reference(room->painters[0].drawer, &room->board, glyph_index, rows);
}

static void show_given(contest *room) {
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

/* Anchors set the look of every other glyph, so they get more candidates. */
static bool draw_anchors(contest *room, fontogen_error *error) {
    show_given(room);
    for (int a = 0; a < ANCHOR_COUNT && room->reference_count < MOST_REFERENCES; a++) {
        int anchor = glyph_of(ANCHORS[a]);
        if (is_given(room->order, anchor))
            continue;
        draw_more(room, &anchor, 1, ANCHOR_SHARES);
        if (room->verdicts[anchor].doubt > ROUNDS[1].letter_doubt)
            draw_more(room, &anchor, 1, ALL_SHARES - ANCHOR_SHARES);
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

static bool draw_rest(contest *room, fontogen_error *error) {
    int glyphs[GLYPH_COUNT], count = 0;
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (room->order->wanted[g] && !room->counts[g])
            glyphs[count++] = g;
    for (int round = 0; round < COUNT_OF(ROUNDS); round++) {
        int doubtful = 0;
        for (const int *g = glyphs; g < glyphs + count; g++)
            if (room->verdicts[*g].doubt > (*g < ALPHANUMERIC_COUNT || glyph_among(*g, U"&@")
                                                ? ROUNDS[round].letter_doubt
                                                : ROUNDS[round].sign_doubt))
                glyphs[doubtful++] = *g;
        draw_more(room, glyphs, count = doubtful, ROUNDS[round].share);
        if (!report(room, 0.8 + 0.2 * round / (COUNT_OF(ROUNDS) - 1), error))
            return false;
    }
    return true;
}

bool hold_contest(const fontogen_model *model, const face_order *order, const style *look,
                  const fontogen_options *options, finish_plan *plan, face *winners,
                  fontogen_error *error) {
    contest room = {
        .ops = model->ops,
        .options = options,
        .order = order,
        .plan = plan,
        .board = {*look, {(float)options->temperature, options->top_k, (float)options->top_p}}};
    contest_open(&room, model);
    bool ok = contest_sound(&room, error) && draw_anchors(&room, error) && draw_rest(&room, error);
    for (int g = 0; ok && g < GLYPH_COUNT; g++) {
        const glyph_rows *rows = winner_of(&room, g);
        outline_clear(&winners->glyphs[g].shape);
        if (rows)
            rows_decode(&winners->glyphs[g], rows->rows, rows->count);
        else if (order->wanted[g])
            ok = fail(error, FONTOGEN_FAILED,
                      "the model drew nothing for U+%04X; it needs more training",
                      (unsigned)CHARSET[g]);
    }
    contest_close(&room);
    return ok;
}
