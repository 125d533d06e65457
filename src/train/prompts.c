#include "train/prompts.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

/* Rarer words than these are each said of a family or two, which the prior would learn to look up.
 */
enum { MOST_WORDS = 2000, COMMON_COUNT = 64 };
static const float UNPROMPTED = 0.1f, DROP_WORD = 0.08f, UNSAID = 0.6f;

/* What people say of any font. Captions use them too, but less often than prompts do. */
static const char *const IDLE_WORDS[] = {
    "logo",     "brand",     "branding", "poster", "sign",  "shop",      "store",  "company",
    "title",    "label",     "cover",    "design", "style", "lettering", "letter", "text",
    "headline", "packaging", "card",     "film",   "movie", "new",       "nice",   "small business",
    "theme",    "inspired",  "project",  "flyer",  "menu"};
static const float IDLE = 0.25f, SECOND_PHRASE = 0.3f, WITH_KIND = 0.15f;

static void say(const char *text, random_stream *random, buffer *words) {
    buffer phrase = {0};
    words_normalise(text ? text : "", &phrase);
    char word[WORD_SIZE];
    for (const char *rest = buffer_text(&phrase); words_next(&rest, word);)
        if (random_uniform(random) >= DROP_WORD && !is_measured_word(word) &&
            !is_function_word(word))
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
        if (!range_holds(MEASURED_WORDS[m].range, described->measures) ||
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

static void say_idly(random_stream *random, buffer *words) {
    while (random_uniform(random) < IDLE)
        say(IDLE_WORDS[random_below(random, COUNT_OF(IDLE_WORDS))], random, words);
}

void prompt_by_convention(const json_t *phrases, const json_t *family, const style *described,
                          random_stream *random, buffer *words) {
    if (random_uniform(random) >= UNSAID)
        say_measured(described, random, words);
    do
        say(json_string_value(
                json_array_get(phrases, random_below(random, (int)json_array_size(phrases)))),
            random, words);
    while (random_uniform(random) < SECOND_PHRASE);
    if (random_uniform(random) < WITH_KIND)
        say_one_of(family, "kinds", random, words);
    say_idly(random, words);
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
    say_idly(random, words);
}

bool vocabulary_add(json_t *vocabulary, const char *word) {
    return json_object_get(vocabulary, word) ||
           json_object_set_new(vocabulary, word,
                               json_integer((json_int_t)json_object_size(vocabulary))) == 0;
}

/* Counts each word once for the family. */
static bool count_words(json_t *counts, const json_t *family) {
    buffer words = {0};
    family_words(family, &words);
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

/* The words of type come first, since a typing slip is taken for the earliest word that is near. */
static bool add_given_words(json_t *vocabulary, const dataset *data) {
    buffer words = {0};
    for (int m = 0; m < MEASURED_WORD_COUNT; m++)
        buffer_print(&words, "%s", MEASURED_WORDS[m].words);
    for (int t = 0; t < TRAIT_COUNT && data->conventions; t++)
        buffer_print(&words, "%.*s ", (int)strcspn(TRAITS[t].phrases, "|"), TRAITS[t].phrases);
    for (size_t c = 0; c < json_array_size(data->conventions); c++)
        phrase_words(json_object_get(json_array_get(data->conventions, c), "words"), &words);
    bool ok = !words.failed;
    char word[WORD_SIZE];
    for (const char *rest = buffer_text(&words); ok && words_next(&rest, word);)
        ok = vocabulary_add(vocabulary, word);
    buffer_release(&words);
    return ok;
}

bool vocabulary_extend(json_t *vocabulary, const training_set *set) {
    json_t *counts = json_object();
    bool ok = add_given_words(vocabulary, &set->data);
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
                ok = vocabulary_add(vocabulary, json_object_iter_key(at));
    json_decref(counts);
    return ok;
}
