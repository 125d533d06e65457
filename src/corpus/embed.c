#include "corpus/embed.h"

#include "model/words.h"

#include <stdlib.h>

enum {
    STEPS = 31, /* finer ones change no neighbour, and compress less */
    MOST_TEXTS = 200000,
    SHORTEST_WORD = 3,
};

/* Texts to embed, under their keys in a lexicon. */
typedef struct {
    json_t *texts;
    bool failed;
} gathering;

static void gather(gathering *found, const char *key, const char *text, size_t size) {
    found->failed |= json_object_set_new(found->texts, key, json_stringn(text, size)) != 0;
}

/* A word's key has lost any final s, so BERT is shown the word itself: "chaos", and "cat" before
 * "cats". */
static void gather_words(gathering *found, const char *text, bool whole) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz", BREAKS[] = " \t\r\n,.;:!?()\"/-";
    for (size_t size; *(text += strspn(text, BREAKS)); text += size) {
        size = strcspn(text, BREAKS);
        char word[WORD_SIZE], key[WORD_SIZE];
        if (size < SHORTEST_WORD || size >= WORD_SIZE || (whole && strspn(text, LETTERS) != size))
            continue;
        snprintf(word, sizeof word, "%.*s", (int)size, text);
        buffer said = {0};
        words_split(word, &said);
        const char *rest = buffer_text(&said);
        if (words_next(&rest, key) &&
            (!json_object_get(found->texts, key) || strcmp(key, word) == 0))
            gather(found, key, word, size);
        found->failed |= said.failed;
        buffer_release(&said);
    }
}

static void gather_phrases(const json_t *list, gathering *words, gathering *captions) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *phrase = json_string_value(json_array_get(list, i));
        gather_words(words, phrase, false);
        gather(captions, phrase, phrase, strlen(phrase));
    }
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool embed(const gathering *found, const bert *encoder, int threads, lexicon *embedded,
                  fontogen_error *error) {
    size_t count = json_object_size(found->texts), width = encoder->width, listed = 0;
    if (count > MOST_TEXTS)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "there are %zu words or captions to embed, over the limit of %d", count,
                    MOST_TEXTS);
    const char **keys = malloc((count + 1) * sizeof *keys);
    float *meanings = malloc((count + 1) * width * sizeof *meanings);
    json_t *texts = json_array();
    bool ok = keys && meanings && !found->failed;
    for (void *at = json_object_iter(found->texts); ok && at;
         at = json_object_iter_next(found->texts, at))
        keys[listed++] = json_object_iter_key(at);
    if (ok)
        qsort(keys, listed, sizeof *keys, by_text);
    for (size_t i = 0; ok && i < listed; i++)
        ok = json_array_append(texts, json_object_get(found->texts, keys[i])) == 0;
    ok = ok ? bert_embed(encoder, texts, threads, meanings, error) : fail_memory(error);
    embedded->width = encoder->width;
    for (size_t i = 0; ok && i < listed; i++)
        lexicon_add(embedded, keys[i], meanings + i * width, STEPS);
    json_decref(texts);
    free(meanings);
    free(keys);
    return ok && (!lexicon_failed(embedded) || fail_memory(error));
}

bool embed_dataset(dataset *data, const bert *encoder, const char *word_list, int threads,
                   fontogen_error *error) {
    if (encoder->width > WIDEST_MEANING)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the BERT model's width is %d, over the limit of %d", encoder->width,
                    WIDEST_MEANING);
    gathering words = {json_object()}, captions = {json_object()};
    for (void *at = json_object_iter(encoder->pieces.tokens); at;
         at = json_object_iter_next(encoder->pieces.tokens, at))
        gather_words(&words, json_object_iter_key(at), true);
    gather_words(&words, word_list, true);
    for (size_t f = 0; f < json_array_size(data->families); f++) {
        const json_t *family = json_array_get(data->families, f);
        for (int l = 0; l < WORD_LIST_COUNT && family_split(family) == SPLIT_TRAIN; l++)
            gather_phrases(json_object_get(family, WORD_LISTS[l]), &words, &captions);
    }
    for (size_t c = 0; c < json_array_size(data->conventions); c++)
        gather_phrases(json_object_get(json_array_get(data->conventions, c), "words"), &words,
                       &captions);
    bool ok = embed(&words, encoder, threads, &data->words, error) &&
              embed(&captions, encoder, threads, &data->captions, error);
    json_decref(words.texts);
    json_decref(captions.texts);
    return ok;
}
