/* Effects that are exact operations on a plain glyph. Drawn by the model, they would cost hundreds
 * of rows and come out broken. */
#pragma once

#include "base/random.h"
#include "font/finish.h"

typedef enum {
    PIXELS,
    STENCIL,
    HOLLOW,
    INLINE,
    SHADOW,
    ROUGH,
    TEXTURA, /* blackletter, which draw_face writes with a broad nib over a plain sans */
    WESTERN, /* slabs heavier than the stems */
    DECO,    /* high and low waists */
    HAND,    /* each letter a little askew */
    CAPITALS,
    EFFECT_COUNT
} effect;

/* Sets the measures of the plain face that suits the chosen effects. */
void effects_prepare(const bool chosen[EFFECT_COUNT], float measures[MEASURE_COUNT]);
/* On a finished face. A glyph that an effect would make too intricate stays plain. */
void effects_apply(const bool chosen[EFFECT_COUNT], const finish_plan *plan, face *changed);

/* For an effect's own choices. They differ from face to face, but not between the weights of one.
 */
static inline random_stream effect_random(const finish_plan *plan, int purpose) {
    return random_start(nearest_int(plan->descender), purpose);
}

/* The cell is the plan's hairline. */
void glyph_pixelate(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_cut_bridges(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_cut_inline(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_cast_shadow(const finish_plan *plan, glyph *changed);
/* A line around the glyph, which itself turns to paper. */
void glyph_make_hollow(const finish_plan *plan, glyph *changed, bool with_shadow);
void glyph_roughen(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_reverse_contrast(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_add_spurs(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_shift_waist(const finish_plan *plan, glyph *changed, int glyph_index);
void glyph_waver(const finish_plan *plan, glyph *changed, int glyph_index);
