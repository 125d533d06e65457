#include "train/prompts.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

enum { MOST_WORDS = 2000, COMMON_COUNT = 16 }; /* a default model then stays under 16 MB */
static const float UNPROMPTED = 0.1f, DROP_WORD = 0.08f, UNSAID = 0.6f;

static const char *const WORD_LISTS[] = {"kinds", "details", "moods", "descriptions"};

static void say(const char *text, random_stream *random, buffer *words) {
    buffer phrase = {0};
    words_normalise(text ? text : "", &phrase);
    char word[WORD_SIZE];
    for (const char *rest = buffer_text(&phrase); words_next(&rest, word);)
        if (random_uniform(random) >= DROP_WORD && !is_measured_word(word))
            buffer_print(words, "%s ", word);
    words->failed |= phrase.failed;
    buffer_release(&phrase);
}

static void say_one_of(const json_t *family, const char *list, random_stream *random,
                       buffer *words) {
    const json_t *phrases = json_object_get(family, list);
    size_t chosen = random_below(random, (int)json_array_size(phrases));
    if (strcmp(list, "kinds") == 0 && random_below(random, 2)) /* the first is the surest */
        chosen = 0;
    say(json_string_value(json_array_get(phrases, chosen)), random, words);
}

static void say_measured(const style *described, random_stream *random, buffer *words) {
    for (int m = 0; m < MEASURED_WORD_COUNT; m++) {
        float value = described->measures[MEASURED_WORDS[m].which];
        if (!(value >= MEASURED_WORDS[m].low && value < MEASURED_WORDS[m].high) ||
            random_uniform(random) >= MEASURED_WORDS[m].chance)
            continue;
        char word[WORD_SIZE], chosen[WORD_SIZE] = "";
        const char *rest = MEASURED_WORDS[m].words;
        for (int seen = 1; words_next(&rest, word); seen++)
            if (random_below(random, seen) == 0)
                memcpy(chosen, word, sizeof word);
        buffer_print(words, "%s ", chosen);
    }
}

void prompt_invent(const json_t *family, const style *described, bool lone, random_stream *random,
                   buffer *words) {
    /* Each letter stands for a phrase: category, kind, detail, mood or sentence. */
    static const char *const FORMS[] = {"c",  "k",  "k",   "km", "kmm", "kd", "kdm", "cm",
                                        "cd", "mm", "mmm", "s",  "s",   "s",  "ks"};
    if (random_uniform(random) < UNPROMPTED)
        return;
    const char *form = FORMS[random_below(random, COUNT_OF(FORMS))];
    /* Otherwise the prior would learn that a script or a poster is upright and regular unless told.
     */
    bool implied = lone && (is_handwritten(described) || strpbrk(form, "ms"));
    if (!implied || random_uniform(random) >= UNSAID)
        say_measured(described, random, words);
    for (const char *part = form; *part; part++)
        if (*part == 'c')
            say(family_text(family, "category"), random, words);
        else
            say_one_of(family, WORD_LISTS[strcspn("kdms", (char[]){*part, 0})], random, words);
}

static bool add_word(json_t *vocabulary, const char *word) {
    return json_object_get(vocabulary, word) ||
           json_object_set_new(vocabulary, word,
                               json_integer((json_int_t)json_object_size(vocabulary))) == 0;
}

/* Counts each word once for the family. */
static bool count_words(json_t *counts, const json_t *family) {
    buffer words = {0};
    words_normalise(family_text(family, "category"), &words);
    for (int l = 0; l < COUNT_OF(WORD_LISTS); l++) {
        const json_t *list = json_object_get(family, WORD_LISTS[l]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *phrase = json_string_value(json_array_get(list, i));
            words_normalise(phrase ? phrase : "", &words);
        }
    }
    bool ok = !words.failed;
    char word[WORD_SIZE];
    for (const char *rest = buffer_text(&words); ok && words_next(&rest, word);)
        if (!words_contain(rest, word))
            ok = json_object_set_new(
                     counts, word,
                     json_integer(json_integer_value(json_object_get(counts, word)) + 1)) == 0;
    buffer_release(&words);
    return ok;
}

bool vocabulary_extend(json_t *vocabulary, const training_set *set) {
    json_t *counts = json_object();
    bool ok = true;
    char word[WORD_SIZE];
    for (int m = 0; m < MEASURED_WORD_COUNT; m++)
        for (const char *rest = MEASURED_WORDS[m].words; words_next(&rest, word);)
            ok &= add_word(vocabulary, word);
    const json_t *counted = NULL;
    for (int i = 0; ok && i < dataset_face_count(&set->data); i++)
        if (set->weights[SPLIT_TRAIN][i] > 0 && dataset_family_of(&set->data, i) != counted)
            ok = count_words(counts, counted = dataset_family_of(&set->data, i));
    int taken = 0; /* whether new or not, so that the same data never adds more */
    for (json_int_t level = COMMON_COUNT; level > 0; level--)
        for (void *at = json_object_iter(counts); ok && at; at = json_object_iter_next(counts, at))
            if (min_int((int)json_integer_value(json_object_iter_value(at)), COMMON_COUNT) ==
                    level &&
                taken++ < MOST_WORDS)
                ok = add_word(vocabulary, json_object_iter_key(at));
    json_decref(counts);
    return ok;
}
