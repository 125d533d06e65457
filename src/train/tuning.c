#include "train/tuning.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"
#include "train/prompts.h"
#include "train/start.h"

#include <stdlib.h>

enum {
    REHEARSALS = 8192,
    AT_ONCE = 256,
    MOST_WORDS = 3,
    KINDRED = 12,
    PROMPT_SIZE = (MOST_WORDS + 2) * WORD_SIZE
};
/* Shares of the prompts. Guidance steers away from the bare answer, so that must stay as it was. */
static const float BARE = 0.12f, HOUSE_ONLY = 0.08f, MEASURED_ONLY = 0.15f, WITH_A_MEASURE = 0.3f;

typedef char prompt_text[PROMPT_SIZE];

bool is_tuning(const training_set *set, const fontogen_train_options *options) {
    return options->from && set->data.recipe == SEGMENT && !(options->afresh && *options->afresh) &&
           dataset_face_count(&set->data) <= MOST_TUNING_FACES;
}

void stop_validating(training_set *set) {
    for (int i = 0; i < dataset_face_count(&set->data); i++) {
        json_t *family = dataset_family_of(&set->data, i);
        if (family_split(family) == SPLIT_VALIDATION)
            json_string_set(json_object_get(family, "split"), "train");
        set->weights[SPLIT_TRAIN][i] += set->weights[SPLIT_VALIDATION][i];
        set->totals[SPLIT_TRAIN][i + 1] += set->totals[SPLIT_VALIDATION][i + 1];
    }
    set->has_validation = false;
}

bool add_house_words(json_t *vocabulary, const training_set *set) {
    bool ok =
        vocabulary_add(vocabulary, HOUSE_WORD) && vocabulary_add(vocabulary, HOUSE_ALONE_WORD);
    for (int i = 0; i < dataset_face_count(&set->data); i++)
        for (int t = 0; ok && t < TRAIT_COUNT; t++) {
            char word[WORD_SIZE];
            snprintf(word, sizeof word, HOUSE_WORD "%.*s", (int)strcspn(TRAITS[t].phrases, "|"),
                     TRAITS[t].phrases);
            ok = set->weights[SPLIT_TRAIN][i] <= 0 || set->styles[i].traits[t] <= 0 ||
                 vocabulary_add(vocabulary, word);
        }
    return ok;
}

static void append_word(prompt_text prompt, const char *word) {
    size_t length = strlen(prompt);
    snprintf(prompt + length, PROMPT_SIZE - length, "%.*s ", WORD_SIZE - 1, word);
}

/* The vocabulary's early words, which are those of type and the common ones, come up most. */
static void invent_prompt(const char **words, int count, random_stream *random,
                          prompt_text prompt) {
    float form = random_uniform(random);
    snprintf(prompt, PROMPT_SIZE, "%s", form < BARE ? " " : " " HOUSE_WORD " ");
    if (form < BARE + HOUSE_ONLY)
        return;
    bool measured_only = form < BARE + HOUSE_ONLY + MEASURED_ONLY;
    if (measured_only || random_uniform(random) < WITH_A_MEASURE) {
        char word[WORD_SIZE];
        const char *said = MEASURED_WORDS[random_below(random, MEASURED_WORD_COUNT)].words;
        words_next(&said, word);
        append_word(prompt, word);
    }
    for (int n = measured_only ? 0 : 1 + random_below(random, 2) * random_below(random, MOST_WORDS);
         n > 0; n--)
        append_word(
            prompt,
            words[min_int((int)((float)count * powf(random_uniform(random), 3)), count - 1)]);
}

static bool ask_prior(const fontogen_model *former, rehearsal *asked, prompt_text *prompts,
                      random_stream *random) {
    const char **words = malloc(json_object_size(former->vocabulary) * sizeof *words);
    int count = 0;
    for (void *at = json_object_iter(former->vocabulary); words && at;
         at = json_object_iter_next(former->vocabulary, at))
        words[count++] = json_object_iter_key(at);
    bool ok = count > 0;
    for (int first = 0; ok && first < REHEARSALS; first += AT_ONCE) {
        word_bag bags[AT_ONCE];
        flow_sample samples[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++) {
            invent_prompt(words, count, random, prompts[first + i]);
            bags[i] = bag_of_words(former->vocabulary, prompts[first + i]);
        }
        ok = prior_sample(former, &(flow){AT_ONCE, 1, bags, &(float){1}, 1, random_bits(random)},
                          samples);
        for (int i = 0; ok && i < AT_ONCE; i++)
            style_from_vector(&former->basis, samples[i].vector, &asked[first + i].look);
    }
    free(words);
    return ok;
}

/* A style is of the first of these that it has, or of the kind COUNT_OF(KINDS). */
static const char *const KINDS[] = {"blackletter", "techno", "serif", "sans",  "connected",
                                    "handwriting", "marker", "brush", "script"};

static int kind_of(const style *look) {
    int kind = 0;
    while (kind < COUNT_OF(KINDS) && !has_trait(look, KINDS[kind]))
        kind++;
    return kind;
}

static float difference(const style_basis *basis, const float vector[STYLE_SIZE],
                        const style *look) {
    float other[STYLE_SIZE], sum = 0;
    style_to_vector(basis, look, other);
    for (int i = 0; i < MEASURE_COUNT + LATENT_SIZE; i++)
        sum += isnan(vector[i] - other[i]) ? 0 : (vector[i] - other[i]) * (vector[i] - other[i]);
    return sum;
}

static void infer_traits(const style_basis *basis, const rehearsal *answers, style *look) {
    float vector[STYLE_SIZE], votes[TRAIT_COUNT] = {0}, differences[REHEARSALS];
    style_to_vector(basis, look, vector);
    for (int r = 0; r < REHEARSALS; r++)
        differences[r] = difference(basis, vector, &answers[r].look);
    for (int k = 0; k < KINDRED; k++) {
        int nearest = 0;
        for (int r = 0; r < REHEARSALS; r++)
            nearest = differences[r] < differences[nearest] ? r : nearest;
        add_scaled(votes, answers[nearest].look.traits, 1.f / KINDRED, TRAIT_COUNT);
        differences[nearest] = INFINITY;
    }
    for (int t = 0; t < TRAIT_COUNT; t++)
        look->traits[t] = votes[t] > 0.5f ? 1 : look->traits[t];
}

/* Whether a new face answers the prompt too, once it is given the measurements that were named. */
static bool can_stand_in(style *look, const char *prompt, const style *answer) {
    bool suits = true;
    measure_range range;
    for (char word[WORD_SIZE]; suits && words_next(&prompt, word);)
        if (measured_range(word, &range))
            range_impose(range_inside(range), look->measures);
        else if (strcmp(word, HOUSE_WORD) != 0)
            suits = kind_of(look) == kind_of(answer) &&
                    (trait_of_word(word) < 0 || look->traits[trait_of_word(word)] > 0);
    return suits;
}

static void adopt(const training_set *set, const char *prompt, rehearsal *answer,
                  random_stream *random) {
    const int tries = 4;
    for (int i = 0; i < tries && !answer->adopted && words_contain(prompt, HOUSE_WORD); i++) {
        style look = set->styles[training_set_pick(set, SPLIT_TRAIN, random)];
        if ((answer->adopted = can_stand_in(&look, prompt, &answer->look)))
            answer->look = look;
    }
}

bool repertory_recall(repertory *recalled, training_set *set, const json_t *vocabulary,
                      const fontogen_train_options *options, const compute_ops *ops,
                      fontogen_error *error) {
    random_stream random = random_start(options->seed, NETWORK_COUNT);
    fontogen_model *former = stored_model(options->from, error);
    prompt_text *prompts = malloc(REHEARSALS * sizeof *prompts);
    *recalled = (repertory){REHEARSALS, calloc(REHEARSALS, sizeof(rehearsal))};
    bool ok = former && model_place(former, ops, error) &&
              ((prompts && recalled->all && ask_prior(former, recalled->all, prompts, &random)) ||
               fail_memory(error));
    for (int i = 0; ok && i < dataset_face_count(&set->data); i++)
        if (kind_of(&set->styles[i]) == COUNT_OF(KINDS))
            infer_traits(&former->basis, recalled->all, &set->styles[i]);
    for (int r = 0; ok && r < REHEARSALS; r++) {
        recalled->all[r].bag = bag_of_words(vocabulary, prompts[r]);
        adopt(set, prompts[r], &recalled->all[r], &random);
    }
    fontogen_model_destroy(former);
    free(prompts);
    return ok;
}
