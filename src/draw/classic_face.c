#include "draw/classic_face.h"

#include "effects/repair.h"
#include "outline/overlap.h"

enum { MOST_ATTEMPTS = 16 }; /* at a glyph that has no ink, or too much for an outline */
enum {
    SHORTEST_RETRY = 40
}; /* tokens: a weak model's long paths are tangles, so retries halve them */
/* The likeliest tokens would only fail again, so each retry is warmer. */
static const float RETRY_TEMPERATURE = 0.6f, WARMING = 0.05f;

typedef struct {
    const classic_net *net;
    pass on;
    classic_state state;
    int place; /* of the present glyph's first token */
    float logits[CLASSIC_LOGITS];
} writer;

/* Of the tokens that end a glyph, only the one that comes next in order is left. */
static void mask(float *logits, const glyph_tokens *so_far, int limit) {
    int following = so_far->tokens[0] + 1 < CLASSIC_GLYPHS ? so_far->tokens[0] + 1 : TOKEN_EOS;
    for (int t = 0; t < FIRST_POINT; t++)
        if (!token_allowed(so_far, limit, t) ||
            ((t < CLASSIC_GLYPHS || t == TOKEN_EOS) && t != following))
            logits[t] = -INFINITY;
}

/* False if the model's numbers are not finite. */
static bool write_glyph(writer *desk, int index, int longest, const sampling *how,
                        random_stream random, glyph_tokens *written) {
    int later = (CLASSIC_GLYPHS - 1 - index) * FEWEST_GLYPH_TOKENS + 1;
    int limit = min_int(longest, MOST_FONT_TOKENS - desk->place - later), next = index;
    written->count = 0;
    do {
        written->tokens[written->count++] = (font_token)next;
        classic_net_take(&desk->on, desk->net, &desk->state, desk->place + written->count - 1,
                         (font_token)next, desk->logits);
        mask(desk->logits, written, limit);
        bool points = token_allowed(written, limit, FIRST_POINT);
        next = sample_value(desk->logits, points ? VOCABULARY_SIZE : FIRST_POINT, how, &random);
    } while (next >= CLASSIC_GLYPHS && next != TOKEN_EOS && token_allowed(written, limit, next));
    return next >= 0 && token_allowed(written, limit, next);
}

static bool draw_glyph(writer *desk, const classic_order *order, int index, glyph *drawn) {
    sampling how = order->sampling;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        glyph_tokens written;
        polygon shape;
        int longest = max_int(MOST_GLYPH_TOKENS >> attempt, SHORTEST_RETRY);
        if (!write_glyph(desk, index, longest, &how,
                         random_start(random_key(order->seed, index), attempt), &written))
            return false;
        tokens_decode(&written, &shape);
        if (!shape.overflowed && polygon_remove_overlaps(&shape) && glyph_refit(drawn, &shape)) {
            desk->place += written.count;
            return true;
        }
        how = (sampling){greater(how.temperature, RETRY_TEMPERATURE + WARMING * (float)attempt), 0,
                         1, true};
    }
    return false;
}

static bool draw_glyphs(writer *desk, const classic_order *order, face *made,
                        fontogen_error *error) {
    classic_state_create(&desk->state, &desk->on, desk->net);
    if (!desk->on.ops->finish(desk->on.stream))
        return fail_memory(error);
    classic_net_take_prompt(&desk->on, desk->net, &desk->state, order->prompt);
    for (int g = 0; g < CLASSIC_GLYPHS; g++) {
        bool drawn = draw_glyph(desk, order, g, &made->glyphs[glyph_of(CLASSIC_CHARACTERS[g])]);
        if (!desk->on.ops->finish(desk->on.stream))
            return fail_memory(error);
        if (!drawn)
            return fail(error, FONTOGEN_FAILED,
                        "the model drew no usable \"%c\"; it needs more training",
                        CLASSIC_CHARACTERS[g]);
        if (order->progress && !order->progress((g + 1.) / CLASSIC_GLYPHS, order->user))
            return fail(error, FONTOGEN_CANCELLED, "cancelled");
    }
    return true;
}

bool draw_classic_face(const fontogen_model *model, const classic_order *order, face *made,
                       fontogen_error *error) {
    writer *desk = calloc(1, sizeof *desk);
    compute_stream *stream = model->ops->stream_create();
    if (desk) {
        desk->net = &model->classic;
        desk->on = model_pass(model, OUTLINES, stream);
    }
    bool ok = desk && stream ? draw_glyphs(desk, order, made, error) : fail_memory(error);
    model->ops->stream_destroy(stream);
    free(desk);
    return ok;
}
