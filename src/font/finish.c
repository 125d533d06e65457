#include "font/finish.h"

#include "outline/tidy.h"

static const float TIDY_TOLERANCE = 1.5f, KINK = 9 * DEGREE, USUAL_OVERSHOOT = 3;

finish_plan finish_plan_for(const float measures[MEASURE_COUNT], bool handwritten) {
    float figures = measures[MEASURE_FIGURE_HEIGHT],
          pitch = measures[MEASURE_H_WIDTH] + measures[MEASURE_SPACING];
    return (finish_plan){
        .stem = measures[MEASURE_STEM],
        .small_stem = measures[MEASURE_SMALL_STEM],
        .hairline = measures[MEASURE_HAIRLINE],
        .x_height = roundf(measures[MEASURE_X_HEIGHT]),
        .ascender = roundf(measures[MEASURE_ASCENDER]),
        .descender = roundf(measures[MEASURE_DESCENDER]),
        .figure_height = figures > 0.97f * CAP_HEIGHT ? CAP_HEIGHT : roundf(figures),
        .overshoot = USUAL_OVERSHOOT,
        .pitch = measures[MEASURE_MONOSPACED] > 0 ? roundf(greater(pitch, 0.4f * CAP_HEIGHT)) : 0,
        .handwritten = handwritten,
        .in_pieces = measures[MEASURE_PIECES] > 1.45f,
    };
}

void finish_plan_learn(finish_plan *plan, const glyph *anchor, int glyph_index) {
    box bounds = outline_node_bounds(&anchor->shape);
    if (CHARSET[glyph_index] == 'o') {
        plan->overshoot = clamp(-bounds.low.y, 0, 2 * USUAL_OVERSHOOT);
        plan->x_height =
            clamp(bounds.high.y - plan->overshoot, plan->x_height - 8, plan->x_height + 8);
    } else if (CHARSET[glyph_index] == 'O') {
        plan->overshoot = clamp(-bounds.low.y, 0, 2 * USUAL_OVERSHOOT);
    } else if (CHARSET[glyph_index] == 'p') {
        plan->descender = clamp(bounds.low.y, plan->descender - 12, plan->descender + 12);
    }
}

static void clean(outline *shape) {
    outline_tidy(shape, TIDY_TOLERANCE);
    outline_smooth_joins(shape, KINK);
}

void finish_glyph(const finish_plan *plan, glyph *finished, int glyph_index) {
    if (!is_drawn(finished))
        return;
    outline *shape = &finished->shape;
    clean(shape);
    fit_heights(plan, shape, glyph_index);
    even_weight(plan, finished, glyph_index);
    even_strokes(plan, shape, glyph_index);
    if (!plan->handwritten)
        snap_heights(plan, shape, glyph_index);
    clean(shape);
    fit_heights(plan, shape, glyph_index);
}

void finish_spacing(const finish_plan *plan, face *finished) {
    const float fullest = 0.98f; /* of a monospaced cell */
    finished->space = plan->pitch ? plan->pitch : finished->space;
    for (glyph *g = finished->glyphs; g < finished->glyphs + GLYPH_COUNT; g++) {
        if (!is_drawn(g))
            continue;
        box bounds = outline_node_bounds(&g->shape);
        float width = box_size(bounds).x;
        if (!plan->pitch) {
            g->advance = greater(g->advance, 0.3f * width);
            continue;
        }
        float squeeze = lesser(fullest * plan->pitch / width, 1);
        float lean = bounds.low.x + width / 2 - g->advance / 2,
              room = (plan->pitch - squeeze * width) / 2;
        outline_transform(
            &g->shape,
            &(transform){
                squeeze, 0, 1, {room + clamp(lean, -room, room) - squeeze * bounds.low.x, 0}});
        g->advance = plan->pitch;
    }
}
