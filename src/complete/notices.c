#include "complete/notices.h"

#include <strings.h>

/* In any letter case, with any spaces for a space. */
static bool mentions(const char *text, const char *phrase) {
    for (; *text; text++) {
        const char *at = text, *wanted = phrase;
        for (; *wanted && (*wanted == ' ' ? strspn(at, " \t\r\n") : !strncasecmp(at, wanted, 1));
             wanted++)
            at += *wanted == ' ' ? strspn(at, " \t\r\n") : 1;
        if (!*wanted)
            return true;
    }
    return false;
}

/* The OFL's own text speaks of reserved names without reserving one. A font that was completed
 * before has given its reserved name up. */
static bool reserves_name(const font_identity *identity) {
    const char *copyright = identity->earlier_copyright, *licence = identity->earlier_licence;
    if (strstr(copyright, "trained the Fontogen model"))
        return false;
    return (mentions(copyright, "reserved font name") &&
            !mentions(copyright, "no reserved font name")) ||
           mentions(copyright, "with RFN") || mentions(licence, "with reserved font name") ||
           mentions(licence, "is a reserved font name") || mentions(licence, "are renamed");
}

static bool names_ofl(const char *text) {
    return mentions(text, "Open Font Licen") || mentions(text, "openfontlicense") ||
           strstr(text, "OFL");
}

static bool names_another_licence(const sources *read) {
    const char *copyright = read->font.identity.earlier_copyright,
               *licence = read->font.identity.earlier_licence,
               *url = buffer_text(&read->licence_url);
    if (*licence || *url)
        return !names_ofl(*licence ? licence : url);
    return !names_ofl(copyright) &&
           (mentions(copyright, "licen") || mentions(copyright, "rights reserved"));
}

bool settle_identity(sources *read, const font_identity *measured, bool renamed,
                     const fontogen_completion *given) {
    font_identity *own = &read->font.identity;
    bool reserved = reserves_name(own);
    if (strcmp(measured->licence, "OFL-1.1") == 0 && names_another_licence(read))
        tell(given,
             "the input names another licence than the SIL Open Font License. The new glyphs are "
             "under the OFL, so pass the result on only if you may put the input under it too");
    if (reserved && !renamed)
        tell(given, "the input reserves its name, so the result is called %s", measured->family);
    else if (reserved && *own->family && mentions(measured->family, own->family))
        tell(given, "the input reserves its name; only its owner may pass the result on as %s",
             measured->family);
    renamed |= reserved || !*own->family;
    own->family = renamed ? measured->family : own->family;
    own->licence = measured->licence;
    own->italic |= !own->weight && measured->italic;
    own->weight = own->weight ? own->weight : measured->weight;
    own->width_class = own->width_class ? own->width_class : measured->width_class;
    own->monospaced = measured->monospaced;
    typeface_own_strings(&read->font);
    return renamed;
}

void completed_name(const sources *read, name_id which, buffer *text) {
    font_identity alone = read->font.identity;
    const char *earlier = which == NAME_COPYRIGHT     ? alone.earlier_copyright
                          : which == NAME_LICENCE     ? alone.earlier_licence
                          : which == NAME_LICENCE_URL ? buffer_text(&read->licence_url)
                                                      : "";
    alone.earlier_copyright = alone.earlier_licence = NULL;
    buffer ours = {0};
    font_name(&alone, which, &ours);
    bool said = strstr(earlier, buffer_text(&ours)) || (which == NAME_LICENCE_URL && *earlier);
    buffer_print(text, "%s%s%s", earlier, *earlier && !said ? " " : "",
                 said ? "" : buffer_text(&ours));
    text->failed |= ours.failed;
    buffer_release(&ours);
}
