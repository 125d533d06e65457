#include "effects/effects.h"

#include "effects/repair.h"
#include "outline/overlap.h"

static const float LIGHT = 22, BOLD = 44; /* stems */
static const float STENCIL_SPACING = 42;

/* Every stroke and height becomes a whole number of cells. */
static void prepare_pixels(float *measures) {
    float stem = measures[MEASURE_STEM], cells = stem < LIGHT ? 12.f : stem < BOLD ? 9.f : 8.f;
    float cell = CAP_HEIGHT / cells;
    measures[MEASURE_HAIRLINE] = cell;
    measures[MEASURE_STEM] = measures[MEASURE_SMALL_STEM] = stem < BOLD ? cell : 2 * cell;
    measures[MEASURE_X_HEIGHT] = cell * roundf(0.76f * cells);
    measures[MEASURE_ASCENDER] = measures[MEASURE_FIGURE_HEIGHT] = CAP_HEIGHT;
    measures[MEASURE_DESCENDER] = -cell * roundf(0.25f * cells);
    for (measure m = MEASURE_H_WIDTH; m <= MEASURE_N_WIDTH; m++)
        measures[m] =
            cell * roundf(greater(measures[m], 2 * measures[MEASURE_STEM] + 2 * cell) / cell);
}

void effects_prepare(const bool chosen[EFFECT_COUNT], float measures[MEASURE_COUNT]) {
    if (chosen[PIXELS])
        prepare_pixels(measures);
    if (chosen[STENCIL]) { /* its gaps must be narrower than its counters and its spacing */
        measures[MEASURE_SPACING] = greater(measures[MEASURE_SPACING], STENCIL_SPACING);
        measures_open_counters(measures, 0.9f);
    }
    if (chosen[PIXELS] || chosen[STENCIL] || chosen[HOLLOW])
        measures[MEASURE_PIECES] = 1;
}

/* A line around the glyph, which itself turns to paper. */
static void make_hollow(const finish_plan *plan, glyph *changed) {
    float line = roundf(clamp(0.18f * plan->stem, 6, 11));
    polygon flat;
    glyph grown = {.advance = changed->advance + 2 * line};
    outline inside = changed->shape;
    polygon_from_outline(&flat, &inside, FOR_FITTING);
    for (int c = 0; c < inside.contour_count; c++)
        outline_reverse_contour(&inside, inside.contours[c]);
    if (polygon_grow(&flat, line) && glyph_refit(&grown, &flat) &&
        outline_append(&grown.shape, &inside))
        changed->shape = grown.shape;
    outline_shift(&changed->shape, (point){line, 0});
    changed->advance = grown.advance;
}

void effects_apply(const bool chosen[EFFECT_COUNT], const finish_plan *plan, face *changed) {
    for (int g = 0; g < GLYPH_COUNT; g++) {
        glyph *each = &changed->glyphs[g];
        if (is_drawn(each) && chosen[STENCIL])
            glyph_cut_bridges(plan, each, g);
        if (is_drawn(each) && chosen[PIXELS])
            glyph_pixelate(plan, each, g);
        if (is_drawn(each) && chosen[HOLLOW])
            make_hollow(plan, each);
    }
    for (int g = 0; chosen[CAPITALS] && is_capital(g); g++)
        changed->glyphs[glyph_of('a') + g] = changed->glyphs[g];
    if (chosen[PIXELS])
        changed->space = plan->hairline * roundf(changed->space / plan->hairline);
    if (plan->pitch) /* effects widen every glyph alike */
        changed->space = face_glyph(changed, 'H')->advance;
}
