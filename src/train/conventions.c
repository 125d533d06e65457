#include "train/conventions.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

#include <stdlib.h>

static const float LEEWAY = 1.35f; /* a face within this factor of a measurement can be given it */

/* One word of a convention's style: a measurement, a trait, or else a word of the family's. */
typedef struct {
    char word[WORD_SIZE];
    bool denied, measured;
    measure_range range;
    int trait_index;
} condition;

static void read_conditions(const char *text, buffer *conditions) {
    buffer said = {0};
    words_split(text, &said);
    condition next = {0};
    for (const char *rest = buffer_text(&said); words_next(&rest, next.word);) {
        bool denies = strcmp(next.word, "not") == 0;
        next.measured = measured_range(next.word, &next.range);
        next.trait_index = trait_of_word(next.word);
        if (!denies && *next.word != ',')
            buffer_append(conditions, &next, sizeof next);
        next.denied = denies;
    }
    conditions->failed |= said.failed;
    buffer_release(&said);
}

static bool fits(const buffer *conditions, const style *look, const char *words) {
    const condition *all = (const condition *)conditions->data;
    for (size_t i = 0; i < conditions->size / sizeof *all; i++) {
        measure_range range = all[i].range;
        if (!all[i].denied)
            range = (measure_range){range.which, range.low / LEEWAY, range.high * LEEWAY};
        bool holds = all[i].measured           ? range_holds(range, look->measures)
                     : all[i].trait_index >= 0 ? look->traits[all[i].trait_index] > 0
                                               : words_contain(words, all[i].word);
        if (holds == all[i].denied)
            return false;
    }
    return true;
}

static bool find_faces(conventions *matched, const training_set *set) {
    buffer words = {0};
    bool ok = true;
    for (int i = 0; i < dataset_face_count(&set->data); i++) {
        const json_t *family = dataset_family_of(&set->data, i);
        if (i == 0 || family != dataset_family_of(&set->data, i - 1)) {
            words.size = 0;
            family_words(family, &words);
        }
        float weight = set->weights[SPLIT_TRAIN][i];
        for (int c = 0; c < matched->count && weight > 0; c++)
            if (fits(&matched->all[c].conditions, &set->styles[i], buffer_text(&words))) {
                buffer_append(&matched->all[c].faces, &i, sizeof i);
                buffer_append(&matched->all[c].weights, &weight, sizeof weight);
                ok &= !matched->all[c].faces.failed && !matched->all[c].weights.failed;
            }
    }
    ok &= !words.failed;
    buffer_release(&words);
    return ok;
}

bool conventions_match(conventions *matched, const training_set *set) {
    size_t count = json_array_size(set->data.conventions);
    *matched =
        (conventions){0, calloc(count + 1, sizeof(convention)), calloc(count + 1, sizeof(float))};

    bool ok = matched->all && matched->weights, any = false;
    for (; ok && matched->count < (int)count; matched->count++) {
        const json_t *entry = json_array_get(set->data.conventions, matched->count);
        convention *next = &matched->all[matched->count];
        next->phrases = json_object_get(entry, "words");
        read_conditions(family_text(entry, "style"), &next->conditions);
        ok = !next->conditions.failed;
    }
    ok = ok && (!count || find_faces(matched, set));
    for (int c = 0; ok && c < matched->count; c++) {
        matched->weights[c] =
            matched->all[c].faces.size ? (float)json_array_size(matched->all[c].phrases) : 0;
        any |= matched->weights[c] > 0;
    }
    if (!any)
        conventions_release(matched);
    return ok;
}

void conventions_release(conventions *matched) {
    for (int c = 0; matched->all && c < matched->count; c++) {
        buffer_release(&matched->all[c].conditions);
        buffer_release(&matched->all[c].faces);
        buffer_release(&matched->all[c].weights);
    }
    free(matched->all);
    free(matched->weights);
    *matched = (conventions){0};
}

const convention *conventions_pick(const conventions *matched, random_stream *random) {
    return &matched->all[random_choice(random, matched->weights, matched->count)];
}

int convention_pick_face(const convention *chosen, const training_set *set, random_stream *random,
                         style *look) {
    int place = random_choice(random, (const float *)chosen->weights.data,
                              (int)(chosen->weights.size / sizeof(float)));
    int face_index = ((const int *)chosen->faces.data)[place];
    *look = set->styles[face_index];
    const condition *all = (const condition *)chosen->conditions.data;
    for (size_t i = 0; i < chosen->conditions.size / sizeof *all; i++)
        if (all[i].measured && !all[i].denied)
            range_impose(range_inside(all[i].range), look->measures);
    return face_index;
}
