#include "effects/effects.h"

static const float LIGHT = 22, BOLD = 44; /* stems */
static const float STENCIL_SPACING = 42;

/* Every stroke and height becomes a whole number of cells. */
static void prepare_pixels(float *measures) {
    const float plain_serif = 20, bold_m_cells = 8;
    float stem = measures[MEASURE_STEM];
    bool fine = stem < LIGHT || measures[MEASURE_SERIF] > plain_serif;
    float cells = fine ? 12.f : stem < BOLD ? 9.f : 8.f;
    float cell = CAP_HEIGHT / cells;
    measures[MEASURE_HAIRLINE] = cell;
    measures[MEASURE_STEM] = measures[MEASURE_SMALL_STEM] = stem < BOLD ? cell : 2 * cell;
    measures[MEASURE_X_HEIGHT] = cell * roundf(0.76f * cells);
    measures[MEASURE_ASCENDER] = measures[MEASURE_FIGURE_HEIGHT] = CAP_HEIGHT;
    measures[MEASURE_DESCENDER] = -cell * roundf(0.25f * cells);
    float narrowest = 2 * measures[MEASURE_STEM] + 2 * cell;
    if (measures[MEASURE_MONOSPACED] > 0.5f && stem >= BOLD) { /* M and W must fit the same box */
        narrowest = bold_m_cells * cell;
        measures[MEASURE_SPACING] = cell;
    }
    for (measure m = MEASURE_H_WIDTH; m <= MEASURE_N_WIDTH; m++)
        measures[m] = cell * roundf(greater(measures[m], narrowest) / cell);
}

/* The small letters stand close, like a fence, and the capitals have room for their thorns. */
static void prepare_textura(float *measures) {
    const float heaviest = 42; /* beyond it the nib fills the counters */
    measures[MEASURE_STEM] = lesser(measures[MEASURE_STEM], heaviest);
    measures[MEASURE_X_HEIGHT] = clamp(measures[MEASURE_X_HEIGHT], 158, 190);
    float stem = measures[MEASURE_SMALL_STEM] = 0.93f * measures[MEASURE_STEM];
    measures[MEASURE_HAIRLINE] = 0.55f * stem;
    measures[MEASURE_N_WIDTH] = 2 * stem + greater(0.62f * measures[MEASURE_N_WIDTH] - 56, stem);
    for (measure m = MEASURE_H_WIDTH; m <= MEASURE_O_WIDTH; m++)
        measures[m] = 1.4f * measures[MEASURE_N_WIDTH];
    measures[MEASURE_SPACING] = 1.1f * stem + 8;
}

void effects_prepare(const bool chosen[EFFECT_COUNT], float measures[MEASURE_COUNT]) {
    if (chosen[CAPITALS])
        measures[MEASURE_FIGURE_HEIGHT] = CAP_HEIGHT;
    if (chosen[TEXTURA])
        prepare_textura(measures);
    if (chosen[DECO])
        measures[MEASURE_X_HEIGHT] =
            lesser(measures[MEASURE_X_HEIGHT], 0.58f * CAP_HEIGHT + measures[MEASURE_STEM] / 3);
    if (chosen[WESTERN])
        measures[MEASURE_HAIRLINE] =
            clamp(measures[MEASURE_HAIRLINE], 0.65f * measures[MEASURE_STEM],
                  0.9f * measures[MEASURE_STEM]);
    if (chosen[PIXELS])
        prepare_pixels(measures);
    if (chosen[STENCIL]) { /* its gaps must be narrower than its counters and its spacing */
        measures[MEASURE_SPACING] = greater(measures[MEASURE_SPACING], STENCIL_SPACING);
        measures_open_counters(measures, 0.9f);
    }
    if (chosen[INLINE] && measures[MEASURE_HAIRLINE] > 0.55f * measures[MEASURE_STEM])
        measures[MEASURE_HAIRLINE] = 0.9f * measures[MEASURE_STEM]; /* a line of one weight */
    for (effect e = 0; e < CAPITALS; e++)
        measures[MEASURE_PIECES] = chosen[e] ? 1 : measures[MEASURE_PIECES];
}

static void decorate(const bool chosen[EFFECT_COUNT], const finish_plan *plan, glyph *changed,
                     int glyph_index) {
    if (chosen[WESTERN]) {
        glyph_reverse_contrast(plan, changed, glyph_index);
        glyph_add_spurs(plan, changed, glyph_index);
    }
    if (chosen[DECO])
        glyph_shift_waist(plan, changed, glyph_index);
    if (chosen[HAND] && !chosen[PIXELS])
        glyph_waver(plan, changed, glyph_index);
    if (chosen[STENCIL])
        glyph_cut_bridges(plan, changed, glyph_index);
    if (chosen[PIXELS])
        glyph_pixelate(plan, changed, glyph_index);
    if (chosen[INLINE] && !chosen[HOLLOW])
        glyph_cut_inline(plan, changed, glyph_index);
    if (chosen[HOLLOW])
        glyph_make_hollow(plan, changed, chosen[SHADOW]);
    else if (chosen[SHADOW])
        glyph_cast_shadow(plan, changed);
    if (chosen[ROUGH] && !chosen[PIXELS])
        glyph_roughen(plan, changed, glyph_index);
}

void effects_apply(const bool chosen[EFFECT_COUNT], const finish_plan *plan, face *changed) {
    for (int g = 0; g < GLYPH_COUNT; g++)
        if (is_drawn(&changed->glyphs[g]))
            decorate(chosen, plan, &changed->glyphs[g], g);
    for (int g = 0; chosen[CAPITALS] && is_capital(g); g++)
        changed->glyphs[glyph_of('a') + g] = changed->glyphs[g];
    if (chosen[PIXELS])
        changed->space = plan->hairline * roundf(changed->space / plan->hairline);
    if (plan->pitch) /* effects widen every glyph alike */
        changed->space = face_glyph(changed, 'H')->advance;
}
