#include "train/start.h"

#include "model/critic.h"
#include "model/prior.h"
#include "train/basis.h"
#include "train/cluster.h"
#include "train/distil.h"
#include "train/fit_norms.h"
#include "train/optimiser.h"
#include "train/prompts.h"
#include "train/tuning.h"

#include <stdlib.h>

/* From the fewest conditions on the output to the most. */
static const char *const LICENCES[] = {"CC0-1.0", "OFL-1.1", "unknown"};

static int licence_rank(const char *text) {
    return strstr(text, "CC0") ? 0 : strstr(text, "OFL") || strstr(text, "Open Font Licen") ? 1 : 2;
}

/* Adds the families' names, and narrows the output's licence to suit them all. */
static bool credit_families(fontogen_model *model, const dataset *data) {
    json_t *known = json_object();
    bool ok = true;
    for (size_t i = 0; i < json_array_size(model->families); i++)
        json_object_set(known, json_string_value(json_array_get(model->families, i)), json_true());
    int rank = model->licence ? licence_rank(json_string_value(model->licence)) : 0;
    for (int i = 0; ok && i < dataset_face_count(data); i++) {
        const json_t *family = dataset_family_of(data, i);
        const char *name = family_text(family, "name");
        if (family_split(family) == SPLIT_TRAIN)
            rank = max_int(rank, licence_rank(family_text(family, "licence")));
        if (!json_object_get(known, name))
            ok = json_object_set(known, name, json_true()) == 0 &&
                 json_array_append_new(model->families, json_string(name)) == 0;
    }
    json_decref(known);
    json_decref(model->licence);
    return (model->licence = json_string(LICENCES[rank])) && ok;
}

model_shape fresh_shape(const fontogen_train_options *options, int words) {
    transformer_shape outlines = {options->width,
                                  options->depth,
                                  .head_size = 32,
                                  .hidden = 3 * options->width,
                                  SQUARED_RELU,
                                  POSITIONS_ROTARY,
                                  0};
    return (model_shape){outlines, prior_shape(words), critic_shape()};
}

transformer_shape classic_shape(const fontogen_train_options *options) {
    return (transformer_shape){options->width,
                               options->depth,
                               .head_size = options->width % 64 ? 32 : 64,
                               .hidden = 4 * options->width,
                               GELU,
                               POSITIONS_SINE,
                               (float)options->dropout};
}

bool fresh_networks(const fontogen_train_options *options, bool fresh[NETWORK_COUNT],
                    fontogen_error *error) {
    const int steps[NETWORK_COUNT] = {[PRIOR] = options->prior_steps,
                                      [CRITIC] = options->critic_steps,
                                      [OUTLINES] = options->steps};
    for (network n = 0; n < NETWORK_COUNT; n++)
        fresh[n] = !options->from;
    for (const char *rest = options->afresh; rest && *rest; rest += strspn(rest, ", ")) {
        size_t size = strcspn(rest, ", ");
        network n = 0;
        while (n < NETWORK_COUNT &&
               (strlen(NETWORK_NAMES[n]) != size || strncmp(NETWORK_NAMES[n], rest, size) != 0))
            n++;
        if (n == NETWORK_COUNT)
            return fail(error, FONTOGEN_BAD_ARGUMENT,
                        "afresh takes prior, critic and outlines, not \"%.*s\"", (int)size, rest);
        if (!steps[n])
            return fail(error, FONTOGEN_BAD_ARGUMENT, "the %s cannot start afresh with no steps",
                        NETWORK_NAMES[n]);
        fresh[n] = true;
        rest += size;
    }
    return true;
}

/* Gives a network the values of an older one with the same tensors, which may have been smaller.
 * New rows and columns start at zero, so it computes what it did. */
static bool inherit(parameters *heir, const parameters *old, fontogen_error *error) {
    if (!(heir->values = calloc(heir->size, sizeof(bfloat))))
        return fail_memory(error);
    for (int t = 0; t < old->count; t++) {
        const tensor *from = &old->tensors[t], *to = &heir->tensors[t];
        for (size_t r = 0; r < (size_t)from->rows; r++)
            memcpy(heir->values + to->offset + r * to->columns,
                   old->values + from->offset + r * from->columns, from->columns * sizeof(bfloat));
    }
    return true;
}

/* Moves the old model's words, if there is one, to the new. */
static bool take_words(fontogen_model *model, fontogen_model *old, const training_set *set,
                       const fontogen_train_options *options) {
    model->vocabulary = old ? json_incref(old->vocabulary) : json_object();
    if (old) {
        model->lexicon = old->lexicon;
        old->lexicon = (lexicon){0};
    }
    if (old && !options->prior_steps)
        return true;
    return model->vocabulary && vocabulary_extend(model->vocabulary, set) &&
           (!is_tuning(set, options) || add_house_words(model->vocabulary, set)) &&
           (model->lexicon.count || !set->data.words.count ||
            distil_lexicon(&set->data, model->vocabulary, &model->lexicon));
}

/* `old` may be NULL. */
static bool take_credits(fontogen_model *model, const fontogen_model *old, const dataset *data,
                         fontogen_error *error) {
    model->families = old ? json_copy(old->families) : json_array();
    model->licence = old ? json_incref(old->licence) : NULL;
    return credit_families(model, data) || fail_memory(error);
}

static bool build_classic(fontogen_model *model, const fontogen_model *old, const dataset *data,
                          const fontogen_train_options *options, fontogen_error *error) {
    parameters *all = &model->parameters[OUTLINES];
    transformer_shape shape = old ? old->classic.shape : classic_shape(options);
    model->recipe = CLASSIC;
    model->classic.bert = data->classic.bert;
    classic_net_define(&model->classic, all, &shape);
    return (old ? bert_identity_check(&old->classic.bert, &data->classic.bert, "the dataset",
                                      error) &&
                      inherit(all, &old->parameters[OUTLINES], error)
                : parameters_randomise(all, options->seed, error)) &&
           take_credits(model, old, data, error);
}

/* `old` is NULL if every network is fresh. */
static bool build(fontogen_model *model, fontogen_model *old, const bool fresh[NETWORK_COUNT],
                  const training_set *set, const fontogen_train_options *options,
                  fontogen_error *error) {
    if (!take_words(model, fresh[PRIOR] ? NULL : old, set, options))
        return fail_memory(error);
    model_shape shape = fresh_shape(options, (int)json_object_size(model->vocabulary));
    if (old) {
        model_shape kept = model_shape_of(old);
        kept.prior.words = shape.prior.words;
        shape = (model_shape){fresh[OUTLINES] ? shape.outlines : kept.outlines,
                              fresh[PRIOR] ? shape.prior : kept.prior,
                              fresh[CRITIC] ? shape.critic : kept.critic};
    }
    if (!model_shape_check(&shape, error))
        return false;
    model_define(model, &shape);
    for (network n = 0; n < NETWORK_COUNT; n++)
        if (!(!old || fresh[n] ? parameters_randomise(&model->parameters[n], options->seed, error)
                               : inherit(&model->parameters[n], &old->parameters[n], error)))
            return false;
    if (!take_credits(model, old, &set->data, error))
        return false;
    if (old) {
        model->basis = old->basis;
        model->letterforms = old->letterforms;
        model->norms = old->norms;
    }
    bool lacking = fresh[CRITIC] ||
                   (options->critic_steps && !model->letterforms.known && !is_tuning(set, options));
    if (lacking && !cluster_letterforms(&model->letterforms, set, error))
        return false;
    if (!model->norms.known && !is_tuning(set, options) && !fit_norms(&model->norms, set, error))
        return false;
    return old ||
           basis_fit(&model->basis, &set->data, set->styles, set->weights[SPLIT_TRAIN], error);
}

fontogen_model *stored_model(const char *from, fontogen_error *error) {
    return model_load(strcmp(from, "builtin") == 0 ? NULL : from, error);
}

fontogen_model *starting_model(const training_set *set, const fontogen_train_options *options,
                               fontogen_error *error) {
    bool fresh[NETWORK_COUNT];
    fontogen_model *old = NULL;
    if (!fresh_networks(options, fresh, error) ||
        (options->from && !(old = stored_model(options->from, error))))
        return NULL;
    fontogen_model *model = calloc(1, sizeof *model);
    bool ok = (model || fail_memory(error)) &&
              (!old || recipe_check(options->from, old->recipe, set->data.recipe, error)) &&
              (set->data.recipe == CLASSIC ? build_classic(model, old, &set->data, options, error)
                                           : build(model, old, fresh, set, options, error));
    fontogen_model_destroy(old);
    if (ok)
        return model;
    fontogen_model_destroy(model);
    return NULL;
}
