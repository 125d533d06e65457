#include "make/naming.h"

#include "base/random.h"
#include "base/text.h"

#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

/* Whether any training family's name starts with this word. */
static bool is_taken(const fontogen_model *model, const char *name) {
    for (size_t i = 0; i < json_array_size(model->families); i++) {
        const char *family = json_string_value(json_array_get(model->families, i));
        if (family && strncasecmp(family, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

void invent_name(const fontogen_model *model, uint64_t seed, char name[INVENTED_NAME_SIZE]) {
    static const char *const STARTS[] = {"Al",  "Bel", "Bran", "Cal", "Cor",  "Dal", "El",  "Fal",
                                         "Fen", "Gal", "Hal",  "Ir",  "Jor",  "Kel", "Lor", "Mar",
                                         "Mel", "Nor", "Or",   "Pel", "Quil", "Ren", "Sel", "Sor",
                                         "Tal", "Tor", "Ul",   "Vel", "Wen",  "Zel"};
    static const char *const MIDDLES[] = {"ba", "ca", "da", "de", "di", "do", "ka", "ki",
                                          "ma", "me", "mi", "mo", "na", "ne", "sa", "so",
                                          "ta", "te", "ti", "va", "ve", "vi", "vo", "za"};
    static const char *const ENDS[] = {"l",  "la",  "len", "lo", "n", "na", "nde", "ne",  "nt", "r",
                                       "ra", "ren", "ris", "ro", "s", "sk", "th",  "via", "x"};
    random_stream random = {seed};
    do {
        const char *start = STARTS[random_below(&random, COUNT_OF(STARTS))];
        const char *middle = MIDDLES[random_below(&random, COUNT_OF(MIDDLES))];
        snprintf(name, INVENTED_NAME_SIZE, "%s%s%s", start, middle,
                 ENDS[random_below(&random, COUNT_OF(ENDS))]);
    } while (is_taken(model, name));
}

bool check_name(const char *name, fontogen_error *error) {
    if (!text_check("the name", name, FONTOGEN_MAX_NAME, error))
        return false;
    if (!*name || name[0] == ' ' || name[strlen(name) - 1] == ' ')
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the name must not be empty, or start or end with a space");
    for (char32_t character; (character = text_next(&name));)
        if (utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_CC)
            return fail(error, FONTOGEN_BAD_ARGUMENT, "the name holds the control character U+%04X",
                        (unsigned)character);
    return true;
}
