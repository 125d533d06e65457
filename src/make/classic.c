#include "make/classic.h"

#include "base/text.h"
#include "compute/device.h"
#include "draw/classic_face.h"
#include "make/cut.h"
#include "make/naming.h"

static const double AUTHORS_TEMPERATURE = 0.6;
/* The tokens hold no spacing. Assembly fits each glyph's to its shape, from these. */
static const float BEARING = 0.07f * CAP_HEIGHT, WORD_SPACE = 0.4f * CAP_HEIGHT;

fontogen_options fontogen_default_options_for(const fontogen_model *model) {
    fontogen_options options = fontogen_default_options();
    if (model && model->recipe == CLASSIC)
        options.temperature = AUTHORS_TEMPERATURE;
    return options;
}

static bool check_request(const char *prompt, const fontogen_options *options,
                          fontogen_error *error) {
    if (!prompt)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the prompt is NULL");
    if (!text_check("the prompt", prompt, FONTOGEN_MAX_PROMPT, error) ||
        !check_options(options, error))
        return false;
    fontogen_controls controls = controls_of(options);
    const char *unusable = options->like[0] || options->like[1] ? "like"
                           : controls.mono                      ? "mono"
                                                                : NULL;
    for (const control *c = CONTROLS; c < CONTROLS + CONTROL_COUNT; c++)
        unusable = isnan(control_value(&controls, c)) ? unusable : c->name;
    if (unusable)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "a classic model takes only a prompt, and no %s",
                    unusable);
    for (const char *c = options->glyphs; c && *c; c++)
        if ((unsigned char)*c > ' ' && !strchr(CLASSIC_CHARACTERS, *c))
            return fail(error, FONTOGEN_BAD_ARGUMENT, "a classic model draws only %s",
                        CLASSIC_CHARACTERS);
    return options->bert || fail(error, FONTOGEN_BAD_ARGUMENT,
                                 "a classic model needs the BERT folder that its dataset was built "
                                 "with (--bert)");
}

static bool encode_prompt(const fontogen_model *model, const char *prompt, const char *folder,
                          bfloat *states, fontogen_error *error) {
    bert encoder = {0};
    json_t *texts = json_pack("[s]", prompt);
    bool ok = texts ? bert_open(&encoder, folder, cpu_ops(0), error) : fail_memory(error);
    if (ok) {
        bert_identity found = bert_identify(&encoder);
        ok = bert_identity_check(&model->classic.bert, &found, folder, error) &&
             prompts_encode(&encoder, texts, 1, states, error);
    }
    bert_release(&encoder);
    json_decref(texts);
    return ok;
}

static void add_spacing(face *drawn) {
    drawn->space = WORD_SPACE;
    for (glyph *g = drawn->glyphs; g < drawn->glyphs + GLYPH_COUNT; g++)
        if (is_drawn(g)) {
            box bounds = outline_node_bounds(&g->shape);
            outline_shift(&g->shape, (point){BEARING - bounds.low.x, 0});
            g->advance = box_size(bounds).x + 2 * BEARING;
        }
}

/* The shapes are not finished as the default recipe's are: they stay the model's own. */
static bool set_typeface(const fontogen_model *model, const fontogen_options *options,
                         uint64_t seed, face *drawn, typeface *made, fontogen_error *error) {
    float measures[MEASURE_COUNT];
    add_spacing(drawn);
    face_measure(drawn, measures);
    measures[MEASURE_SMALL_STEM] = measures[MEASURE_STEM];
    measures[MEASURE_X_HEIGHT] = measures[MEASURE_ASCENDER] = CAP_HEIGHT;
    measures[MEASURE_DESCENDER] = outline_node_bounds(&face_glyph(drawn, ',')->shape).low.y;
    measures[MEASURE_MONOSPACED] = 0;
    finish_plan plan = finish_plan_for(measures, false);
    assembly_options assembly = {options->glyphs ? options->glyphs : CLASSIC_CHARACTERS,
                                 .capitals = true};
    if (!assemble(drawn, &plan, 1, &assembly, made, error))
        return false;
    char invented[INVENTED_NAME_SIZE];
    invent_name(model, seed, invented);
    made->identity = font_identify(options->name ? options->name : invented,
                                   json_string_value(model->licence), measures);
    typeface_own_strings(made);
    return true;
}

bool classic_typeface(const fontogen_model *model, const char *prompt,
                      const fontogen_options *options, typeface *made, fontogen_error *error) {
    fontogen_options chosen = options ? *options : fontogen_default_options_for(model);
    if (!check_request(prompt, &chosen, error))
        return false;
    bfloat *states = malloc(sizeof *states * PROMPT_ROWS * model->classic.bert.width);
    face *drawn = calloc(1, sizeof *drawn);
    classic_order order = {states,
                           {(float)chosen.temperature, chosen.top_k, (float)chosen.top_p, true},
                           random_key_of_bytes(chosen.seed, prompt, strlen(prompt)),
                           chosen.progress,
                           chosen.user};
    bool ok = states && drawn ? encode_prompt(model, prompt, chosen.bert, states, error) &&
                                    draw_classic_face(model, &order, drawn, error) &&
                                    set_typeface(model, &chosen, order.seed, drawn, made, error)
                              : fail_memory(error);
    free(drawn);
    free(states);
    return ok;
}
