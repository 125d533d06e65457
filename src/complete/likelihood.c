#include "complete/likelihood.h"

#include <stdlib.h>

struct scorer {
    const fontogen_model *model;
    pass on;
    outline_state state;
    float *device_scores;
    outline_batch batch; /* only its first sequence is used */
    float scores[SEQUENCE_ROWS * MAX_CLASSES];
};

scorer *scorer_create(const fontogen_model *model) {
    scorer *judge = calloc(1, sizeof *judge);
    if (!judge)
        return NULL;
    judge->model = model;
    judge->on = model_pass(model, OUTLINES, model->ops->stream_create());
    if (judge->on.stream) {
        outline_state_create(&judge->state, &judge->on, &model->outlines, SEQUENCE_ROWS,
                             OPS_ALIGNMENT);
        judge->device_scores = pass_floats(&judge->on, SEQUENCE_ROWS, MAX_CLASSES);
    }
    if (judge->on.stream && model->ops->finish(judge->on.stream))
        return judge;
    scorer_destroy(judge);
    return NULL;
}

void scorer_destroy(scorer *judge) {
    if (judge)
        judge->model->ops->stream_destroy(judge->on.stream);
    free(judge);
}

/* Returns the number of rows. */
static int list_rows(scorer *judge, const style *look, const face *source, const int *glyphs,
                     int count, int most_rows) {
    int rows = 0;
    for (const int *g = glyphs; g < glyphs + count; g++) {
        glyph_rows encoded;
        glyph centred = source->glyphs[*g];
        centred.advance = outline_node_bounds(&centred.shape).high.x;
        if (!rows_encode(&encoded, &centred) || (rows && rows + encoded.count > most_rows))
            continue;
        encoded.count--; /* the last row holds the bearings */
        rows = outline_batch_add(&judge->batch, rows, &encoded, &(commission){*g, false, look});
    }
    return rows;
}

static float field_score(scorer *judge, field part, int rows) {
    const pass *on = &judge->on;
    const choice *shape = &judge->model->outlines.heads[part].shape;
    if (shape->bins)
        on->ops->upload(on->stream, judge->state.views, judge->batch.views[part - FIELD_X],
                        rows * sizeof(choice_view));
    outline_net_field(on, &judge->model->outlines, &judge->state, part);
    on->ops->log_probabilities(on->stream, shape, judge->device_scores, judge->state.logits,
                               judge->state.views, rows);
    on->ops->download(on->stream, judge->scores, judge->device_scores,
                      sizeof(float) * rows * shape->classes);
    float sum = 0;
    for (int r = 0; r < rows; r++) {
        int target = judge->batch.positions[r].targets[part];
        sum += target < 0 ? 0 : judge->scores[(size_t)r * shape->classes + target];
    }
    return sum;
}

float score_glyphs(scorer *judge, const style *look, const face *source, const int *glyphs,
                   int count, int most_rows) {
    const pass *on = &judge->on;
    const outline_net *net = &judge->model->outlines;
    outline_state *state = &judge->state;
    int rows = list_rows(judge, look, source, glyphs, count, min_int(most_rows, SEQUENCE_ROWS));
    if (!rows)
        return 0;
    int padded = round_up(rows, OPS_ALIGNMENT);
    memset(judge->batch.positions + rows, 0, (padded - rows) * sizeof(position));
    state->path.rows = state->context.pattern.rows = state->context.pattern.sequence_rows = padded;
    float inputs[OPS_ALIGNMENT][STYLE_INPUTS] = {0};
    style_inputs(&judge->model->basis, look, inputs[0]);
    perceptron_load(on, &net->style, &state->style, inputs[0], NULL);
    on->ops->upload(on->stream, state->positions, judge->batch.positions,
                    padded * sizeof(position));
    outline_net_encode_styles(on, net, state);
    outline_net_trunk(on, net, state, NULL);
    float sum = 0;
    for (field f = 0; f < FIELD_TENSION_OUT; f++)
        sum += field_score(judge, f, rows);
    return on->ops->finish(on->stream) ? sum : NAN;
}
