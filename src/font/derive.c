#include "font/derive.h"

#include "font/derive_kit.h"
#include "outline/offset.h"

/* The kit is measured on these. */
static const char32_t MEASURED[] = U"Hio-.";

/* In order, so that a recipe may use an earlier one's result. A glyph that is its own source is
 * drawn, and then adjusted. */
static const struct {
    char32_t result;
    const char32_t *sources;
    builder *build;
} RECIPES[] = {
    {'[', U"[(", match_parenthesis},
    {'{', U"{(", match_parenthesis},
    {')', U"(", build_turned},
    {']', U"[", build_turned},
    {'}', U"{", build_turned},
    {'\\', U"/", build_mirrored},
    {U'’', U",", build_quote},
    {U'‚', U",", build_quote},
    {U'‘', U"’", build_turned},
    {U'”', U"’", build_doubled},
    {U'“', U"‘", build_doubled},
    {U'„', U"‚", build_doubled},
    {'"', U"'", build_doubled},
    {U'…', U".", build_ellipsis},
    {U'·', U".", build_centred},
    {U'•', U"", build_centred},
    {':', U".", build_dotted},
    {';', U",", build_dotted},
    {U'–', U"-", build_dash},
    {U'—', U"-", build_dash},
    {U'¡', U"!", build_inverted},
    {U'¿', U"?", build_inverted},
    {'+', U"", build_operator},
    {U'−', U"", build_operator},
    {U'×', U"", build_operator},
    {U'÷', U"", build_operator},
    {'=', U"", build_operator},
    {'<', U"", build_operator},
    {'~', U"", build_operator},
    {'^', U"", build_operator},
    {'>', U"<", build_mirrored},
    {'_', U"", build_rule},
    {'|', U"", build_rule},
    {U'‹', U"", build_guillemet},
    {U'«', U"", build_guillemet},
    {U'›', U"‹", build_mirrored},
    {U'»', U"«", build_mirrored},
    {U'ª', U"a", build_superior},
    {U'º', U"o", build_superior},
    {U'™', U"TM", build_superior},
    {U'©', U"C", build_circled},
    {U'®', U"R", build_circled},
    {U'°', U"", build_circled},
    {U'´', U"", build_slanted_mark},
    {U'˝', U"", build_slanted_mark},
    {'`', U"´", build_mirrored},
    {U'ˆ', U"", build_pointed_mark},
    {U'ˇ', U"ˆ", build_turned},
    {U'˜', U"", build_curved_mark},
    {U'˘', U"", build_curved_mark},
    {U'˚', U"", build_curved_mark},
    {U'¯', U"", build_curved_mark},
    {U'˙', U"", build_dot_mark},
    {U'¨', U"", build_dot_mark},
    {U'¸', U"", build_hook},
    {U'˛', U"", build_hook},
    {U'\u0326', U",", build_comma_below},
    {'j', U"j", match_dot},
    {U'ı', U"i", build_dotless},
    {U'ȷ', U"j", build_dotless},
    {U'Ð', U"D", build_barred},
    {U'đ', U"d", build_barred},
    {U'Ħ', U"H", build_barred},
    {U'ħ', U"h", build_barred},
    {U'Ł', U"L", build_slashed},
    {U'ł', U"l", build_slashed},
    {U'Ø', U"O", build_slashed},
    {U'ø', U"o", build_slashed},
    {U'ẞ', U"I", build_capital_sharp_s},
};

static void mark_all(bool *marked, const char32_t *characters) {
    for (; *characters; characters++)
        marked[glyph_of(*characters)] = true;
}

void derive_sources(const bool wanted[GLYPH_COUNT], bool to_draw[GLYPH_COUNT]) {
    memcpy(to_draw, wanted, GLYPH_COUNT * sizeof *wanted);
    for (int r = COUNT_OF(RECIPES) - 1; r >= 0; r--) {
        bool *result = &to_draw[glyph_of(RECIPES[r].result)];
        if (!*result)
            continue;
        *result = false;
        mark_all(to_draw, RECIPES[r].sources);
        mark_all(to_draw, MEASURED);
    }
}

void derive_dependents(bool changed[GLYPH_COUNT]) {
    for (int r = 0; r < COUNT_OF(RECIPES); r++)
        for (const char32_t *c = RECIPES[r].sources; *c && *RECIPES[r].sources != RECIPES[r].result;
             c++)
            changed[glyph_of(RECIPES[r].result)] |= changed[glyph_of(*c)];
}

float mark_gap(const finish_plan *plan) {
    return roundf(0.115f * CAP_HEIGHT - 0.13f * lesser(plan->small_stem, 70));
}

void finish_strokes(const kit *tools, outline *shape, float thickness) {
    if (tools->round_ends)
        round_corners(shape, thickness / 2);
}

void set_bearings(glyph *made, float bearing) {
    box bounds = glyph_bounds(made);
    outline_shift(&made->shape, (point){roundf(bearing) - bounds.low.x, 0});
    made->advance = box_size(bounds).x + 2 * roundf(bearing);
}

void shrink(outline *shape, point scale, nib strokes, float restored) {
    outline_transform(shape, &(transform){scale.x, 0, scale.y, {0, 0}});
    outline_embolden(shape,
                     times((point){(1 - scale.x) * strokes.upright, (1 - scale.y) * strokes.level},
                           restored / 2));
}

void repeat(outline *shape, float step) {
    outline copy = *shape;
    outline_shift(&copy, (point){roundf(step), 0});
    outline_append(shape, &copy);
}

static bool has_all(const face *source, const char32_t *characters) {
    while (*characters && is_drawn(face_glyph(source, *characters)))
        characters++;
    return !*characters;
}

static kit kit_for(const face *source, const finish_plan *plan) {
    const float heavy = 105; /* a stem that is twice as thick as its accents */
    const glyph *o = face_glyph(source, 'o');
    const outline *hyphen = &face_glyph(source, '-')->shape;
    float stem = greater(plan->small_stem, 3), width = box_size(glyph_bounds(o)).x;
    float thick = 1.05f * stem / (1 + stem / heavy);
    int curves = 0;
    for (int i = 0; i < hyphen->node_count; i++)
        curves += hyphen->nodes[i].curved;
    return (kit){source,
                 plan,
                 width,
                 clamp((o->advance - width) / 2, 6, 20),
                 .mark = {thick, clamp(0.8f * plan->hairline, 0.36f * thick, 0.85f * thick)},
                 .sign = roundf(clamp(plan->hairline, 0.62f * thick, thick)),
                 .round_ends = curves >= 4 || plan->handwritten};
}

void derive_missing(face *built, const finish_plan *plan, const bool fixed[GLYPH_COUNT]) {
    if (!has_all(built, U"Ho."))
        return;
    kit tools = kit_for(built, plan);
    for (int r = 0; r < COUNT_OF(RECIPES); r++) {
        int result = glyph_of(RECIPES[r].result);
        const char32_t *sources = RECIPES[r].sources;
        if (fixed[result] || !has_all(built, sources))
            continue;
        glyph made = *sources ? *face_glyph(built, *sources) : (glyph){0};
        RECIPES[r].build(&tools, RECIPES[r].result, &made);
        built->glyphs[result] = made;
    }
}

void derive_glyphs(face *built, const finish_plan *plan) {
    derive_missing(built, plan, (bool[GLYPH_COUNT]){0});
}
