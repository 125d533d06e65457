#include "model/words.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

static const char DENIAL[] = "no-";

/* These join the word after them. */
static const char PREFIXES[] = " semi demi sci neo ";
static const char NEGATIONS[] =
    " no not non without never neither nothing avoid dont doesnt isnt arent shouldnt less ";
static const char VERY[] =
    " very extra ultra super really extremely incredibly highly strongly heavily totally ";
static const char SLIGHTLY[] = " slightly somewhat mildly subtly lightly faintly barely ";
/* These say nothing of a font, and do not use up a negation. */
static const char FILLERS[] =
    " a an the any too for of with and or nor in on to at by that like its it is as from s font "
    "typeface type please me my i im id we our you your want need make some something this these "
    "those be are was would should could can will have has do give create generate looking look "
    "feel kind sort which who about so just also but than then thank use used using suitable "
    "perfect good quite rather fairly more much bit vibe ";

/* Two words, or one, and what stands for them. Each is a list for `listed`. */
static const struct {
    const char *first, *second, *meaning;
} RESPELLINGS[] = {
    {" sans san ", " serif serf ", "sans"},
    {" old ", " style ", "oldstyle"},
    {" black ", " letter ", "blackletter"},
    {" hand ", " writing ", "handwriting"},
    {" hand ", " written ", "handwritten"},
    {" mono ", " space spaced ", "monospaced"},
    {" fixed ", " width pitch ", "monospaced"},
    {" high ", " contrast ", "highcontrast"},
    {" low ", " contrast ", "lowcontrast"},
    {" light ", " weight ", "light"},
    {" x ", " height ", "xheight"},
    {" 8 eight ", " bit ", "8bit"},
    {" 16 ", " bit ", "16bit"},
    {" a ", " bit little touch tad ", "slightly"},
    {" wide widely loose loosely generous open letter ", " spacing spaced tracking ",
     "letterspaced"},
    {" tight tightly narrow close closely ", " spacing spaced tracking ", "tightset"},
    {" large big tall high ", " xheight ", "largexheight"},
    {" small low short ", " xheight ", "smallxheight"},
    /* Names in which a word does not mean what it does alone. */
    {" black ", " metal ", "blackmetal"},
    {" comic ", " sans ", "comicsans"},
    {" non ", " profit ", "nonprofit"},
    {" super ", " hero ", "superhero"},
    {" sansserif sanserif serifless no-serif ", NULL, "sans"},
    {" serf serifed ", NULL, "serif"},
    {" monospace mono ", NULL, "monospaced"},
    {" demibold ", NULL, "semibold"},
    {" bolder boldface bolded ", NULL, "bold"},
    {" lightweight ", NULL, "light"},
    {" italicised italicized ", NULL, "italic"},
    {" grotesk ", NULL, "grotesque"},
};

static const struct {
    const char *words, *very, *slightly;
} DEGREES[] = {
    {" bold thick ", "extrabold", "semibold"},
    {" heavy fat black extrabold ", "black", "bold"},
    {" light ", "extralight", "semilight"},
    {" thin ", "hairline", "light"},
    {" condensed narrow compressed ", "compressed", "semicondensed"},
    {" wide extended expanded ", "extrawide", "semiwide"},
    {" italic slanted oblique leaning ", "extraitalic", "semiitalic"},
};

static bool listed(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if (at > list && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

bool is_function_word(const char *word) {
    return listed(FILLERS, word) || listed(NEGATIONS, word) || listed(VERY, word) ||
           listed(SLIGHTLY, word) || listed(PREFIXES, word);
}

const char *word_denied(const char *word) {
    return strncmp(word, DENIAL, strlen(DENIAL)) == 0 ? word + strlen(DENIAL) : NULL;
}

static bool is_word_character(char32_t character) {
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

static void end_word(char word[WORD_SIZE], size_t *length, buffer *words) {
    bool plural = *length > 3 && word[*length - 1] == 's' && !strchr("sui", word[*length - 2]) &&
                  !(*length == strlen("sans") && strncmp(word, "sans", *length) == 0);
    if (*length)
        buffer_print(words, "%.*s ", (int)*length - plural, word);
    *length = 0;
}

void words_split(const char *text, buffer *words) {
    const size_t longest = WORD_SIZE - sizeof DENIAL; /* an absurdly long word is cut short */
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    words->failed |= !folded;
    if (!words->size)
        buffer_print(words, " ");
    char word[WORD_SIZE];
    size_t length = 0;
    for (const char *rest = folded ? (const char *)folded : "", *start = rest; *rest;
         start = rest) {
        char32_t character = text_next(&rest);
        size_t size = rest - start;
        if (is_word_character(character) && length + size <= longest) {
            memcpy(word + length, start, size);
            length += size;
        } else if (!is_word_character(character) && character != '\'' && character != U'’') {
            end_word(word, &length, words);
            if (strchr(",.;:!?", *start))
                buffer_print(words, ", ");
        }
    }
    end_word(word, &length, words);
    free(folded);
}

/* With NULL for `next`, tries the respellings of one word. */
static bool respell(char word[WORD_SIZE], const char *next) {
    for (int i = 0; i < COUNT_OF(RESPELLINGS); i++)
        if (listed(RESPELLINGS[i].first, word) &&
            (RESPELLINGS[i].second ? next && listed(RESPELLINGS[i].second, next) : !next))
            return snprintf(word, WORD_SIZE, "%s", RESPELLINGS[i].meaning) > 0;
    return false;
}

/* Takes a word, or two or three that stand for one. */
static bool take_compound(const char **words, char word[WORD_SIZE]) {
    char next[WORD_SIZE], third[WORD_SIZE];
    if (!words_next(words, word))
        return false;
    const char *after_next = *words;
    words_next(&after_next, next);
    const char *after_third = after_next;
    size_t length = strlen(word);
    if (respell(word, next)) {
        *words = after_next;
    } else if (listed(PREFIXES, word) && *next != ',' &&
               length + strlen(next) < WORD_SIZE - sizeof DENIAL) {
        memcpy(word + length, next, strlen(next) + 1);
        *words = after_next;
    } else if (words_next(&after_third, third) && respell(next, third) && respell(word, next)) {
        *words = after_third;
    }
    respell(word, NULL);
    return true;
}

typedef enum { PLAINLY, MUCH, LITTLE } degree;

static void say(const char *word, bool negated, degree how, buffer *words) {
    char said[WORD_SIZE];
    snprintf(said, sizeof said, "%s%.44s", negated ? DENIAL : "", word);
    respell(said, NULL);
    int row = 0;
    while (row < COUNT_OF(DEGREES) && !listed(DEGREES[row].words, word))
        row++;
    if (negated || how == PLAINLY)
        buffer_print(words, "%s ", said);
    else if (row < COUNT_OF(DEGREES))
        buffer_print(words, "%s ", how == MUCH ? DEGREES[row].very : DEGREES[row].slightly);
    else
        buffer_print(words, "%s %s ", how == MUCH ? "very" : "slightly", said);
}

void words_normalise(const char *text, buffer *words) {
    buffer split = {0};
    words_split(text, &split);
    words->failed |= split.failed;
    if (!words->size)
        buffer_print(words, " ");
    bool negated = false, just_denied = false;
    degree how = PLAINLY;
    char word[WORD_SIZE];
    for (const char *rest = buffer_text(&split); take_compound(&rest, word);) {
        if (listed(NEGATIONS, word) || (just_denied && listed(" or nor ", word))) {
            negated = true;
        } else if (listed(VERY, word) || listed(SLIGHTLY, word)) {
            how = listed(VERY, word) ? MUCH : LITTLE;
        } else if (!listed(FILLERS, word)) {
            if (*word != ',')
                say(word, negated, how, words);
            just_denied = negated;
            negated = false;
            how = PLAINLY;
        }
    }
    buffer_release(&split);
}

bool words_next(const char **words, char word[WORD_SIZE]) {
    *words += strspn(*words, " ");
    size_t length = strcspn(*words, " ");
    snprintf(word, WORD_SIZE, "%.*s", (int)length, *words);
    *words += length;
    return length > 0;
}

size_t words_begin_with(const char *words, const char *phrases) {
    size_t spaces = strspn(words, " ");
    while (*phrases) {
        size_t length = strcspn(phrases, "|");
        if (strncmp(words + spaces, phrases, length) == 0 && words[spaces + length] == ' ')
            return spaces + length;
        phrases += length + (phrases[length] == '|');
    }
    return 0;
}

bool words_contain(const char *words, const char *phrases) {
    for (; (words = strchr(words, ' ')); words++)
        if (words_begin_with(words, phrases))
            return true;
    return false;
}

bool word_among(const char *word, const char *phrases) {
    char spaced[WORD_SIZE + 2];
    snprintf(spaced, sizeof spaced, "%s ", word);
    return words_begin_with(spaced, phrases) > 0;
}
