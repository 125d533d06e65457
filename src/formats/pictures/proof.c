/* One web page that needs no other file, and runs no script. */
#include "base/text.h"
#include "formats/markup.h"
#include "formats/opentype/tables.h"
#include "formats/opentype/woff2.h"
#include "formats/pictures/pictures.h"
#include "formats/reading/read_typeface.h"

#include <utf8proc.h>

static const char STYLE[] =
    ":root { color-scheme: light dark; }\n"
    "body { max-width: 72rem; margin: 0 auto; padding: 2rem 1.5rem 4rem;\n"
    "  font: 15px/1.5 system-ui, sans-serif; }\n"
    "h1 { margin: 0; font-size: clamp(2.5rem, 9vw, 6rem); overflow-wrap: anywhere; }\n"
    "h2 { margin: 3rem 0 1rem; padding-top: .5rem; border-top: 1px solid #8886;\n"
    "  font-size: .8rem; letter-spacing: .08em; text-transform: uppercase; }\n"
    "small { display: block; font: 12px/1.5 system-ui, sans-serif; opacity: .65; }\n"
    "p { margin: 0 0 .8rem; }\n"
    "p.font { font-size: 28px; overflow-wrap: anywhere; }\n"
    ".line { overflow: hidden; white-space: nowrap; }\n"
    ".columns { columns: 20rem; column-gap: 2rem; }\n"
    ".columns p { break-inside: avoid; }\n"
    ".grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(4.5rem, 1fr));\n"
    "  font-size: 40px; text-align: center; }\n"
    ".grid div { padding: .3rem 0; outline: 1px solid #8883; }\n"
    "pre { padding: 1rem; background: #8882; white-space: pre-wrap; overflow-wrap: anywhere; }\n";

static const char PANGRAM[] = "The quick brown fox jumps over the lazy dog";
static const char PARAGRAPH[] =
    "A typeface is judged in the mass, where no single letter should catch the eye. When the "
    "spaces between letters match the spaces within them, a line of text takes on an even grey, "
    "and the reader, who is after the words, forgets the type. Just 26 letters, 10 figures and a "
    "few points (commas, stops, “quotes”) do all the work. Why ask for more?";
static const char KERNED[] = "AVATAR Type Wave LYNX “Yes,” F.P. Today 7.4 r, y.";

static const struct {
    const char *tag, *name, *text;
} LANGUAGES[] = {
    {"pl", "Polish", "Pchnąć w tę łódź jeża lub ośm skrzyń fig. ZAŻÓŁĆ GĘŚLĄ JAŹŃ"},
    {"cs", "Czech", "Příliš žluťoučký kůň úpěl ďábelské ódy. ŽLUŤOUČKÝ KŮŇ"},
    {"fr", "French", "« Le cœur déçu mais l’âme plutôt naïve », ça va. ÉTÉ À NOËL"},
    {"de", "German", "„Zwölf Boxkämpfer jagen Viktor quer über den großen Deich.“ GRÖẞE"},
    {"tr", "Turkish", "Pijamalı hasta yağız şoföre çabucak güvendi. İSTANBUL, AĞRI"},
    {"is", "Icelandic", "Kæmi ný öxi hér, ykist þjófum nú bæði víl og ádrepa. ÞÓRÐUR"}};

static const struct {
    const char *tag, *name, *text;
} FEATURES[] = {{"kern", "Kerning", KERNED},
                {"liga", "Ligatures", "first flight, official"},
                {"tnum", "Tabular figures", "1,111.17 4,080.96"},
                {"case", "Case-sensitive forms", "(A-Z) [H–I] {QED}"}};

typedef struct {
    const fontogen_font *font;
    typeface design;
    buffer *html;
} proof;

/* A sample is shown only if no other font would have to stand in. */
static bool can_set(const proof *page, const char *text) {
    for (char32_t c; (c = text_next(&text));)
        if (typeface_find(&page->design, c) < 0)
            return false;
    return true;
}

static void print_sample(const proof *page, const char *attributes, const char *label,
                         const char *text) {
    buffer_print(page->html, "<p %s><small>%s</small>", attributes, label);
    print_xml_text(page->html, text);
    buffer_print(page->html, "</p>\n");
}

static void print_base64(buffer *text, const buffer *bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < bytes->size ? bytes->data[at + i] : 0);
        char digits[4];
        for (size_t i = 0; i < 4; i++)
            digits[i] = (char)(at + i <= bytes->size ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
        buffer_append(text, digits, sizeof digits);
    }
    text->failed |= bytes->failed;
}

static void print_head(const proof *page) {
    const font_identity *identity = &page->design.identity;
    buffer *html = page->html, packed = {0}, url = {0};
    buffer_print(html, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width\">\n<title>");
    print_xml_text(html, fontogen_font_name(page->font));
    buffer_print(html, "</title>\n<style>\n");
    woff2_write(&page->font->tables, &packed);
    buffer_print(&url, "data:font/woff2;base64,");
    print_base64(&url, &packed);
    font_face_rule(page->font, buffer_text(&url), html);
    buffer_print(html, "%s.font { font-family: ", STYLE);
    print_css_string(html, identity->family);
    buffer_print(html,
                 ", system-ui; font-weight: %d; font-style: %s;\n"
                 "  line-height: normal; font-synthesis: none; }\n</style>\n<h1 class=\"font\">",
                 identity->weight, identity->italic ? "italic" : "normal");
    print_xml_text(html, fontogen_font_name(page->font));
    buffer_print(html, "</h1>\n");
    html->failed |= url.failed;
    buffer_release(&packed);
    buffer_release(&url);
}

/* The pangram, or as much of the font's own characters. */
static void choose_line(const proof *page, buffer *line) {
    if (can_set(page, PANGRAM))
        buffer_print(line, "%s", PANGRAM);
    FOR_EACH (const font_glyph, source, &page->design.glyphs)
        if (line->size < strlen(PANGRAM) && source->points.size && !source->is_mark)
            text_append(line, source->character);
}

static void print_sizes(const proof *page, const char *line) {
    static const int SIZES[] = {96, 64, 48, 32, 24, 16, 14, 12};
    char attributes[96], label[32];
    buffer_print(page->html, "<h2>Try it</h2>\n<p class=\"font\" style=\"font-size:48px\" "
                             "contenteditable spellcheck=\"false\">");
    print_xml_text(page->html, line);
    buffer_print(page->html, "</p>\n<h2>Sizes</h2>\n");
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        snprintf(attributes, sizeof attributes, "class=\"font line\" style=\"font-size:%dpx\"",
                 SIZES[i]);
        snprintf(label, sizeof label, "%d px", SIZES[i]);
        print_sample(page, attributes, label, line);
    }
    axis_range axis = find_axis(&page->font->tables, "wght");
    if (axis.low < axis.high)
        buffer_print(page->html, "<h2>Weights</h2>\n");
    for (int weight = 100; weight <= 900; weight += 100)
        if ((float)weight >= axis.low && (float)weight <= axis.high) {
            snprintf(attributes, sizeof attributes, "class=\"font line\" style=\"font-weight:%d\"",
                     weight);
            snprintf(label, sizeof label, "%d", weight);
            print_sample(page, attributes, label, line);
        }
}

static void print_text(const proof *page) {
    if (can_set(page, PARAGRAPH)) {
        buffer_print(page->html, "<h2>Text</h2>\n<div class=\"columns\">\n");
        print_sample(page, "class=\"font\" style=\"font-size:20px\"", "20 px", PARAGRAPH);
        print_sample(page, "class=\"font\" style=\"font-size:16px\"", "16 px", PARAGRAPH);
        print_sample(page, "class=\"font\" style=\"font-size:13px\"", "13 px", PARAGRAPH);
        buffer_print(page->html, "</div>\n");
    }
    const char *heading = "<h2>Languages</h2>\n";
    for (int i = 0; i < COUNT_OF(LANGUAGES); i++)
        if (can_set(page, LANGUAGES[i].text)) {
            char attributes[32];
            snprintf(attributes, sizeof attributes, "class=\"font\" lang=\"%s\"", LANGUAGES[i].tag);
            buffer_print(page->html, "%s", heading);
            heading = "";
            print_sample(page, attributes, LANGUAGES[i].name, LANGUAGES[i].text);
        }
}

static bool has_feature(const typeface *design, const char *tag) {
    FOR_EACH (const substitution, rule, &design->substitutions)
        if (strcmp(rule->feature, tag) == 0)
            return true;
    return strcmp(tag, "kern") == 0 && design->kerning.size;
}

static void print_features(const proof *page) {
    const char *heading = "<h2>Features</h2>\n";
    for (int i = 0; i < COUNT_OF(FEATURES); i++) {
        if (!has_feature(&page->design, FEATURES[i].tag) || !can_set(page, FEATURES[i].text))
            continue;
        buffer_print(page->html, "%s", heading);
        heading = "";
        for (int on = 0; on <= 1; on++) {
            char attributes[96], label[64];
            snprintf(attributes, sizeof attributes,
                     "class=\"font\" style=\"font-feature-settings:'%s' %d\"", FEATURES[i].tag, on);
            snprintf(label, sizeof label, "%s (%s) %s", FEATURES[i].name, FEATURES[i].tag,
                     on ? "on" : "off");
            print_sample(page, attributes, label, FEATURES[i].text);
        }
    }
}

/* Each character between straight and round ones: the way that spacing is judged. */
static void print_spacing(const proof *page) {
    static const struct {
        const char *label, *characters;
        char straight, round;
    } SETS[] = {{"Capitals", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 'H', 'O'},
                {"Small letters", "abcdefghijklmnopqrstuvwxyz", 'n', 'o'},
                {"Figures", "0123456789", '1', '0'},
                {"Punctuation", ".,:;!?'\"-/()&@*", 'n', 'o'}};
    const char *heading = "<h2>Spacing</h2>\n";
    for (int i = 0; i < COUNT_OF(SETS); i++) {
        buffer line = {0};
        for (const char *c = SETS[i].characters; *c; c++) {
            char s = SETS[i].straight, r = SETS[i].round,
                 word[] = {s, s, *c, s, r, *c, r, r, ' ', 0};
            if (can_set(page, word))
                buffer_print(&line, "%s", word);
        }
        if (line.size) {
            buffer_print(page->html, "%s", heading);
            heading = "";
            print_sample(page, "class=\"font\"", SETS[i].label, buffer_text(&line));
        }
        page->html->failed |= line.failed;
        buffer_release(&line);
    }
}

static void print_characters(const proof *page) {
    buffer mappings = {0};
    typeface_mappings(&page->design, &mappings);
    buffer_print(page->html, "<h2>Characters</h2>\n<div class=\"font grid\">\n");
    FOR_EACH (const character_mapping, m, &mappings) {
        utf8proc_category_t category = utf8proc_category((int32_t)m->character);
        bool hangs = category == UTF8PROC_CATEGORY_MN;
        if (category < UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CO)
            buffer_print(page->html, "<div>%s&#x%X;<small>%04X</small></div>\n",
                         hangs ? "&nbsp;" : "", (unsigned)m->character, (unsigned)m->character);
    }
    buffer_print(page->html, "</div>\n");
    page->html->failed |= mappings.failed;
    buffer_release(&mappings);
}

static void print_use(const proof *page) {
    buffer file = {0}, rule = {0}, *html = page->html;
    read_name(sfnt_find(&page->font->tables, "name"), NAME_POSTSCRIPT, &file);
    buffer_print(&file, ".woff2");
    font_face_rule(page->font, buffer_text(&file), &rule);
    buffer_print(html, "<h2>On a site</h2>\n<p>Save the font as ");
    print_xml_text(html, buffer_text(&file));
    buffer_print(html, " beside a style sheet with this rule.</p>\n<pre>");
    print_xml_text(html, buffer_text(&rule));
    buffer_print(html, "</pre>\n<h2>Licence</h2>\n<p>");
    print_xml_name(html, page->font, NAME_COPYRIGHT);
    buffer_print(html, "</p>\n<p>");
    print_xml_name(html, page->font, NAME_LICENCE);
    buffer_print(html, "</p>\n</html>\n");
    html->failed |= file.failed || rule.failed;
    buffer_release(&file);
    buffer_release(&rule);
}

bool write_proof(const fontogen_font *font, buffer *html, fontogen_error *error) {
    proof page = {.font = font, .html = html};
    buffer line = {0};
    bool ok = font_typeface(font, &page.design, error);
    if (ok) {
        choose_line(&page, &line);
        print_head(&page);
        print_sizes(&page, buffer_text(&line));
        print_text(&page);
        print_features(&page);
        print_spacing(&page);
        print_characters(&page);
        print_use(&page);
    }
    html->failed |= line.failed;
    buffer_release(&line);
    typeface_release(&page.design);
    return ok;
}
