/* The model draws each glyph's bearings by chance and alone. The regression sees the finished
 * outline beside the face's H, O, n and o, and is steadier. */
#include "assembly/fitted.h"
#include "assembly/steps.h"

/* The regression's share of a bearing. It knows less of swashes than the hand that drew them. */
static const float TRUST = 0.8f, TRUST_IN_HANDWRITING = 0.5f;
static const float SLIP = 20; /* a greater difference is no design, and all the rest of it goes */

/* A glyph that keeps step with the one that it was built from, as it is or turned round. */
static const struct {
    char32_t follower, leader;
    bool turned;
} FOLLOWERS[] = {{U'ı', 'i'},        {U'ȷ', 'j'},        {U'Ð', 'D'},        {U'đ', 'd'},
                 {U'Ħ', 'H'},        {U'ħ', 'h'},        {U'Ł', 'L'},        {U'ł', 'l'},
                 {U'Ø', 'O'},        {U'ø', 'o'},        {U'‚', ','},        {U'„', ','},
                 {U'…', '.'},        {'"', '\''},        {U'”', U'’'},       {U'–', '-'},
                 {U'—', '-'},        {U'‹', U'«'},       {')', '(', true},   {']', '[', true},
                 {'}', '{', true},   {'\\', '/', true},  {U'‘', U'’', true}, {U'“', U'’', true},
                 {U'»', U'«', true}, {U'›', U'«', true}, {U'¡', '!', true},  {U'¿', '?', true}};

/* Figures may be tabular, and signs are too rare to fit, so they lose only what is absurd. */
static float gain_of(const fount *font, const rhythm *beat, char32_t character, const profile *own,
                     pair_side side) {
    int index = is_among(character, U"0123456789") ? -1 : fitted_index(character, side);
    if (index < 0)
        return clamp(own->bearing, lesser(beat->bearing, 0) - SLIP / 2, beat->bearing + 2 * SLIP) -
               own->bearing;
    float lack = fitted_bearing(beat, own, index, side) - own->bearing;
    return lack -
           (1 - (font->plan.handwritten ? TRUST_IN_HANDWRITING : TRUST)) * clamp(lack, -SLIP, SLIP);
}

/* What each side gains, by pair_side. Letters that already meet only lose their slips. */
static void find_gains(fount *font, const rhythm *beat, char32_t character, float gains[2]) {
    const sort *source = fount_sort(font, character, USUAL);
    gains[AS_FIRST] = gains[AS_SECOND] = 0;
    if (!source || fount_is_fixed(font, character))
        return;
    profile sides[2];
    profiles_of(font, source, sides);
    for (pair_side side = AS_FIRST; side <= AS_SECOND; side++) {
        gains[side] =
            gain_of(font, beat, font->options.capitals ? capital_of(character) : character,
                    &sides[side], side);
        if (beat->touching && is_small(character) && fabsf(gains[side]) < SLIP)
            gains[side] = 0;
    }
}

static void refine_bearings(fount *font) {
    rhythm beat;
    if (!rhythm_of(font, &beat))
        return;
    float gains[GLYPH_COUNT][2];
    for (int g = 0; g < GLYPH_COUNT; g++)
        find_gains(font, &beat, CHARSET[g], gains[g]);
    for (int i = 0; i < COUNT_OF(FOLLOWERS); i++)
        for (int side = 0; side < 2; side++)
            gains[glyph_of(FOLLOWERS[i].follower)][side] =
                gains[glyph_of(FOLLOWERS[i].leader)][side ^ FOLLOWERS[i].turned];
    for (int g = 0; g < GLYPH_COUNT; g++) {
        sort *moved = fount_sort(font, CHARSET[g], USUAL);
        if (!moved || font->options.fixed[g])
            continue;
        float left = fount_round(font, gains[g][AS_SECOND]);
        outline_shift(&moved->own.shape, (point){left, 0});
        moved->own.advance =
            fount_round(font, greater(moved->own.advance + left + gains[g][AS_FIRST],
                                      0.5f * moved->own.advance));
    }
}

static void track(fount *font, float extra) {
    for (int g = 0; extra && g < GLYPH_COUNT; g++) {
        sort *moved = fount_sort(font, CHARSET[g], USUAL);
        if (moved && !font->options.fixed[g]) {
            outline_shift(&moved->own.shape, (point){extra / 2, 0});
            moved->own.advance += extra;
        }
    }
}

/* The regression would undo part of the tracking, so it works without. */
void refine_spacing(fount *font) {
    if (font->plan.pitch || font->options.pixel)
        return;
    track(font, -font->plan.tracking);
    refine_bearings(font);
    track(font, font->plan.tracking);
}
