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

/* Appends the input's notice without ours, which it has if it was completed before. */
static void append_earlier(buffer *text, const font_identity *identity, name_id which) {
    const char *earlier =
        which == NAME_COPYRIGHT ? identity->earlier_copyright : identity->earlier_licence;
    font_identity alone = *identity;
    alone.earlier_copyright = alone.earlier_licence = NULL;
    buffer ours = {0};
    font_name(&alone, which, &ours);
    size_t length = strlen(earlier);
    if (length >= ours.size && strcmp(earlier + length - ours.size, buffer_text(&ours)) == 0)
        length -= ours.size + (length > ours.size && earlier[length - ours.size - 1] == ' ');
    buffer_append(text, earlier, length);
    buffer_release(&ours);
}

/* A font that is written afresh has our licence's address, so the input's joins its licence. */
static void settle_notices(sources *read) {
    font_identity *own = &read->font.identity;
    const char *url = buffer_text(&read->licence_url);
    buffer copyright = {0}, licence = {0};
    append_earlier(&copyright, own, NAME_COPYRIGHT);
    append_earlier(&licence, own, NAME_LICENCE);
    if (!read->file && !names_ofl(url) && !strstr(buffer_text(&licence), url))
        buffer_print(&licence, "%s%s", licence.size ? " " : "", url);
    own->earlier_copyright = buffer_text(&copyright);
    own->earlier_licence = buffer_text(&licence);
    typeface_own_strings(&read->font);
    read->font.strings.failed |= copyright.failed || licence.failed;
    buffer_release(&copyright);
    buffer_release(&licence);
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
    settle_notices(read);
    return renamed;
}

void completed_name(const sources *read, name_id which, buffer *text) {
    if (which == NAME_LICENCE_URL && read->licence_url.size)
        buffer_print(text, "%s", buffer_text(&read->licence_url));
    else
        font_name(&read->font.identity, which, text);
}
