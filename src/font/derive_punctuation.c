/* Punctuation that is another glyph turned, moved, repeated or lengthened. */
#include "font/derive_kit.h"

#include "outline/offset.h"

void build_turned(const kit *tools, char32_t character, glyph *made) {
    (void)tools, (void)character;
    box bounds = glyph_bounds(made);
    outline_transform(&made->shape,
                      &(transform){-1, 0, -1, {made->advance, bounds.low.y + bounds.high.y}});
}

void build_mirrored(const kit *tools, char32_t character, glyph *made) {
    (void)tools, (void)character;
    outline_transform(&made->shape, &(transform){-1, 0, 1, {made->advance, 0}});
}

/* Spanish marks hang from the x-height. */
void build_inverted(const kit *tools, char32_t character, glyph *made) {
    build_turned(tools, character, made);
    float top = greater(tools->plan->x_height + tools->plan->overshoot, 0.7f * CAP_HEIGHT);
    outline_shift(&made->shape, (point){0, roundf(top - glyph_bounds(made).high.y)});
}

void match_parenthesis(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    box own = glyph_bounds(made), other = glyph_bounds(face_glyph(tools->source, '('));
    float scale = box_size(other).y / greater(box_size(own).y, 1);
    outline_transform(&made->shape,
                      &(transform){1, 0, scale, {0, other.low.y - scale * own.low.y}});
}

void build_quote(const kit *tools, char32_t character, glyph *made) {
    float top = roundf((CAP_HEIGHT + greater(tools->plan->ascender, CAP_HEIGHT)) / 2);
    if (character == U'’')
        outline_shift(&made->shape, (point){0, top - glyph_bounds(made).high.y});
}

/* From one of two like marks to the next, where they stand close. */
static float close_step(const glyph *mark) {
    return roundf(1.2f * box_size(glyph_bounds(mark)).x + 0.04f * CAP_HEIGHT);
}

void build_doubled(const kit *tools, char32_t character, glyph *made) {
    (void)tools, (void)character;
    float step = close_step(made);
    repeat(&made->shape, step);
    made->advance += step;
}

void build_ellipsis(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    float step = roundf(greater(tools->plan->pitch ? 0 : made->advance, close_step(made)));
    outline last = made->shape;
    outline_shift(&last, (point){2 * step, 0});
    repeat(&made->shape, step);
    outline_append(&made->shape, &last);
    made->advance += 2 * step;
}

void build_centred(const kit *tools, char32_t character, glyph *made) {
    float middle = 0.62f * tools->plan->x_height;
    if (character == U'•') {
        float size = roundf(0.2f * CAP_HEIGHT + 0.6f * tools->plan->small_stem);
        draw_oval(&made->shape, (box){{0, 0}, {size, size}});
        set_bearings(made, 2 * tools->bearing);
        middle = 0.48f * CAP_HEIGHT;
    }
    outline_shift(&made->shape, (point){0, roundf(middle - box_middle(glyph_bounds(made)).y)});
}

/* Puts a full stop over the glyph's head, with its top at the x-height. */
void build_dotted(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    outline stop = face_glyph(tools->source, '.')->shape;
    box below = glyph_bounds(made), bounds = outline_node_bounds(&stop);
    point size = box_size(bounds);
    float top =
        lesser(tools->plan->x_height, 0.8f * CAP_HEIGHT); /* small letters may be capitals */
    float lift = greater(top + tools->plan->overshoot - bounds.high.y,
                         below.high.y + 0.3f * size.y - bounds.low.y);
    float left = below.high.x - lesser(size.x, (size.x + box_size(below).x) / 2);
    outline_shift(&stop, (point){roundf(left - bounds.low.x), roundf(lift)});
    outline_append(&made->shape, &stop);
}

/* Pulls the hyphen's right half away, so that its ends keep their shape. */
void build_dash(const kit *tools, char32_t character, glyph *made) {
    box bounds = glyph_bounds(made);
    float hyphen = box_size(bounds).x, pitch = tools->plan->pitch;
    float en = pitch ? 0.8f * pitch : greater(0.62f * CAP_HEIGHT, 1.35f * hyphen);
    float em = pitch ? 0.97f * pitch : greater(1.2f * CAP_HEIGHT, 2.2f * hyphen);
    float extra = roundf(greater((character == U'–' ? en : em) - hyphen, 0));
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < made->shape.node_count; i++)
        moves[i].x = made->shape.nodes[i].at.x > box_middle(bounds).x ? extra : 0;
    outline_move_nodes(&made->shape, moves);
    made->advance += extra;
}
