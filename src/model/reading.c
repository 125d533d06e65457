#include "model/reading.h"

#include "model/measured_words.h"
#include "model/traits.h"
#include "model/words.h"

/* Cosines. A word with no neighbour as near as the first is not understood. Neighbours that are
 * further than the second beyond the nearest one are passed over. */
static const float LEAST_LIKENESS = 0.42f, LIKENESS_SPAN = 0.12f;

typedef struct {
    int32_t row;
    float likeness;
} neighbour;

/* Leaves the nearest first. */
static void find_neighbours(const fontogen_model *model, int entry, neighbour nearest[STAND_INS]) {
    for (void *at = json_object_iter(model->vocabulary); at;
         at = json_object_iter_next(model->vocabulary, at)) {
        int other = lexicon_find(&model->lexicon, json_object_iter_key(at));
        neighbour next = {(int32_t)json_integer_value(json_object_iter_value(at)),
                          other < 0 ? 0 : lexicon_likeness(&model->lexicon, entry, other)};
        for (int i = 0; i < STAND_INS; i++)
            if (next.likeness > nearest[i].likeness) {
                neighbour displaced = nearest[i];
                nearest[i] = next;
                next = displaced;
            }
    }
}

/* Returns how many different rows stand for the word; they repeat to fill the list. */
static int find_rows(const fontogen_model *model, const char *word, int32_t rows[STAND_INS]) {
    neighbour nearest[STAND_INS] = {0};
    const json_t *own = json_object_get(model->vocabulary, word);
    int entry = own ? -1 : lexicon_find(&model->lexicon, word), count = 0;
    if (own)
        nearest[0] = (neighbour){(int32_t)json_integer_value(own), 1};
    else if (entry >= 0)
        find_neighbours(model, entry, nearest);
    while (count < STAND_INS &&
           nearest[count].likeness >= greater(LEAST_LIKENESS, nearest[0].likeness - LIKENESS_SPAN))
        count++;
    for (int i = 0; count && i < STAND_INS; i++)
        rows[i] = nearest[i % count].row;
    return count;
}

static bool take_word(const fontogen_model *model, const char *word, reading *read) {
    int32_t rows[STAND_INS];
    const char *denied = word_denied(word);
    /* A demand is met whatever the prior makes of its word. */
    bool demanded = is_measured_word(word) || trait_of_word(denied ? denied : word) >= 0;
    if (denied && !json_object_get(model->vocabulary, word))
        return (find_rows(model, denied, rows) && bag_add(&read->denied, rows[0])) || demanded;
    int count = read->bags[0].rows[BAG_SIZE - 1] < 0 ? find_rows(model, word, rows) : 0;
    for (int i = 0; count && i < STAND_INS; i++)
        bag_add(&read->bags[i], rows[i]);
    read->versions = count > 1 ? STAND_INS : read->versions;
    return demanded || count;
}

reading read_words(const fontogen_model *model, const char *words, buffer *ignored) {
    reading read = {.versions = 1, .denied = bag_empty()};
    const word_bag house = bag_of_words(model->vocabulary, " " HOUSE_WORD " ");
    for (int i = 0; i < STAND_INS; i++) {
        read.bags[i] = bag_empty();
        bag_add(&read.bags[i], house.rows[0]);
    }
    for (char word[WORD_SIZE]; words_next(&words, word);)
        if (word_among(word, "very|slightly"))
            read.emphasis = clamp(read.emphasis + (word_among(word, "very") ? 1.f : -1.f), -1, 1);
        else if (take_word(model, word, &read))
            read.understood++;
        else if (ignored)
            buffer_print(ignored, "%s%s", ignored->size ? " " : "", word);
    if (read.bags[0].rows[house.rows[0] >= 0] < 0)
        read.bags[0] = house;
    return read;
}
