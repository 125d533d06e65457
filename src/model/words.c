#include "model/words.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

/* These join the word after them. */
static const char PREFIXES[] = " semi demi extra ultra sci neo x ";
static const char NEGATIONS[] = " no not non without ";
/* These say nothing of a font, and do not use up a negation. */
static const char FILLERS[] =
    " a an the any too for of with and or in on to at by that like its it is as "
    "from s font typeface type please me my i want need make some ";

/* Two words, or one, and what stands for them. */
static const struct {
    const char *first, *second, *meaning;
} RESPELLINGS[] = {
    {"sans", "serif", "sans"},
    {"san", "serif", "sans"},
    {"old", "style", "oldstyle"},
    {"black", "letter", "blackletter"},
    {"hand", "writing", "handwriting"},
    {"hand", "written", "handwritten"},
    {"mono", "space", "monospaced"},
    {"mono", "spaced", "monospaced"},
    {"fixed", "width", "monospaced"},
    {"high", "contrast", "highcontrast"},
    {"low", "contrast", "lowcontrast"},
    {"light", "weight", "light"},
    {"very", "bold", "extrabold"},
    {"very", "light", "extralight"},
    {"8", "bit", "8bit"},
    {"sansserif", "", "sans"},
    {"no-serif", "", "sans"},
    {"monospace", "", "monospaced"},
    {"mono", "", "monospaced"},
    {"demibold", "", "semibold"},
    {"grotesk", "", "grotesque"},
    {"story", "", "storey"},
};

static bool listed(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if (at > list && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static void respell(char word[WORD_SIZE], const char *next, bool *joined) {
    *joined = false;
    for (int i = 0; i < COUNT_OF(RESPELLINGS); i++)
        if (strcmp(word, RESPELLINGS[i].first) == 0 &&
            (!*RESPELLINGS[i].second || strcmp(next, RESPELLINGS[i].second) == 0)) {
            snprintf(word, WORD_SIZE, "%s", RESPELLINGS[i].meaning);
            *joined = *RESPELLINGS[i].second;
            return;
        }
    size_t length = strlen(word);
    if (*next && listed(PREFIXES, word) && length + strlen(next) < WORD_SIZE) {
        memcpy(word + length, next, strlen(next) + 1);
        respell(word, "", joined);
        *joined = true;
    }
}

static bool is_word_character(char32_t character) {
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

/* Takes the next run of letters and digits, cut short if it is absurdly long; "" at the end. */
static void take_word(const char **text, char word[WORD_SIZE]) {
    const size_t longest = WORD_SIZE - sizeof "no-";
    size_t length = 0;
    for (const char *start = *text; **text; start = *text) {
        bool inside = is_word_character(text_next(text));
        size_t size = *text - start;
        if (inside && length + size <= longest) {
            memcpy(word + length, start, size);
            length += size;
        } else if (!inside && length) {
            break;
        }
    }
    word[length] = 0;
    if (length > 3 && word[length - 1] == 's' && !strchr("sui", word[length - 2]) &&
        strcmp(word, "sans") != 0)
        word[length - 1] = 0;
}

void words_normalise(const char *text, buffer *words) {
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    words->failed |= !folded;
    if (!words->size)
        buffer_print(words, " ");
    const char *rest = folded ? (const char *)folded : "";
    char word[WORD_SIZE], next[WORD_SIZE];
    bool negated = false, joined;
    for (take_word(&rest, next); *next;) {
        memcpy(word, next, WORD_SIZE);
        take_word(&rest, next);
        respell(word, next, &joined);
        if (joined)
            take_word(&rest, next);
        if (listed(NEGATIONS, word)) {
            negated = true;
        } else if (!listed(FILLERS, word)) {
            char said[WORD_SIZE];
            snprintf(said, sizeof said, "%s%.44s", negated ? "no-" : "", word);
            respell(said, "", &joined);
            buffer_print(words, "%s ", said);
            negated = false;
        }
    }
    free(folded);
}

bool words_next(const char **words, char word[WORD_SIZE]) {
    *words += strspn(*words, " ");
    size_t length = strcspn(*words, " ");
    snprintf(word, WORD_SIZE, "%.*s", (int)length, *words);
    *words += length;
    return length > 0;
}

bool words_contain(const char *words, const char *phrases) {
    while (*phrases) {
        char phrase[WORD_SIZE];
        size_t length = strcspn(phrases, "|");
        snprintf(phrase, sizeof phrase, "%.*s", (int)length, phrases);
        if (listed(words, phrase))
            return true;
        phrases += length + (phrases[length] == '|');
    }
    return false;
}

bool word_among(const char *word, const char *phrases) {
    char spaced[WORD_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return words_contain(spaced, phrases);
}
