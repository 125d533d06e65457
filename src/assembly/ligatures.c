/* fi and fl as one glyph each, in a face whose f would run into the dot or the ascender. */
#include "assembly/compose.h"
#include "assembly/profile.h"
#include "assembly/steps.h"

typedef struct {
    char32_t second,
        part; /* the letter after f, and what stands for it: f's hood is the dot of i */
} ligature;

static const ligature LIGATURES[] = {{'i', U'ı'}, {'l', 'l'}};

/* The least paper between f and a letter after it, below and above the x-height. */
static point gaps_after_f(fount *font, const rhythm *beat, char32_t second) {
    profile f[2], next[2];
    profiles_of(font, fount_sort(font, 'f', USUAL), f);
    profiles_of(font, fount_sort(font, second, USUAL), next);
    point least = {NO_INK, NO_INK};
    for (int b = BASELINE_BAND; b < BAND_COUNT; b++) {
        float *gap = b <= beat->x_band ? &least.x : &least.y;
        *gap = lesser(*gap, f[AS_FIRST].gaps[b] + next[AS_SECOND].gaps[b]);
    }
    return least;
}

static bool collides(fount *font, ligature pair) {
    const assembly_options *options = &font->options;
    rhythm beat;
    if (font->plan.pitch || options->pixel || options->capitals || options->decorated ||
        !fount_sort(font, 'f', USUAL) || !fount_sort(font, pair.second, USUAL) ||
        !fount_sort(font, pair.part, USUAL) || !rhythm_of(font, &beat))
        return false;
    return !beat.touching && gaps_after_f(font, &beat, pair.second).y < beat.clearance / 2;
}

/* The two are drawn together until the bar meets ı, or the hood is well into l. */
static void add_ligature(fount *font, ligature pair) {
    rhythm beat;
    rhythm_of(font, &beat);
    point gaps = gaps_after_f(font, &beat, pair.part);
    float stem = font->plan.small_stem;
    float closer = pair.second == 'i'
                       ? clamp(gaps.x + 0.2f * stem, 0, 0.8f * stem)
                       : clamp(gaps.y + 0.5f * stem, 0, greater(gaps.x - beat.clearance, 0));
    int f = fount_find(font, 'f', USUAL), second = fount_find(font, pair.second, USUAL);
    sort *made = fount_add(font, pair.second, AFTER_F);
    float x = fount_round(font, font->sorts[f].own.advance - closer);
    fount_add_part(font, made, f, (point){0, 0});
    fount_add_part(font, made, fount_find(font, pair.part, USUAL), (point){x, 0});
    made->own.advance = x + font->sorts[second].own.advance;
    made->fused = true;
    font->rules[font->rule_count++] =
        (substitution){"liga", "", 2, {f, second}, (int)(made - font->sorts)};
}

void add_ligatures(fount *masters, int count) {
    for (const ligature *pair = LIGATURES; pair < LIGATURES + COUNT_OF(LIGATURES); pair++) {
        bool needed = false;
        for (int m = 0; m < count; m++)
            needed |= collides(&masters[m], *pair);
        for (int m = 0; needed && m < count; m++)
            add_ligature(&masters[m], *pair);
    }
}
