#include "train/start.h"

#include "model/critic.h"
#include "model/prior.h"
#include "train/basis.h"
#include "train/optimiser.h"
#include "train/prompts.h"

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

static bool make_fresh(fontogen_model *model, const training_set *set,
                       const fontogen_train_options *options, fontogen_error *error) {
    model->vocabulary = json_object();
    model->families = json_array();
    if (!vocabulary_extend(model->vocabulary, set))
        return fail_memory(error);
    model_shape shape = fresh_shape(options, (int)json_object_size(model->vocabulary));
    model_define(model, &shape);
    for (network n = 0; n < NETWORK_COUNT; n++)
        if (!parameters_randomise(&model->parameters[n], options->seed, error))
            return false;
    return basis_fit(&model->basis, &set->data, set->styles, set->weights[SPLIT_TRAIN], error);
}

/* New words start at zero, at the end of the prior's last tensor. */
static bool learn_new_words(fontogen_model *model, const training_set *set, fontogen_error *error) {
    parameters *prior = &model->parameters[PRIOR];
    size_t old_size = prior->size;
    if (!vocabulary_extend(model->vocabulary, set))
        return fail_memory(error);
    model_shape shape = model_shape_of(model);
    shape.prior.words = (int)json_object_size(model->vocabulary);
    model_define(model, &shape);
    bfloat *grown = realloc(prior->values, prior->size * sizeof *grown);
    if (!grown)
        return fail_memory(error);
    memset(grown + old_size, 0, (prior->size - old_size) * sizeof *grown);
    prior->values = grown;
    return model_shape_check(&shape, error);
}

fontogen_model *starting_model(const training_set *set, const fontogen_train_options *options,
                               fontogen_error *error) {
    const char *from = options->from;
    fontogen_model *model = from ? model_load(strcmp(from, "builtin") == 0 ? NULL : from, error)
                                 : calloc(1, sizeof *model);
    if (!model) {
        if (!from)
            fail_memory(error);
        return NULL;
    }
    bool ok = from ? !options->prior_steps || learn_new_words(model, set, error)
                   : make_fresh(model, set, options, error);
    if (ok && (credit_families(model, &set->data) || fail_memory(error)))
        return model;
    fontogen_model_destroy(model);
    return NULL;
}
