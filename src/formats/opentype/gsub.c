/* Alternates and ligatures. */
#include "formats/opentype/lookups.h"

int substitution_run_end(const typeface *font, int first) {
    const substitution *rules = (const substitution *)font->substitutions.data;
    const substitution *model = &rules[first];
    int end = first + 1;
    while (end < ITEM_COUNT(substitution, &font->substitutions) &&
           strcmp(rules[end].feature, model->feature) == 0 &&
           strcmp(rules[end].language, model->language) == 0 &&
           (rules[end].input_count > 1) == (model->input_count > 1) &&
           rules[end].before_top_mark == model->before_top_mark)
        end++;
    return end;
}

/* A longer ligature goes before one that starts it. */
static int by_inputs(const void *a, const void *b) {
    const substitution *first = a, *second = b;
    int order = first->inputs[0] - second->inputs[0];
    order = order ? order : second->input_count - first->input_count;
    return order ? order : first->output - second->output;
}

/* Rules in order, in sets that start with one glyph. */
typedef struct {
    buffer rules, first_glyphs;
} rule_sets;

static void put_singles(buffer *table, const rule_sets *sets) {
    int last = -1;
    FOR_EACH (const substitution, rule, &sets->rules) {
        if (rule->inputs[0] != last)
            PUT16(table, rule->output);
        last = rule->inputs[0];
    }
}

static void put_ligatures(buffer *table, const rule_sets *sets, size_t start) {
    const substitution *rules = (const substitution *)sets->rules.data;
    int count = ITEM_COUNT(substitution, &sets->rules);
    size_t record = table->size;
    buffer_extend(table, 2 * (size_t)ITEM_COUNT(int, &sets->first_glyphs));
    for (int first = 0, end = 0; first < count; first = end, record += 2) {
        while (end < count && rules[end].inputs[0] == rules[first].inputs[0])
            end++;
        size_t set = table->size;
        link_here(table, record, start);
        PUT16(table, end - first);
        buffer_extend(table, 2 * (size_t)(end - first));
        for (int i = first; i < end; i++) {
            link_here(table, set + 2 + 2 * (size_t)(i - first), set);
            PUT16(table, rules[i].output, rules[i].input_count);
            put_words(table, rules[i].inputs + 1, rules[i].input_count - 1);
        }
    }
}

/* Calls a lookup on its glyphs where the next top mark follows with only other marks between. */
static void put_context(lookup_list *list, const substitution *model, int called,
                        const buffer *glyphs, const buffer *top_marks) {
    buffer *table = &list->subtables;
    start_lookup(list, model->feature, model->language, CHAINED_SUBSTITUTION,
                 only_marks_of(ANCHOR_TOP));
    size_t start = start_subtable(list);
    PUT16(table, 3, 0, 1, 0, 1, 0, 1, 0, called); /* nothing before, one input, one after */
    link_here(table, start + 6, start);
    put_coverage(table, glyphs);
    link_here(table, start + 10, start);
    put_coverage(table, top_marks);
}

static void put_run(lookup_list *list, const substitution *rules, int count,
                    const buffer *top_marks) {
    rule_sets sets = {0};
    buffer_append(&sets.rules, rules, count * sizeof *rules);
    sort_items(&sets.rules, sizeof *rules, by_inputs);
    int last = -1;
    FOR_EACH (const substitution, rule, &sets.rules)
        if (rule->inputs[0] != last)
            APPEND_ITEM(int, &sets.first_glyphs, last = rule->inputs[0]);
    buffer *table = &list->subtables;
    bool joining = rules->input_count > 1;
    int index = start_lookup(list, rules->before_top_mark ? "" : rules->feature, rules->language,
                             joining ? LIGATURE_SUBSTITUTION : SINGLE_SUBSTITUTION, 0);
    size_t start = start_subtable(list);
    PUT16(table, joining ? 1 : 2, 0, ITEM_COUNT(int, &sets.first_glyphs));
    if (joining)
        put_ligatures(table, &sets, start);
    else
        put_singles(table, &sets);
    link_here(table, start + 2, start);
    put_coverage(table, &sets.first_glyphs);
    if (rules->before_top_mark)
        put_context(list, rules, index, &sets.first_glyphs, top_marks);
    table->failed |= sets.rules.failed;
    buffer_release(&sets.rules);
    buffer_release(&sets.first_glyphs);
}

void write_gsub(buffer *table, const typeface *font) {
    const substitution *rules = (const substitution *)font->substitutions.data;
    lookup_list list = {0};
    buffer top_marks = {0};
    list_marks(font, ANCHOR_TOP, &top_marks);
    for (int first = 0, end; first < ITEM_COUNT(substitution, &font->substitutions); first = end) {
        end = substitution_run_end(font, first);
        if (top_marks.size || !rules[first].before_top_mark)
            put_run(&list, rules + first, end - first, &top_marks);
    }
    table->failed |= top_marks.failed;
    buffer_release(&top_marks);
    put_lookup_list(table, &list, GSUB_EXTENSION);
}
