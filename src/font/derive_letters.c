/* Letters that are others with a dot less or a stroke more, and the capital sharp s. */
#include "font/derive_kit.h"

/* The contours of i or j that float over the x-height, or else the others. */
static outline part_of(const kit *tools, const outline *letter, bool floating) {
    outline part = {0};
    for (const contour *ring = letter->contours; ring < letter->contours + letter->contour_count;
         ring++)
        if ((outline_contour_bounds(letter, *ring).low.y > 0.85f * tools->plan->x_height) ==
            floating)
            outline_add_contour(&part, letter->nodes + ring->first, ring->count);
    return part;
}

outline dot_of(const kit *tools) {
    outline spot = part_of(tools, &face_glyph(tools->source, 'i')->shape, true);
    return spot.contour_count ? spot : face_glyph(tools->source, '.')->shape;
}

void build_dotless(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    outline body = part_of(tools, &made->shape, false);
    if (!body.contour_count)
        return;
    /* Where the dot had run into the stem, the whole is pressed down to the x-height. */
    float top = outline_node_bounds(&body).high.y,
          line = tools->plan->x_height + tools->plan->overshoot;
    if (top > 1.15f * line && body.contour_count == made->shape.contour_count)
        outline_transform(&body, &(transform){1, 0, line / top, {0, 0}});
    made->shape = body;
}

void match_dot(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    outline own = part_of(tools, &made->shape, true), body = part_of(tools, &made->shape, false);
    outline spot = part_of(tools, &face_glyph(tools->source, 'i')->shape, true);
    box bounds = outline_node_bounds(&spot);
    if (!own.contour_count || !spot.contour_count ||
        bounds.low.y < outline_node_bounds(&body).high.y + 4)
        return;
    outline_shift(
        &spot, (point){roundf(box_middle(outline_node_bounds(&own)).x - box_middle(bounds).x), 0});
    if (outline_append(&body, &spot))
        made->shape = body;
}

/* The ink's extent at a height, or the whole glyph's where it has none there. */
static box ink_at(const glyph *letter, float y) {
    polygon flat;
    polygon_from_outline(&flat, &letter->shape, FOR_MEASURING);
    box ink = polygon_slice(&flat, y, y);
    return ink.low.x <= ink.high.x ? ink : glyph_bounds(letter);
}

/* Adds a stroke, and widens the glyph where the stroke would reach its neighbours. */
static void add_stroke(const kit *tools, glyph *made, point from, point to, float thickness) {
    outline stroke = {0};
    draw_line(&stroke, from, to, thickness);
    finish_strokes(tools, &stroke, thickness);
    box before = glyph_bounds(made), added = outline_node_bounds(&stroke);
    float left = greater(lesser(before.low.x, 0) - added.low.x, 0);
    float right = greater(added.high.x - greater(before.high.x, made->advance), 0);
    outline_append(&made->shape, &stroke);
    if (tools->plan->pitch)
        return;
    outline_shift(&made->shape, (point){roundf(left), 0});
    made->advance += roundf(left) + roundf(right);
}

/* Midway between H's bar and its serifs, or its top. */
static float height_of_upper_bar(const glyph *letter) {
    polygon flat;
    polygon_from_outline(&flat, &letter->shape, FOR_MEASURING);
    point above = {box_middle(ink_at(letter, 0.3f * CAP_HEIGHT)).x, 0.85f * CAP_HEIGHT};
    float bar = above.y - polygon_entry(&flat, above, (point){0, -1}).distance;
    return (clamp(bar, 0.5f * CAP_HEIGHT, 0.7f * CAP_HEIGHT) + CAP_HEIGHT) / 2;
}

void build_barred(const kit *tools, char32_t character, glyph *made) {
    const finish_plan *plan = tools->plan;
    float line = lesser(tools->sign, greater(plan->hairline, 7)),
          reach = 0.07f * CAP_HEIGHT + 0.15f * plan->stem;
    float y = CAP_HEIGHT / 2.f, long_reach = 0.24f * tools->o_width;
    if (character == U'Ħ') {
        y = height_of_upper_bar(made);
        line = lesser(line, 0.7f * (CAP_HEIGHT - y));
    } else if (character != U'Ð') {
        float room = greater(glyph_bounds(made).high.y - plan->x_height, 30);
        y = plan->x_height + 0.5f * room;
        line = lesser(line, 0.42f * room);
    }
    line = roundf(line);
    y = roundf(y - line / 2) + line / 2;
    box ink = ink_at(made, y);
    float left = ink.low.x - (character == U'đ' ? long_reach : reach);
    float right = ink.high.x + (character == U'ħ' ? long_reach : reach);
    if (character == U'Ð')
        right = ink.low.x + plan->stem + 0.45f * (box_size(ink).x - 2 * plan->stem);
    add_stroke(tools, made, (point){roundf(left), y}, (point){roundf(right), y}, line);
}

void build_slashed(const kit *tools, char32_t character, glyph *made) {
    const finish_plan *plan = tools->plan;
    box bounds = glyph_bounds(made);
    point size = box_size(bounds), middle = box_middle(bounds);
    float line = lesser(0.92f * tools->sign, greater(1.15f * plan->hairline, 7));
    if (character == U'Ø' || character == U'ø') {
        point half = {0.43f * size.x, 0.5f * size.y + 0.04f * CAP_HEIGHT};
        line = lesser(0.9f * line, greater(0.3f * (size.x - 2 * plan->stem), 0.4f * line));
        add_stroke(tools, made, minus(middle, half), plus(middle, half), line);
        return;
    }
    float slope = 0.62f + 0.8f * greater(tools->source->slant, 0); /* leaning flattens it */
    float y = bounds.high.y * (character == U'Ł' ? 0.5f : 0.54f),
          reach = 0.1f * CAP_HEIGHT + 0.1f * plan->stem;
    box ink = ink_at(made, y);
    float x = box_middle(ink).x,
          left = box_size(ink).x / 2 + (character == U'Ł' ? 0.85f : 1) * reach;
    float right = box_size(ink).x / 2 + (character == U'Ł' ? 1.9f : 1) * reach;
    add_stroke(tools, made, (point){x - left, y - slope * left},
               (point){x + right, y + slope * right}, line);
}

/* Keeps the foot of I, with serifs no longer than H's, and draws the rest of it into the stem. */
static void keep_foot(const kit *tools, glyph *made, float stem) {
    const glyph *model = face_glyph(tools->source, 'H');
    const float knee = 0.3f * CAP_HEIGHT;
    float serif = tools->plan->handwritten ? 0 : ink_at(model, knee).low.x - ink_at(model, 2).low.x;
    outline_shift(&made->shape, (point){stem / 2 - box_middle(ink_at(made, knee)).x, 0});
    for (node *n = made->shape.nodes; n < made->shape.nodes + made->shape.node_count; n++)
        for (int k = 0; k < 3; k++) {
            point *p = (point *[]){&n->in, &n->at, &n->out}[k];
            bool foot = p->y < knee && serif > 4;
            p->x = foot ? clamp(p->x, -serif, stem + 0.3f * serif)
                        : clamp(p->x, 0.25f * stem, 0.75f * stem);
            p->y = clamp(p->y, foot ? 0 : 0.25f * stem, 1.5f * knee);
        }
}

/* The Dresden form: a stem that bends into a level top, a diagonal, and an open bowl. */
void build_capital_sharp_s(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    const finish_plan *plan = tools->plan;
    const glyph *model = face_glyph(tools->source, 'H');
    float stem = plan->stem, thin = lesser(plan->hairline, 0.17f * CAP_HEIGHT),
          over = plan->overshoot;
    float body = box_size(ink_at(model, 0.3f * CAP_HEIGHT)).x;
    float width = greater(0.97f * body + 0.2f * stem, 2.6f * stem + 30), inner = width - stem;
    float top = CAP_HEIGHT - thin / 2, waist = 0.56f * CAP_HEIGHT, bottom = thin / 2 - over;
    float corner = width - 0.1f * inner, fork = stem + 0.27f * (inner - 0.5f * stem),
          bend = 0.5f * stem + 0.3f * inner;
    float slash = 0.6f * thin + 0.55f * lesser(stem, 2.2f * thin);
    nib pen = {stem, thin};
    knot arch[] = {{{stem / 2, 0}, {0, 1}, 1, true},
                   {{stem / 2, top - 0.33f * CAP_HEIGHT}, {0, 1}, 1},
                   {{stem / 2 + bend, top}, {1, 0}, 1, true},
                   {{corner, top}, {1, 0}, 1}};
    knot bowl[] = {{{fork, waist}, {1, 0}, 1, true},
                   {{fork + 0.12f * inner, waist}, {1, 0}, 1},
                   {{width - stem / 2, (waist + bottom) / 2}, {0, -1}, 1.03f},
                   {{fork + 0.2f * inner, bottom}, {-1, 0}, 1},
                   {{fork - 0.08f * inner, bottom + 8}, {-1, 0.3f}, 1}};
    point diagonal[] = {{fork, waist + thin / 2}, {corner - slash, top - thin / 2},
                        {corner - slash, top},    {corner, top},
                        {corner, top - thin / 2}, {fork + slash, waist + thin / 2},
                        {fork + slash, waist},    {fork, waist}};
    outline strokes = {0};
    draw_stroke(&strokes, pen, arch, COUNT_OF(arch));
    draw_stroke(&strokes, pen, bowl, COUNT_OF(bowl));
    finish_strokes(tools, &strokes, thin);
    draw_polygon(&strokes, diagonal, COUNT_OF(diagonal));
    keep_foot(tools, made, stem);
    outline_append(&strokes, &made->shape);
    float bearing =
        clamp(ink_at(model, 0.3f * CAP_HEIGHT).low.x, tools->bearing, 0.25f * CAP_HEIGHT);
    outline_shift(&strokes, (point){roundf(bearing), 0});
    *made = (glyph){roundf(bearing + width + tools->bearing), strokes};
}
