/* features.fea. Compilers add kerning and mark positions from the UFO's own data. */
#include "formats/opentype/lookups.h"
#include "formats/ufo/ufo.h"

/* The first rule of each lookup. */
typedef struct {
    const substitution *rule;
} run_start;

static void print_rule(buffer *text, const typeface *font, const substitution *rule) {
    buffer_print(text, "    sub");
    for (int i = 0; i < rule->input_count; i++)
        buffer_print(text, " %s%s", typeface_glyph(font, rule->inputs[i])->name,
                     rule->before_top_mark ? "'" : "");
    buffer_print(text, "%s by %s;\n", rule->before_top_mark ? " @top_marks" : "",
                 typeface_glyph(font, rule->output)->name);
}

static void print_lookups(buffer *text, const typeface *font, bool has_top_marks, buffer *runs) {
    const substitution *rules = (const substitution *)font->substitutions.data;
    for (int first = 0, end; first < ITEM_COUNT(substitution, &font->substitutions); first = end) {
        end = substitution_run_end(font, first);
        if (rules[first].before_top_mark && !has_top_marks)
            continue;
        int number = ITEM_COUNT(run_start, runs);
        APPEND_ITEM(run_start, runs, &rules[first]);
        buffer_print(
            text, "\nlookup rules_%d {\n%s", number,
            rules[first].before_top_mark ? "    lookupflag MarkAttachmentType @top_marks;\n" : "");
        for (int i = first; i < end; i++)
            print_rule(text, font, &rules[i]);
        buffer_print(text, "} rules_%d;\n", number);
    }
}

/* Whether no earlier run has this one's feature, or its language, or both. */
static bool is_first(const buffer *runs, const run_start *run, bool feature, bool language) {
    for (const run_start *earlier = (const run_start *)runs->data; earlier < run; earlier++)
        if ((!feature || strcmp(earlier->rule->feature, run->rule->feature) == 0) &&
            (!language || strcmp(earlier->rule->language, run->rule->language) == 0))
            return false;
    return true;
}

static void print_calls(buffer *text, const buffer *runs, const char *feature,
                        const char *language) {
    if (*language)
        buffer_print(text, "    language %s;\n", language);
    FOR_EACH (const run_start, run, runs)
        if (strcmp(run->rule->feature, feature) == 0 && strcmp(run->rule->language, language) == 0)
            buffer_print(text, "    lookup rules_%d;\n",
                         (int)(run - (const run_start *)runs->data));
}

static void print_feature(buffer *text, const buffer *runs, const char *feature) {
    const char *script = "    script latn;\n";
    buffer_print(text, "\nfeature %s {\n", feature);
    print_calls(text, runs, feature, "");
    FOR_EACH (const run_start, run, runs)
        if (*run->rule->language && strcmp(run->rule->feature, feature) == 0 &&
            is_first(runs, run, true, true)) {
            buffer_print(text, "%s", script);
            script = "";
            print_calls(text, runs, feature, run->rule->language);
        }
    buffer_print(text, "} %s;\n", feature);
}

void write_features(buffer *text, const typeface *font) {
    buffer marks = {0}, lookups = {0}, runs = {0};
    list_marks(font, ANCHOR_TOP, &marks);
    print_lookups(&lookups, font, marks.size > 0, &runs);
    buffer_print(text, "languagesystem DFLT dflt;\nlanguagesystem latn dflt;\n");
    FOR_EACH (const run_start, run, &runs)
        if (*run->rule->language && is_first(&runs, run, false, true))
            buffer_print(text, "languagesystem latn %s;\n", run->rule->language);
    const char *separator = "\n@top_marks = [";
    FOR_EACH (const int, g, &marks) {
        buffer_print(text, "%s%s", separator, typeface_glyph(font, *g)->name);
        separator = " ";
    }
    buffer_print(text, "%s", marks.size ? "];\n" : "");
    put_part(text, &lookups);
    FOR_EACH (const run_start, run, &runs)
        if (is_first(&runs, run, true, false))
            print_feature(text, &runs, run->rule->feature);
    text->failed |= marks.failed || runs.failed;
    buffer_release(&marks);
    buffer_release(&runs);
}
