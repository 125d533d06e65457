#include "model/prior.h"

#include "model/words.h"

#include <stdio.h>
#include <stdlib.h>

enum { FLOW_STEPS = 16 };

perceptron_shape prior_shape(int words) {
    return (perceptron_shape){PRIOR_SIZE, .width = 192, .hidden = 384,
                              .depth = 3, PRIOR_SIZE,   words};
}

bool house_has_trait(const json_t *vocabulary, const char *trait_name) {
    char word[WORD_SIZE];
    snprintf(word, sizeof word, HOUSE_WORD "%s", trait_name);
    return json_object_get(vocabulary, word) != NULL;
}

word_bag bag_empty(void) {
    word_bag bag;
    memset(&bag, -1, sizeof bag);
    return bag;
}

bool bag_add(word_bag *bag, int32_t row_index) {
    int at = 0;
    while (at < BAG_SIZE && bag->rows[at] >= 0 && bag->rows[at] != row_index)
        at++;
    if (at < BAG_SIZE)
        bag->rows[at] = row_index;
    return at < BAG_SIZE;
}

word_bag bag_of_words(const json_t *vocabulary, const char *words) {
    word_bag bag = bag_empty();
    bool housed = words_contain(words, HOUSE_WORD);
    for (char word[WORD_SIZE]; words_next(&words, word);) {
        const json_t *entry = json_object_get(vocabulary, word);
        if (entry)
            bag_add(&bag, (int32_t)json_integer_value(entry));
    }
    const json_t *alone = json_object_get(vocabulary, HOUSE_ALONE_WORD);
    if (housed && alone && bag.rows[1] < 0)
        bag_add(&bag, (int32_t)json_integer_value(alone));
    return bag;
}

void prior_set_time(float input[PRIOR_SIZE], float time) {
    const float features[PRIOR_SIZE - STYLE_SIZE] = {3,
                                                     8 * time - 4,
                                                     2 * cosf(2 * PI * time),
                                                     2 * sinf(2 * PI * time),
                                                     cosf(4 * PI * time),
                                                     sinf(4 * PI * time)};
    memcpy(input + STYLE_SIZE, features, sizeof features);
}

/* Where a way would end outside the box, it is turned to end on the box's side. The network then
 * suits the rest of the style to that, as it could not if the end alone were moved. */
static void advance(const flow *asked, flow_sample *sample, const float way[STYLE_SIZE], int step) {
    float steps_left = (float)(FLOW_STEPS - step);
    for (int i = 0; i < STYLE_SIZE; i++) {
        float end = sample->vector[i] + way[i] * steps_left / FLOW_STEPS;
        float held = !asked->low            ? end
                     : end < asked->low[i]  ? asked->low[i]
                     : end > asked->high[i] ? asked->high[i]
                                            : end;
        sample->strain += fabsf(held - end) / steps_left;
        sample->vector[i] += (held - sample->vector[i]) / steps_left;
    }
}

/* `rows` is room for one input or output for each sample of each voice. */
static void take_step(const fontogen_model *model, const pass *on, const perceptron_state *state,
                      const flow *asked, flow_sample *samples, float (*rows)[PRIOR_SIZE],
                      int step) {
    int count = asked->voices * asked->samples;
    for (int r = 0; r < count; r++) {
        memcpy(rows[r], samples[r % asked->samples].vector, sizeof samples->vector);
        prior_set_time(rows[r], (float)step / FLOW_STEPS);
    }
    perceptron_load(on, &model->prior, state, (float *)rows, (const int32_t *)asked->bags);
    perceptron_forward(on, &model->prior, state);
    on->ops->download(on->stream, rows, state->output, count * sizeof *rows);
    for (int s = 0; s < asked->samples; s++) {
        float way[STYLE_SIZE] = {0};
        for (int v = 0; v < asked->voices; v++)
            add_scaled(way, rows[v * asked->samples + s], asked->shares[v], STYLE_SIZE);
        advance(asked, &samples[s], way, step);
    }
}

bool prior_sample(const fontogen_model *model, const flow *asked, flow_sample *samples) {
    random_stream random = {asked->key};
    for (int s = 0; s < asked->samples; s++) {
        samples[s].strain = 0;
        for (int i = 0; i < STYLE_SIZE; i++)
            samples[s].vector[i] = asked->noise * random_normal(&random);
    }
    int count = asked->voices * asked->samples;
    pass on = model_pass(model, PRIOR, model->ops->stream_create());
    float(*rows)[PRIOR_SIZE] = malloc(count * sizeof *rows);
    bool ok = on.stream && rows;
    if (ok) {
        perceptron_state state = perceptron_state_create(&on, &model->prior, count);
        for (int step = 0; (ok = on.ops->finish(on.stream)) && step < FLOW_STEPS; step++)
            take_step(model, &on, &state, asked, samples, rows, step);
    }
    on.ops->stream_destroy(on.stream);
    free(rows);
    return ok;
}
