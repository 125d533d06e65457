#include "base/text.h"

#include "base/file.h"

#include <string.h>
#include <utf8proc.h>

enum { TEXT_LIMIT_MB = 64, LONGEST_CHARACTER = 4 };

long text_length(const char *text, size_t size) {
    long length = 0;
    for (size_t at = 0; at < size; length++) {
        int32_t character;
        utf8proc_ssize_t used =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &character);
        if (used <= 0 || character == 0)
            return -1;
        at += used;
    }
    return length;
}

char32_t text_next(const char **text) {
    int32_t character = 0;
    utf8proc_ssize_t used = **text ? utf8proc_iterate((const uint8_t *)*text, -1, &character) : 0;
    if (used <= 0)
        return 0;
    *text += used;
    return (char32_t)character;
}

void text_append(buffer *text, char32_t character) {
    uint8_t encoded[LONGEST_CHARACTER];
    if (character && utf8proc_codepoint_valid((int32_t)character))
        buffer_append(text, encoded, utf8proc_encode_char((int32_t)character, encoded));
}

bool text_check(const char *what, const char *text, long limit, fontogen_error *error) {
    size_t most_bytes = (size_t)limit * LONGEST_CHARACTER, size = strnlen(text, most_bytes + 1);
    long length = size > most_bytes ? limit + 1 : text_length(text, size);
    if (length < 0)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "%s is not UTF-8", what);
    return length <= limit ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "%s is over %ld characters", what, limit);
}

bool text_read(const char *path, buffer *text, fontogen_error *error) {
    static const char MARK[] = "\uFEFF";
    if (!file_read(path, MEGABYTES(TEXT_LIMIT_MB), text, error))
        return false;
    if (strncmp(buffer_text(text), MARK, strlen(MARK)) == 0) {
        text->size -= strlen(MARK);
        memmove(text->data, text->data + strlen(MARK), text->size + 1);
    }
    return text_length(buffer_text(text), text->size) >= 0 ||
           fail(error, FONTOGEN_BAD_FILE, "%s is not UTF-8; save it in that encoding", path);
}
