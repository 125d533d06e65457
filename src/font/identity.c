#include "font/identity.h"

#include "base/random.h"
#include "base/text.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { REGULAR = 400, LONGEST_POSTSCRIPT_FAMILY = 31 };

/* Each weight, and the thickest stem that it has. */
static const struct {
    const char *name;
    float stem;
} WEIGHTS[] = {{"Thin", 10},    {"ExtraLight", 15}, {"Light", 23},
               {"Regular", 36}, {"Medium", 42},     {"SemiBold", 47},
               {"Bold", 63},    {"ExtraBold", 74},  {"Black", INFINITY}};

/* The widest O of width classes 1 to 8. */
static const float WIDTHS[] = {95, 120, 150, 175, 265, 290, 330, 380};

const char *weight_name(const font_identity *identity) {
    return WEIGHTS[weight_step(identity) - 1].name;
}

/* Regular and Bold are styles of the family itself; other weights are known to older programs only
 * as families of their own. */
static bool stands_apart(const font_identity *identity) {
    return weight_step(identity) != REGULAR / 100 && !is_bold(identity);
}

font_identity font_identify(const char *family, const char *licence,
                            const float measures[MEASURE_COUNT]) {
    font_identity identity = {
        family, licence, 100, 1, measures[MEASURE_SLANT] != 0, measures[MEASURE_MONOSPACED] > 0};
    while (measures[MEASURE_STEM] > WEIGHTS[identity.weight / 100 - 1].stem)
        identity.weight += 100;
    while (identity.width_class <= COUNT_OF(WIDTHS) &&
           measures[MEASURE_O_WIDTH] > WIDTHS[identity.width_class - 1])
        identity.width_class++;
    long length = text_length(family, strlen(family)) + 1 + (long)strlen(weight_name(&identity));
    if (stands_apart(&identity) && length > FONTOGEN_MAX_NAME) /* no room to name the weight */
        identity.weight = REGULAR;
    return identity;
}

static void print_style(buffer *text, const char *weight, bool italic, const char *separator) {
    bool plain = strcmp(weight, "Regular") == 0;
    buffer_print(text, "%s%s%s", plain && italic ? "" : weight, italic && !plain ? separator : "",
                 italic ? "Italic" : "");
}

/* ASCII letters and digits only. A name that loses letters to that gains a number, to stay apart.
 */
static void print_postscript_name(buffer *text, const font_identity *identity) {
    uint8_t *plain = NULL;
    utf8proc_map((const uint8_t *)identity->family, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK);
    text->failed |= !plain;
    int kept = 0;
    bool lost = false;
    for (const uint8_t *c = plain; c && *c && kept < LONGEST_POSTSCRIPT_FAMILY; c++) {
        lost |= *c > 127;
        if ((*c >= '0' && *c <= '9') || ((*c | 32) >= 'a' && (*c | 32) <= 'z')) {
            buffer_append(text, c, 1);
            kept++;
        }
    }
    if (lost || !kept)
        buffer_print(text, "%s%08X", kept ? "" : "Font",
                     (unsigned)random_key_of_bytes(0, identity->family, strlen(identity->family)));
    buffer_print(text, "-");
    print_style(text, weight_name(identity), identity->italic, "");
    free(plain);
}

static void print_licence(buffer *text, const font_identity *identity, name_id which) {
    bool open = strcmp(identity->licence, "OFL-1.1") == 0,
         free_of_terms = strcmp(identity->licence, "CC0-1.0") == 0;
    const char *earlier = which == NAME_COPYRIGHT ? identity->earlier_copyright
                          : which == NAME_LICENCE ? identity->earlier_licence
                                                  : NULL;
    if (earlier && *earlier)
        buffer_print(text, "%s ", earlier);
    if (which == NAME_COPYRIGHT && open)
        buffer_print(
            text,
            "Copyright The %s Project Authors, and the authors of the fonts that trained the Fontogen "
            "model. Licensed under the SIL Open Font License, Version 1.1.",
            identity->family);
    else if (which == NAME_COPYRIGHT)
        buffer_print(text, "Made with Fontogen.");
    else if (which == NAME_LICENCE_URL)
        buffer_print(text, "%s",
                     open            ? "https://openfontlicense.org"
                     : free_of_terms ? "https://creativecommons.org/publicdomain/zero/1.0/"
                                     : "");
    else if (open)
        buffer_print(
            text,
            "This Font Software is licensed under the SIL Open Font License, Version 1.1. This "
            "license is available with a FAQ at: https://openfontlicense.org");
    else
        buffer_print(text, "%s",
                     free_of_terms ? "Drawn by a model trained on CC0 1.0 fonts alone."
                                   : "The licences of the fonts that trained the model may apply.");
}

/* The family's name is cut short where the two would be too long for older programs. */
static void print_family_with_weight(buffer *text, const font_identity *identity) {
    const char *end = identity->family;
    for (size_t length = strlen(weight_name(identity)) + 1; length < FONTOGEN_MAX_NAME; length++)
        text_next(&end);
    while (end > identity->family && end[-1] == ' ')
        end--;
    buffer_print(text, "%.*s %s", (int)(end - identity->family), identity->family,
                 weight_name(identity));
}

void font_name(const font_identity *identity, name_id which, buffer *text) {
    bool apart = stands_apart(identity);
    switch (which) {
    case NAME_COPYRIGHT:
    case NAME_LICENCE:
    case NAME_LICENCE_URL:
        print_licence(text, identity, which);
        break;
    case NAME_FAMILY:
        if (apart)
            print_family_with_weight(text, identity);
        else
            buffer_print(text, "%s", identity->family);
        break;
    case NAME_STYLE:
        print_style(text, is_bold(identity) ? "Bold" : "Regular", identity->italic, " ");
        break;
    case NAME_UNIQUE:
        buffer_print(text, "1.000;FTGN;");
        print_postscript_name(text, identity);
        break;
    case NAME_FULL:
        buffer_print(text, "%s ", identity->family);
        print_style(text, weight_name(identity), identity->italic, " ");
        break;
    case NAME_VERSION:
        buffer_print(text, "Version 1.000");
        break;
    case NAME_POSTSCRIPT:
        print_postscript_name(text, identity);
        break;
    case NAME_TYPOGRAPHIC_FAMILY:
        buffer_print(text, "%s", apart ? identity->family : "");
        break;
    case NAME_TYPOGRAPHIC_STYLE:
        if (apart)
            print_style(text, weight_name(identity), identity->italic, " ");
        break;
    default:
        break;
    }
}
