#include "text/wordpiece.h"

#include "base/numbers.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum {
    LONGEST_WORD = 100,
    PIECE_SIZE = sizeof(char32_t) * LONGEST_WORD + sizeof "##"
}; /* characters; bytes */

/* -1 if there is none. */
static int32_t token_of(const wordpiece *pieces, const char *piece) {
    const json_t *found = json_object_get(pieces->tokens, piece);
    return found ? (int32_t)json_integer_value(found) : -1;
}

bool wordpiece_read(wordpiece *pieces, const char *path, bool folds_case, fontogen_error *error) {
    *pieces = (wordpiece){json_object(), .folds_case = folds_case};
    buffer text = {0};
    bool ok = text_read(path, &text, error);
    for (const char *line = buffer_text(&text); ok && *line; line += *line == '\n') {
        ok = json_object_setn_new(pieces->tokens, line, strcspn(line, "\r\n"),
                                  json_integer(pieces->count++)) == 0 ||
             fail_memory(error);
        line += strcspn(line, "\n");
    }
    buffer_release(&text);
    pieces->opening = token_of(pieces, "[CLS]");
    pieces->closing = token_of(pieces, "[SEP]");
    pieces->unknown = token_of(pieces, "[UNK]");
    return ok && ((pieces->opening >= 0 && pieces->closing >= 0 && pieces->unknown >= 0) ||
                  fail(error, FONTOGEN_BAD_FILE, "%s lacks [CLS], [SEP] or [UNK]", path));
}

void wordpiece_release(wordpiece *pieces) {
    json_decref(pieces->tokens);
    pieces->tokens = NULL;
}

static bool is_ideograph(char32_t character) {
    static const char32_t BLOCKS[][2] = {{0x3400, 0x4DBF},   {0x4E00, 0x9FFF},
                                         {0xF900, 0xFAFF},   {0x20000, 0x2A6DF},
                                         {0x2A700, 0x2CEAF}, {0x2F800, 0x2FA1F}};
    for (int i = 0; i < COUNT_OF(BLOCKS); i++)
        if (character >= BLOCKS[i][0] && character <= BLOCKS[i][1])
            return true;
    return false;
}

/* Appends the character as the model is to see it, with spaces around one that is a word itself. */
static void clean_character(const wordpiece *pieces, char32_t character, buffer *clean) {
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    bool blank = (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) ||
                 character == '\t' || character == '\n' || character == '\r';
    bool unseen = category >= UTF8PROC_CATEGORY_CC || character == 0xFFFD ||
                  (pieces->folds_case && category == UTF8PROC_CATEGORY_MN);
    bool alone = (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) ||
                 (character < 0x80 && ispunct((int)character)) || is_ideograph(character);
    if (blank || alone)
        text_append(clean, ' ');
    if (!blank && !unseen)
        text_append(clean, pieces->folds_case ? (char32_t)utf8proc_tolower((int32_t)character)
                                              : character);
    if (alone)
        text_append(clean, ' ');
}

/* A word with a part that no piece covers is one unknown token. */
static void split_word(const wordpiece *pieces, const char *word, int size, buffer *tokens) {
    int32_t found[LONGEST_WORD];
    int count = 0;
    bool known = text_length(word, size) <= LONGEST_WORD;
    for (int start = 0, end; known && start < size; start = end) {
        for (end = size; end > start; end--) {
            char piece[PIECE_SIZE];
            snprintf(piece, sizeof piece, "%s%.*s", start ? "##" : "", end - start, word + start);
            if ((found[count] = token_of(pieces, piece)) >= 0)
                break;
        }
        known = found[count++] >= 0;
    }
    buffer_append(tokens, known ? found : &pieces->unknown, (known ? count : 1) * sizeof *found);
}

void wordpiece_encode(const wordpiece *pieces, const char *text, int most, buffer *tokens) {
    char *decomposed =
        pieces->folds_case ? (char *)utf8proc_NFD((const uint8_t *)text) : strdup(text);
    buffer clean = {0};
    for (const char *rest = decomposed ? decomposed : ""; *rest;)
        clean_character(pieces, text_next(&rest), &clean);
    size_t limit = tokens->size + (most - 1) * sizeof(int32_t);
    buffer_append(tokens, &pieces->opening, sizeof(int32_t));
    for (const char *word = buffer_text(&clean);
         tokens->size < limit && *(word += strspn(word, " "));) {
        int size = (int)strcspn(word, " ");
        split_word(pieces, word, size, tokens);
        word += size;
    }
    tokens->size = tokens->size < limit ? tokens->size : limit;
    buffer_append(tokens, &pieces->closing, sizeof(int32_t));
    tokens->failed |= !decomposed || clean.failed;
    buffer_release(&clean);
    free(decomposed);
}
