#include "model/spelling.h"

#include "model/measured_words.h"

#include <stdio.h>

/* The fewest letters for each guess. A short word is a slip away from too many others. */
enum {
    SHORTEST_STEM = 3,
    FOR_ONE_SLIP = 4,
    FOR_A_RARE_WORD = 6,
    FOR_TWO_SLIPS = 8,
    SHORTEST_HALF = 4
};

/* As they stand once the plural's s is gone. */
static const char *const ENDINGS[] = {"ing",  "ed",   "er",    "est", "ly", "ish",
                                      "ness", "like", "esque", "y",   "ie", "e"};

typedef enum { BARE, SILENT_E, FINAL_Y, UNDOUBLED, JOINT_COUNT } joint;

bool word_stem(const char *word, int *attempt, char stem[WORD_SIZE]) {
    while (*attempt < COUNT_OF(ENDINGS) * JOINT_COUNT) {
        const char *ending = ENDINGS[*attempt / JOINT_COUNT];
        joint how = (*attempt)++ % JOINT_COUNT;
        int kept = (int)strlen(word) - (int)strlen(ending);
        if (kept < SHORTEST_STEM || strcmp(word + kept, ending) != 0)
            continue;
        bool shorter = (how == FINAL_Y && word[kept - 1] == 'i') ||
                       (how == UNDOUBLED && word[kept - 1] == word[kept - 2]);
        if (how == BARE || (how == SILENT_E && strcmp(ending, "e") != 0) || shorter)
            return snprintf(stem, WORD_SIZE, "%.*s%s", kept - shorter, word,
                            how == SILENT_E  ? "e"
                            : how == FINAL_Y ? "y"
                                             : "") > 0;
    }
    return false;
}

static bool is_known(const fontogen_model *model, const char *word) {
    return json_object_get(model->vocabulary, word) || lexicon_find(&model->lexicon, word) >= 0 ||
           is_function_word(word) || is_measured_word(word);
}

static bool find_stem(const fontogen_model *model, const char *word, char stem[WORD_SIZE]) {
    for (int attempt = 0; word_stem(word, &attempt, stem);)
        if (is_known(model, stem) && !is_function_word(stem))
            return true;
    return false;
}

/* Letters added, dropped, changed or swapped with a neighbour; more than `most` may come out as any
 * such number. */
static int slips_between(const char *a, const char *b, int most) {
    int rows = (int)strlen(a), columns = (int)strlen(b), slips[WORD_SIZE][WORD_SIZE];
    if (columns >= WORD_SIZE || rows > columns + most || columns > rows + most)
        return most + 1;
    for (int r = 0; r <= rows; r++)
        for (int c = 0; c <= columns; c++) {
            slips[r][c] = r && c ? min_int(slips[r - 1][c - 1] + (a[r - 1] != b[c - 1]),
                                           min_int(slips[r - 1][c], slips[r][c - 1]) + 1)
                                 : r + c;
            if (r > 1 && c > 1 && a[r - 1] == b[c - 2] && a[r - 2] == b[c - 1])
                slips[r][c] = min_int(slips[r][c], slips[r - 2][c - 2] + 1);
        }
    return slips[rows][columns];
}

/* The vocabulary lists the words of type first, and then the commonest. Without a lexicon an
 * unknown word is likely to be a real one, so only letters that are swapped or doubled count as
 * slips. */
static bool find_in_vocabulary(const fontogen_model *model, const char *word, int slips,
                               char meant[WORD_SIZE]) {
    for (void *at = json_object_iter(model->vocabulary); at;
         at = json_object_iter_next(model->vocabulary, at)) {
        const char *known = json_object_iter_key(at);
        bool same_letters = !word[strspn(word, known)] && !known[strspn(known, word)];
        if ((same_letters || (model->lexicon.count && *known == *word)) &&
            slips_between(word, known, slips) <= slips)
            return snprintf(meant, WORD_SIZE, "%s", known) > 0;
    }
    return false;
}

static bool find_in_lexicon(const lexicon *words, const char *word, char meant[WORD_SIZE]) {
    for (int i = lexicon_place(words, (char[]){*word, 0});
         i < words->count && *lexicon_text(words, i) == *word; i++)
        if (slips_between(word, lexicon_text(words, i), 1) <= 1)
            return snprintf(meant, WORD_SIZE, "%s", lexicon_text(words, i)) > 0;
    return false;
}

static bool find_halves(const fontogen_model *model, const char *word, char meant[WORD_SIZE]) {
    for (int first = (int)strlen(word) - SHORTEST_HALF; first >= SHORTEST_HALF; first--) {
        snprintf(meant, WORD_SIZE, "%.*s", first, word);
        if (is_known(model, meant) && is_known(model, word + first))
            return snprintf(meant + first, WORD_SIZE - first, " %s", word + first) > 0;
    }
    return false;
}

/* From the surest guess to the boldest. */
static bool guess(const fontogen_model *model, const char *word, char meant[WORD_SIZE]) {
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    return !word[length] &&
           (find_stem(model, word, meant) ||
            (length >= FOR_ONE_SLIP && find_in_vocabulary(model, word, 1, meant)) ||
            (length >= FOR_A_RARE_WORD && find_in_lexicon(&model->lexicon, word, meant)) ||
            find_halves(model, word, meant) ||
            (length >= FOR_TWO_SLIPS && find_in_vocabulary(model, word, 2, meant)));
}

/* Whether normalising will make a known word of it, as it does of "grotesk". */
static bool is_respelled(const char *word) {
    buffer said = {0};
    words_normalise(word, &said);
    bool respelled = !words_contain(buffer_text(&said), word);
    buffer_release(&said);
    return respelled;
}

void spelling_correct(const fontogen_model *model, const char *text, buffer *corrected) {
    buffer split = {0};
    words_split(text, &split);
    char word[WORD_SIZE], meant[WORD_SIZE];
    for (const char *rest = buffer_text(&split); words_next(&rest, word);)
        buffer_print(corrected, "%s ",
                     !is_known(model, word) && !is_respelled(word) && guess(model, word, meant)
                         ? meant
                         : word);
    corrected->failed |= split.failed;
    buffer_release(&split);
}
