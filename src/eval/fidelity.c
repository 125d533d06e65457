/* How well held-out glyphs are predicted by the outline model, and held by the codec. */
#include "eval/figures.h"

#include "outline/polygon.h"
#include "train/course.h"

#include <stdlib.h>

enum { BATCHES = 24, CODEC_GLYPHS = 600 };

bool evaluate_loss(const fontogen_model *model, const training_set *set,
                   fontogen_evaluation *result, fontogen_error *error) {
    pass on = model_pass(model, OUTLINES, model->ops->stream_create());
    on.packed = NULL; /* as in training, so that the figure is its validation loss */
    void *desk = calloc(1, OUTLINE_COURSE.desk_size);
    if (desk && on.stream) {
        on.gradients =
            pass_floats(&on, 1, 1); /* never written; it asks for a state that can learn */
        OUTLINE_COURSE.prepare(desk, &on, model);
    }
    double sum = 0;
    bool ok = desk && on.stream && on.ops->finish(on.stream);
    for (int b = 0; ok && b < BATCHES; b++) {
        lesson today = {model, set, SPLIT_VALIDATION, random_start(0, b)};
        random_bits(&today.random); /* which training spends on dropout */
        sum += OUTLINE_COURSE.run(desk, &on, &today);
        ok = on.ops->finish(on.stream);
    }
    on.ops->stream_destroy(on.stream);
    free(desk);
    add_figure(result, "loss", sum / BATCHES, NAN, "nats a position");
    return ok || fail_memory(error);
}

/* The furthest that a point of one shape lies from the other's edge. */
static float furthest_from(const polygon *points, const polygon *edges) {
    float furthest = 0;
    for (const point *p = points->points; p < points->points + points->point_count; p++) {
        float nearest = INFINITY;
        for (const contour *ring = edges->contours; ring < edges->contours + edges->contour_count;
             ring++)
            for (int i = ring->first; i < ring->first + ring->count; i++)
                nearest = lesser(nearest, distance_to_edge(*p, edges->points[i],
                                                           edges->points[contour_next(*ring, i)]));
        furthest = greater(furthest, nearest);
    }
    return furthest;
}

/* A dataset's glyphs lie on the codec's grid already, so each is first scaled off it. */
void evaluate_codec(const training_set *set, fontogen_evaluation *result) {
    random_stream random = {0};
    double sum = 0, count = 0;
    for (int i = 0; i < CODEC_GLYPHS; i++) {
        glyph before, after;
        glyph_rows rows;
        int face_index = training_set_pick(set, SPLIT_VALIDATION, &random);
        dataset_glyph(&set->data, face_index, i % GLYPH_COUNT, &before);
        outline_transform(&before.shape, &(transform){random_between(&random, 0.9f, 1), 0,
                                                      random_between(&random, 0.9f, 1)});
        if (!is_drawn(&before) || !rows_encode(&rows, &before))
            continue;
        rows_decode(&after, rows.rows, rows.count);
        polygon original, decoded;
        polygon_from_outline(&original, &before.shape, (accuracy){12, 10 * DEGREE});
        polygon_from_outline(&decoded, &after.shape, FOR_FITTING);
        sum += furthest_from(&original, &decoded);
        count++;
    }
    add_figure(result, "codec_error", 100 * sum / count / CAP_HEIGHT, NAN,
               "a glyph's worst round-trip error, on average, in % of the cap height");
}
