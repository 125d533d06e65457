#include "answer.h"

#include "base64.h"
#include "failure.h"

#include <string.h>

enum { DIGITS = 15 /* so that 0.1 is printed as it was read */ };

bool answer_json(answer *given, json_t *value, fontogen_error *error) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    json_decref(value);
    free(given->body);
    *given = (answer){HTTP_OK, "", text, text ? strlen(text) + 1 : 0};
    if (!text)
        return lack_memory(error);
    text[given->size - 1] = '\n';
    return true;
}

void answer_refusal(answer *given, int status, const char *message) {
    /* A message may have been cut inside a character. */
    json_t *text = NULL;
    for (size_t length = strlen(message); !text && length; length--)
        text = json_stringn(message, length);
    answer_json(given, json_pack("{sosi}", "error", text, "status", status), &(fontogen_error){0});
    given->status = status;
}

void answer_error(answer *given, const fontogen_error *error) {
    bool theirs = error->status == FONTOGEN_BAD_ARGUMENT || error->status == FONTOGEN_BAD_FILE;
    answer_refusal(given, theirs ? HTTP_BAD_REQUEST : HTTP_FAILED, error->message);
}

bool answer_wrap_file(answer *given, fontogen_error *error) {
    return answer_json(given,
                       json_pack("{s{ssso}}", "file", "name", given->name, "data",
                                 base64_encode(given->body, given->size)),
                       error);
}
