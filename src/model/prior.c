#include "model/prior.h"

#include "model/words.h"

perceptron_shape prior_shape(int words) {
    return (perceptron_shape){PRIOR_SIZE, .width = 192, .hidden = 384,
                              .depth = 3, PRIOR_SIZE,   words};
}

void prior_bag(const json_t *vocabulary, const char *words, int32_t bag[BAG_SIZE],
               buffer *unknown) {
    int count = 0;
    for (char word[WORD_SIZE]; words_next(&words, word);) {
        const json_t *entry = json_object_get(vocabulary, word);
        int at = 0;
        while (entry && at < count && bag[at] != json_integer_value(entry))
            at++;
        if (entry && at == count && count < BAG_SIZE)
            bag[count++] = (int32_t)json_integer_value(entry);
        else if (unknown && (!entry || at == count))
            buffer_print(unknown, "%s%s", unknown->size ? " " : "", word);
    }
    while (count < BAG_SIZE)
        bag[count++] = -1;
}

void prior_set_time(float input[PRIOR_SIZE], float time) {
    const float features[PRIOR_SIZE - STYLE_SIZE] = {3,
                                                     8 * time - 4,
                                                     2 * cosf(2 * PI * time),
                                                     2 * sinf(2 * PI * time),
                                                     cosf(4 * PI * time),
                                                     sinf(4 * PI * time)};
    memcpy(input + STYLE_SIZE, features, sizeof features);
}
