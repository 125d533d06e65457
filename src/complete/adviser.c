#include "complete/adviser.h"

#include "complete/exemplars.h"
#include "outline/polygon.h"

#include <stdlib.h>

enum { SAMPLES = 32, ENDINGS = 3, MOST_CROSSINGS = 3 };
static const float SAME_PLACE = 7;      /* rows that end this close are one suggestion */
static const float CROSSING_ROW = 0.2f; /* what a sample counts for if it crosses the outline */

struct adviser {
    const compute_ops *ops;
    compute_stream *stream;
    drawing_board board;
    decoder *drawer;
};

point free_form_origin(const style *look) {
    const float margin = 12, usual_spacing = 40;
    float spacing = look->measures[MEASURE_SPACING];
    return (point){margin - roundf(clamp(isnan(spacing) ? usual_spacing : spacing, 0, 60) / 4),
                   GRID_BASELINE};
}

adviser *adviser_create(const fontogen_model *model, const face *given, const style *look,
                        sampling how) {
    adviser *guide = calloc(1, sizeof *guide);
    if (!guide)
        return NULL;
    *guide = (adviser){model->ops, model->ops->stream_create(), {*look, how}};
    if (guide->stream) {
        drawing_board_start(&guide->board, model, guide->stream);
        guide->drawer = decoder_create(model, guide->stream, &guide->board, ENDINGS);
    }
    if (!guide->drawer || !guide->ops->finish(guide->stream)) {
        adviser_destroy(guide);
        return NULL;
    }
    int glyphs[GLYPH_COUNT], count = most_telling(given, glyphs);
    for (int i = 0, shown = 0; i < count && shown < MOST_REFERENCES; i++) {
        glyph_rows rows;
        if (rows_encode(&rows, &given->glyphs[glyphs[i]]))
            shown += decoder_add_reference(guide->drawer, &guide->board, glyphs[i], &rows);
    }
    return guide;
}

void adviser_destroy(adviser *guide) {
    if (!guide)
        return;
    decoder_destroy(guide->drawer);
    guide->ops->stream_destroy(guide->stream);
    free(guide);
}

static bool alike(const row *a, const row *b) {
    command which = a->field[FIELD_COMMAND];
    return which == b->field[FIELD_COMMAND] &&
           (which == END || distance(row_point(a), row_point(b)) <= SAME_PLACE);
}

static int likeliest_first(const void *a, const void *b) {
    float first = ((const proposal *)a)->log_likelihood,
          second = ((const proposal *)b)->log_likelihood;
    return (first < second) - (first > second);
}

int adviser_next(adviser *guide, const drawing *begun, advice ranked[MOST_ADVICE]) {
    proposal samples[SAMPLES];
    advice groups[SAMPLES];
    decoder_propose(guide->drawer, begun, (sampling){1, 0, 1}, samples, SAMPLES);
    for (int s = 0; s < SAMPLES; s++)
        if (isnan(samples[s].log_likelihood))
            return 0;
    qsort(samples, SAMPLES, sizeof *samples, likeliest_first);
    int count = 0, kept = 0;
    for (const proposal *sample = samples; sample < samples + SAMPLES; sample++) {
        int g = 0;
        while (g < count && !alike(&groups[g].next, &sample->next))
            g++;
        if (g == count)
            groups[count++] = (advice){sample->next, 0};
        groups[g].share += (sample->crosses ? CROSSING_ROW : 1) / SAMPLES;
    }
    for (; kept < min_int(count, MOST_ADVICE); kept++) {
        advice *best = groups;
        for (advice *other = groups; other < groups + count; other++)
            best = other->share > best->share ? other : best;
        ranked[kept] = *best;
        best->share = -1;
    }
    return kept;
}

bool adviser_finish(adviser *guide, const drawing *begun, glyph_rows *whole) {
    drawing endings[ENDINGS];
    for (int i = 0; i < ENDINGS; i++) {
        endings[i] = *begun;
        endings[i].key = random_key(begun->key, i);
    }
    decoder_draw(guide->drawer, &(drawing_queue){endings, ENDINGS, 0}, ENDINGS);
    float best = -INFINITY;
    for (const drawing *ending = endings; ending < endings + ENDINGS; ending++) {
        if (!ending->drawn.count)
            continue;
        glyph decoded;
        polygon flat;
        rows_decode(&decoded, ending->drawn.rows, ending->drawn.count);
        polygon_from_outline(&flat, &decoded.shape, FOR_MEASURING);
        float merit = ending->log_likelihood / (float)(ending->drawn.count - begun->begun->count) -
                      (float)polygon_crossings(&flat, MOST_CROSSINGS);
        if (merit > best) {
            best = merit;
            *whole = ending->drawn;
        }
    }
    return best > -INFINITY;
}
