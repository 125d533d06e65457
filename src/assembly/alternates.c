/* The OpenType features. Rules are added in the order in which they are to apply. */
#include "assembly/compose.h"
#include "assembly/steps.h"
#include "outline/split.h"

#include <stdio.h>

static const char *const DOTTED_I_LANGUAGES[] = {"AZE ", "CRT ", "KAZ ", "TAT ", "TRK "};
static const char *const COMMA_LANGUAGES[] = {"MOL ", "ROM "};
static const char32_t CENTRED_ON_CAPITALS[] = U"()[]{}-–—«»‹›·•@¡¿";

/* NULL where the fount lacks either sort. */
static substitution *add_rule(fount *font, const char *feature, const char *language, char32_t from,
                              sort_key to) {
    int input = fount_find(font, from, USUAL), output = fount_find(font, to.character, to.form);
    if (input == NO_SORT || output == NO_SORT)
        return NULL;
    substitution *rule = &font->rules[font->rule_count++];
    *rule = (substitution){.input_count = 1, .inputs = {input}, .output = output};
    snprintf(rule->feature, sizeof rule->feature, "%s", feature);
    snprintf(rule->language, sizeof rule->language, "%s", language);
    return rule;
}

static void drop_dots_under_marks(fount *font) {
    const struct {
        char32_t dotted;
        sort_key dotless;
    } letters[] = {{'i', {U'ı'}}, {'j', {U'ȷ'}}, {U'į', {U'į', DOTLESS}}};
    if (font->options.capitals)
        return;
    if (fount_sort(font, 'i', USUAL))
        compose(font, letters[2].dotless, (spelling){U'ı', OGONEK});
    for (int i = 0; i < COUNT_OF(letters); i++) {
        substitution *rule = add_rule(font, "ccmp", "", letters[i].dotted, letters[i].dotless);
        if (rule)
            rule->before_top_mark = true;
    }
}

/* The raised dot of l·l takes little room, and sits between the ascenders. */
static void add_catalan_dot(fount *font) {
    const sort *usual = fount_sort(font, U'·', USUAL);
    if (!usual)
        return;
    box bounds = fount_bounds(font, usual);
    float advance = font->plan.pitch || font->options.pixel
                        ? usual->own.advance
                        : fount_round(font, 0.9f * box_size(bounds).x);
    point shift = {(advance - usual->own.advance) / 2, 0.56f * CAP_HEIGHT - box_middle(bounds).y};
    add_moved(font, (sort_key){U'·', CATALAN}, U'·', fount_point(font, shift))->own.advance =
        advance;
    add_rule(font, "locl", "CAT ", U'·', (sort_key){U'·', CATALAN});
}

static void add_local_forms(fount *font) {
    sort_key turkish = {'i', TURKISH}; /* which no ligature takes, and which keeps its dot */
    if (font->options.capitals)
        compose(font, turkish, (spelling){'I', DOT_ABOVE});
    else
        add_moved(font, turkish, 'i', (point){0, 0});
    for (int i = 0; i < COUNT_OF(DOTTED_I_LANGUAGES); i++)
        add_rule(font, "locl", DOTTED_I_LANGUAGES[i], 'i', turkish);
    for (int i = 0; i < COUNT_OF(COMMA_LANGUAGES); i++) {
        add_rule(font, "locl", COMMA_LANGUAGES[i], U'Ş', (sort_key){U'Ș'});
        add_rule(font, "locl", COMMA_LANGUAGES[i], U'ş', (sort_key){U'ș'});
    }
    add_catalan_dot(font);
}

static void add_case_forms(fount *font) {
    for (const char32_t *c = CENTRED_ON_CAPITALS; *c; c++) {
        const sort *usual = fount_sort(font, *c, USUAL);
        if (!usual)
            continue;
        float lift = CAP_HEIGHT / 2.f - box_middle(fount_bounds(font, usual)).y;
        point shift = fount_point(font, (point){0, lift});
        if (!font->options.capitals) {
            add_moved(font, (sort_key){*c, CASE}, *c, shift);
            add_rule(font, "case", "", *c, (sort_key){*c, CASE});
        } else if (!fount_is_fixed(font, *c)) {
            outline_shift(&fount_sort(font, *c, USUAL)->own.shape, shift);
        }
    }
    for (const mark_kind *mark = MARKS; mark < MARKS + MARK_COUNT; mark++)
        add_rule(font, "case", "", mark->combining, (sort_key){mark->combining, CASE});
}

/* Their advance is the zero's. One that is too wide for it is squeezed. */
static void add_tabular_figures(fount *font) {
    const sort *zero = fount_sort(font, '0', USUAL);
    float cell = font->options.pixel, pitch = zero ? fount_round(font, zero->own.advance) : 0;
    for (char32_t figure = '0'; zero && !font->plan.pitch && figure <= '9'; figure++) {
        const sort *usual = fount_sort(font, figure, USUAL);
        if (!usual)
            continue;
        box ink = fount_bounds(font, usual);
        float room = (pitch + box_size(fount_bounds(font, zero)).x) / 2;
        float squeeze = cell ? 1 : lesser(greater(room, 0.96f * pitch) / box_size(ink).x, 1);
        float spare = (pitch - squeeze * box_size(ink).x) / 2;
        float lean = clamp(box_middle(ink).x - usual->own.advance / 2, -fabsf(spare), fabsf(spare));
        float shift = fount_round(font, spare + lean - squeeze * ink.low.x - (cell ? 1.f : 0));
        sort *made = fount_add(font, figure, TABULAR);
        made->own = (glyph){pitch, usual->own.shape};
        outline_transform(&made->own.shape, &(transform){squeeze, 0, 1, {shift, 0}});
        add_rule(font, "tnum", "", figure, (sort_key){figure, TABULAR});
    }
}

void add_alternates(fount *font) {
    drop_dots_under_marks(font);
    add_local_forms(font);
    add_case_forms(font);
    add_tabular_figures(font);
}
