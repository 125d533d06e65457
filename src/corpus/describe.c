#include "corpus/describe.h"

#include "model/traits.h"
#include "model/words.h"

enum { LONGEST_LINE = 200, LONGEST_NOTE = 600, MOST_KINDS = 3, MOST_MOODS = 8 }; /* bytes; words */

static const char SPACES[] = " \t\r\n";
static const char MOODS[] =
    "elegant|friendly|playful|modern|contemporary|classic|classical|vintage|retro|warm|soft|sharp|"
    "clean|simple|neutral|legible|readable|casual|informal|quirky|fun|cute|strong|sturdy|robust|"
    "delicate|graceful|technical|industrial|mechanical|organic|minimal|minimalist|traditional|"
    "headline|poster|text|book|newspaper|magazine|editorial|screen|interface|signage|logo|code|"
    "children|fashion|luxury|sport|horror|romantic|wedding|highcontrast|lowcontrast|monoline";

static bool is_listed(const json_t *list, const char *text, size_t size) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (json_string_length(item) == size && memcmp(json_string_value(item), text, size) == 0)
            return true;
    }
    return false;
}

static bool add_phrase(json_t *family, const char *name, const char *text, size_t size) {
    json_t *list = json_object_get(family, name);
    for (; size && strchr(SPACES, *text); size--)
        text++;
    while (size && strchr(SPACES, text[size - 1]))
        size--;
    return !size || is_listed(list, text, size) ||
           json_array_append_new(list, json_stringn(text, size)) == 0;
}

bool describe_with(json_t *family, const char *list, const char *text, const char *separators) {
    while (*text) {
        size_t size = strcspn(text, separators);
        if (!add_phrase(family, list, text, size))
            return false;
        text += size + (text[size] != 0);
    }
    return true;
}

bool describe_form(json_t *family, const char *keywords) {
    size_t size = strcspn(keywords, ",");
    return add_phrase(family, "kinds", keywords, size) &&
           describe_with(family, "details", keywords + size, ",");
}

bool describe_condensed(json_t *family, const char *text) {
    buffer words = {0};
    words_normalise(text, &words);
    bool ok = !words.failed;
    char word[WORD_SIZE];
    for (const char *rest = buffer_text(&words); ok && words_next(&rest, word);) {
        /* Prose says what a family is before it mentions others, so early words are kept. */
        if (json_array_size(json_object_get(family, "kinds")) < MOST_KINDS &&
            trait_of_word(word) >= 0)
            ok = add_phrase(family, "kinds", word, strlen(word));
        else if (json_array_size(json_object_get(family, "moods")) < MOST_MOODS &&
                 word_among(word, MOODS))
            ok = add_phrase(family, "moods", word, strlen(word));
    }
    buffer_release(&words);
    return ok;
}

bool describe_freely(json_t *family, const char *text) {
    bool brief = strlen(text) <= LONGEST_NOTE;
    for (const char *line = text; brief && *line; line += strspn(line, "\r\n")) {
        size_t size = strcspn(line, "\r\n");
        brief = size <= LONGEST_LINE;
        line += size;
    }
    return describe_condensed(family, text) &&
           (!brief || (describe_with(family, "descriptions", text, "\r\n") &&
                       describe_with(family, "details", text, ",;\r\n")));
}
