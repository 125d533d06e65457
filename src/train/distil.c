#include "train/distil.h"

#include "base/vectors.h"
#include "model/spelling.h"

#include <stdlib.h>

enum {
    MEANING_SIZE = 96, /* neighbours foretell a word's fonts as well as with all of MiniLM's 384 */
    MOST_SAMPLES = 6000,
};
static const float SAME_MEANING = 0.65f; /* a cosine, at BERT's full width */

typedef struct {
    float mean[WIDEST_MEANING];
    float components[MEANING_SIZE * WIDEST_MEANING];
} reduction;

/* Spreads `count` samples evenly over a lexicon. */
static void take_samples(const lexicon *from, int count, float *samples) {
    for (size_t s = 0; s < (size_t)count; s++)
        lexicon_meaning(from, (int)(s * from->count / count), samples + s * from->width);
}

/* Where the captions are few, words make up the number. */
static bool fit_reduction(const dataset *data, reduction *fitted) {
    int width = data->words.width, captions = min_int(data->captions.count, MOST_SAMPLES);
    int count = min_int(captions + data->words.count, MOST_SAMPLES);
    float *samples = malloc(sizeof *samples * count * width), variances[MEANING_SIZE];
    if (!samples)
        return false;
    take_samples(&data->captions, captions, samples);
    take_samples(&data->words, count - captions, samples + (size_t)captions * width);
    float centre[WIDEST_MEANING] = {0};
    for (size_t s = 0; s < (size_t)count; s++)
        add_scaled(centre, samples + s * width, 1 / (float)count, width);
    for (size_t s = 0; s < (size_t)count; s++)
        add_scaled(samples + s * width, centre, -1, width);
    for (int i = 0; i < data->words.count; i++) {
        lexicon_meaning(&data->words, i, centre);
        add_scaled(fitted->mean, centre, 1 / (float)data->words.count, width);
    }
    bool ok = principal_components(&(component_task){samples, count, width, MEANING_SIZE},
                                   fitted->components, variances);
    free(samples);
    return ok;
}

/* Spelling correction will take the word to the first of its stems that was kept. */
static bool stem_will_do(const lexicon *words, int index, const lexicon *kept) {
    char stem[WORD_SIZE];
    for (int attempt = 0; word_stem(lexicon_text(words, index), &attempt, stem);) {
        int found = lexicon_find(words, stem);
        if (found >= 0)
            return (found > index || lexicon_find(kept, stem) >= 0) &&
                   lexicon_likeness(words, index, found) > SAME_MEANING;
    }
    return false;
}

bool distil_lexicon(const dataset *data, const json_t *vocabulary, lexicon *distilled) {
    const lexicon *words = &data->words;
    reduction *fitted = calloc(1, sizeof *fitted);
    bool ok = fitted && fit_reduction(data, fitted);
    distilled->width = MEANING_SIZE;
    for (int i = 0; ok && i < words->count; i++) {
        if (!json_object_get(vocabulary, lexicon_text(words, i)) &&
            stem_will_do(words, i, distilled))
            continue;
        float full[WIDEST_MEANING], reduced[MEANING_SIZE];
        lexicon_meaning(words, i, full);
        add_scaled(full, fitted->mean, -1, words->width);
        for (size_t k = 0; k < MEANING_SIZE; k++)
            reduced[k] = dot_product(fitted->components + k * words->width, full, words->width);
        lexicon_add(distilled, lexicon_text(words, i), reduced, INT8_MAX);
    }
    free(fitted);
    return ok && !lexicon_failed(distilled);
}
