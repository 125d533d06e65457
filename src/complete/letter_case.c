#include "complete/letter_case.h"

#include "assembly/repertoire.h"
#include "font/stature.h"
#include "model/critic.h"
#include "outline/offset.h"

static const char32_t WITNESSES[] = U"naerhbdg"; /* they never look like their capitals */
enum { READINGS = 2 * (COUNT_OF(WITNESSES) - 1) };
_Static_assert(READINGS % OPS_ALIGNMENT == 0, "the readings must be whole tiles");
static const float BENEFIT_OF_DOUBT = 0.25f; /* nats a letter: most faces have a lowercase */

static bool ask_critic(const fontogen_model *model, const float *inputs,
                       float scores[READINGS][CRITIC_CLASSES]) {
    pass on = model_pass(model, CRITIC, model->ops->stream_create());
    if (!on.stream)
        return false;
    perceptron_state state = perceptron_state_create(&on, &model->critic, READINGS);
    float *device_scores = pass_floats(&on, READINGS, CRITIC_CLASSES);
    if (on.ops->finish(on.stream)) {
        perceptron_load(&on, &model->critic, &state, inputs, NULL);
        perceptron_forward(&on, &model->critic, &state);
        on.ops->log_probabilities(on.stream, &(choice){.classes = CRITIC_CLASSES}, device_scores,
                                  state.output, NULL, READINGS);
        on.ops->download(on.stream, scores, device_scores, READINGS * sizeof *scores);
    }
    bool ok = on.ops->finish(on.stream);
    on.ops->stream_destroy(on.stream);
    return ok;
}

/* The letter at the size that suits a character, so that only its shape decides. */
static void show_as(const glyph *source, char32_t character, const float *look,
                    float inputs[CRITIC_INPUTS]) {
    outline shape = source->shape;
    float scale =
        usual_stature(character).top * CAP_HEIGHT / greater(outline_node_bounds(&shape).high.y, 1);
    polygon flat;
    outline_transform(&shape, &(transform){scale, 0, scale});
    polygon_from_outline(&flat, &shape, FOR_MEASURING);
    critic_inputs(&flat, look, inputs);
}

bool find_small_capitals(const fontogen_model *model, const face *given, float *size,
                         fontogen_error *error) {
    float inputs[READINGS][CRITIC_INPUTS] = {0}, scores[READINGS][CRITIC_CLASSES] = {0};
    float look[STYLE_INPUTS], unknown[STYLE_SIZE], favour = 0, heights = 0, count = 0;
    style any;
    for (int i = 0; i < STYLE_SIZE; i++)
        unknown[i] = NAN;
    style_from_vector(&model->basis, unknown, &any);
    style_inputs(&model->basis, &any, look);
    for (int r = 0; r < READINGS; r++)
        if (is_drawn(face_glyph(given, WITNESSES[r / 2])))
            show_as(face_glyph(given, WITNESSES[r / 2]),
                    r % 2 ? capital_of(WITNESSES[r / 2]) : WITNESSES[r / 2], look, inputs[r]);
    if (!ask_critic(model, inputs[0], scores))
        return fail_memory(error);
    for (int r = 0; r < READINGS; r += 2) {
        char32_t small = WITNESSES[r / 2];
        if (!is_drawn(face_glyph(given, small)))
            continue;
        favour += scores[r + 1][glyph_of(capital_of(small))] - scores[r][glyph_of(small)] -
                  BENEFIT_OF_DOUBT;
        heights += outline_node_bounds(&face_glyph(given, small)->shape).high.y / CAP_HEIGHT;
        count++;
    }
    *size = favour > 0 ? clamp(heights / count, 0.4f, 1) : 0;
    return true;
}

static int capital_glyph(int small) {
    return is_lowercase(small) ? glyph_of(capital_of(CHARSET[small])) : -1;
}

void hide_small_capitals(exemplars *shown, float size) {
    for (int g = 0; g < GLYPH_COUNT; g++) {
        int capital = capital_glyph(g);
        glyph *small = &shown->face.glyphs[g];
        if (capital >= 0 && is_drawn(small) && !shown->given[capital] && size > FULL_SIZE) {
            shown->face.glyphs[capital] = *small;
            shown->given[capital] = true;
            shown->unspaced[capital] = shown->unspaced[g];
        }
        if (is_lowercase(g)) {
            outline_clear(&small->shape);
            shown->given[g] = false;
        }
    }
}

void add_small_capitals(face *made, finish_plan *plan, float size, float small_stem) {
    size = size > FULL_SIZE ? 1 : size;
    float growth = clamp(small_stem - size * plan->stem, 0, plan->stem * (1 - size));
    for (int g = 0; g < GLYPH_COUNT; g++) {
        if (capital_glyph(g) < 0 || !is_drawn(&made->glyphs[capital_glyph(g)]))
            continue;
        glyph *small = &made->glyphs[g];
        *small = made->glyphs[capital_glyph(g)];
        outline_transform(&small->shape, &(transform){size, 0, size, {growth / 2, 0}});
        outline_embolden(&small->shape, (point){growth / 2, 0});
        small->advance = small->advance * size + growth;
    }
    plan->x_height = plan->ascender = roundf(size * CAP_HEIGHT);
}
