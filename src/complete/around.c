#include "complete/around.h"
#include "model/prior.h"
bool imagine_around(const fontogen_model *model, const char *words, const style *known,
                    uint64_t key_bits, style samples[16], buffer *ignored, fontogen_error *error) {
    (void)error;
    int32_t bags[16][BAG_SIZE];
    for (int s = 0; s < 16; s++)
        prior_bag(model->vocabulary, words, bags[s], ignored);
    float noise[16][STYLE_SIZE], in[16][PRIOR_SIZE], ways[16][PRIOR_SIZE], v[STYLE_SIZE];
    style_to_vector(&model->basis, known, v);
    random_stream random = {key_bits};
    for (int s = 0; s < 16; s++)
        for (int i = 0; i < STYLE_SIZE; i++)
            in[s][i] = noise[s][i] = 0.85f * random_normal(&random);
    pass on = model_pass(model, PRIOR, model->ops->stream_create());
    perceptron_state state = perceptron_state_create(&on, &model->prior, 16);
    for (int step = 0; step < 20; step++) {
        float t = step / 20.f, n = t + 0.05f;
        for (int s = 0; s < 16; s++)
            prior_set_time(in[s], t);
        perceptron_load(&on, &model->prior, &state, in[0], bags[0]);
        perceptron_forward(&on, &model->prior, &state);
        on.ops->download(on.stream, ways, state.output, sizeof ways);
        for (int s = 0; s < 16; s++)
            for (int i = 0; i < STYLE_SIZE; i++)
                in[s][i] =
                    isnan(v[i]) ? in[s][i] + ways[s][i] / 20 : (1 - n) * noise[s][i] + n * v[i];
    }
    on.ops->stream_destroy(on.stream);
    for (int s = 0; s < 16; s++)
        style_from_vector(&model->basis, in[s], &samples[s]);
    return true;
}
