/* The accents, drawn as they sit on a small letter, with strokes that follow the face's weight and
 * contrast. Sizes are shares of the marks' common box, read off text faces. */
#include "font/derive.h"
#include "font/derive_kit.h"

static const point DOWN = {0, -1}, LEFT = {-1, 0}, RIGHT = {1, 0};

static point mark_size(const kit *tools) {
    float thick = tools->mark.upright;
    return (point){clamp(0.42f * tools->o_width, 44, 80) + 0.9f * thick,
                   roundf(0.185f * CAP_HEIGHT + 0.24f * thick)};
}

/* Lifts a mark from the baseline. One that is lower than an acute floats a little higher. */
static void place_above(const kit *tools, glyph *made) {
    box bounds = glyph_bounds(made);
    float spare = greater(mark_size(tools).y - box_size(bounds).y, 0);
    float bottom = tools->plan->x_height + mark_gap(tools->plan) + 0.35f * spare;
    outline_shift(&made->shape, (point){0, roundf(bottom) - bounds.low.y});
    set_bearings(made, 2 * tools->bearing);
}

void build_slanted_mark(const kit *tools, char32_t character, glyph *made) {
    point size = mark_size(tools);
    bool twice = character == U'˝';
    float scale = twice ? 0.88f : 1,
          run = (twice ? 0.3f : 0.46f) * (size.x - 0.5f * tools->mark.upright);
    float head = 1.4f * scale * tools->mark.upright, foot = 1.15f * scale * tools->mark.level;
    float lean = run - 0.2f * (head - foot);
    draw_polygon(&made->shape, (point[]){{0, 0}, {lean, size.y}, {lean + head, size.y}, {foot, 0}},
                 4);
    finish_strokes(tools, &made->shape, head);
    if (twice)
        repeat(&made->shape, head + 0.14f * size.x + 2);
    place_above(tools, made);
}

void draw_chevron(outline *shape, point size, float foot, float apex) {
    float half = size.x / 2, slope = size.y / (half - apex / 2);
    float crotch = greater(size.y - slope * greater(apex / 2, foot - apex / 2), 0.42f * size.y);
    point corners[] = {{-half, 0},       {-apex / 2, size.y}, {apex / 2, size.y}, {half, 0},
                       {half - foot, 0}, {0, crotch},         {foot - half, 0}};
    draw_polygon(shape, corners, COUNT_OF(corners));
}

void build_pointed_mark(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    nib pen = tools->mark;
    point size = mark_size(tools);
    draw_chevron(&made->shape, (point){1.1f * size.x, size.y}, 1.25f * pen.level,
                 0.45f * pen.upright + 0.65f * pen.level);
    finish_strokes(tools, &made->shape, pen.level);
    place_above(tools, made);
}

void draw_wave(outline *shape, box bounds, float thickness, float end_weight) {
    point size = box_size(bounds);
    float end = thickness * end_weight / 2, left = bounds.low.x + end, right = bounds.high.x - end;
    float crest = greater(0.24f * (right - left), 1.35f * end);
    knot knots[] = {{{left, bounds.low.y + 0.04f * size.y}, {0.1f, 1}, end_weight},
                    {{left + crest, bounds.high.y - thickness / 2}, RIGHT, 1},
                    {{right - crest, bounds.low.y + thickness / 2}, RIGHT, 1},
                    {{right, bounds.high.y - 0.04f * size.y}, {0.1f, 1}, end_weight}};
    draw_stroke(shape, (nib){thickness, thickness}, knots, COUNT_OF(knots));
}

static void draw_breve(outline *shape, point size, nib pen) {
    float half = (0.92f * size.x - pen.upright) / 2, top = 0.88f * size.y;
    knot knots[] = {{{-half, top}, {0.08f, -1}, 1, .cut_level = true},
                    {{0, pen.level / 2}, RIGHT, 1},
                    {{half, top}, {0.08f, 1}, 1, .cut_level = true}};
    draw_stroke(shape, pen, knots, COUNT_OF(knots));
}

void build_curved_mark(const kit *tools, char32_t character, glyph *made) {
    point size = mark_size(tools);
    float thin = tools->mark.level, middling = 0.5f * tools->mark.upright + 0.35f * thin;
    if (character == U'˚') {
        float wall = lesser(0.45f * middling + 0.2f * thin + 2.5f, middling),
              across = 0.62f * size.y + 2 * wall;
        draw_ring(&made->shape, (box){{0, 0}, {across, roundf(0.96f * across)}},
                  (nib){wall, 0.9f * wall});
    } else if (character == U'˘') {
        draw_breve(&made->shape, size, (nib){0.85f * thin, middling});
    } else if (character == U'˜') {
        draw_wave(&made->shape,
                  (box){{0, 0}, {1.08f * size.x, roundf(0.36f * size.y + 0.85f * middling)}},
                  middling, 0.8f * thin / middling);
    } else {
        draw_rectangle(&made->shape, (box){{0, 0}, {size.x, roundf((middling + thin) / 2)}});
    }
    finish_strokes(tools, &made->shape, middling);
    place_above(tools, made);
    if (character == U'˚')
        outline_shift(&made->shape, (point){0, -roundf(0.3f * mark_gap(tools->plan))});
}

void build_dot_mark(const kit *tools, char32_t character, glyph *made) {
    made->shape = dot_of(tools);
    if (character == U'¨') {
        float width = box_size(glyph_bounds(made)).x, span = mark_size(tools).x;
        float scale = lesser(0.46f * span / width, 0.94f);
        shrink(&made->shape, (point){scale, lesser(1.15f * scale, 0.94f)}, tools->mark, 0);
        repeat(&made->shape, greater(0.94f * span - scale * width, 1.36f * scale * width));
    }
    place_above(tools, made);
}

/* A neck that leaves the letter, and a bowl that opens to the left. */
static void draw_cedilla(outline *shape, float depth, nib pen) {
    float neck = 0.85f * pen.level, top = -0.3f * depth - 0.2f * pen.level,
          bottom = pen.level / 2 - depth;
    float reach = 0.24f * depth + 0.3f * pen.upright, foot = -0.13f * depth;
    point shoulder = {foot - 0.5f * neck, top - pen.level / 2};
    knot bowl[] = {{{foot, top}, RIGHT, 1},
                   {{reach, (top + bottom) / 2}, DOWN, 1},
                   {{0.4f * foot, bottom}, LEFT, 1},
                   {{-0.36f * depth, bottom + 0.05f * depth}, {-1, 0.3f}, 1}};
    draw_stroke(shape, pen, bowl, COUNT_OF(bowl));
    node *ring = shape->nodes; /* the bowl's blunt start becomes the neck */
    node start = ring[0], end = ring[7];
    start.at = start.in = (point){0.5f * neck + foot * start.at.y / shoulder.y, start.at.y};
    end.at = end.out = shoulder;
    start.out.x = greater(start.out.x, start.at.x + 1);
    ring[0] = start;
    ring[7] = end;
    ring[8] = corner_node((point){-0.5f * neck, 0});
    ring[9] = corner_node((point){0.5f * neck, 0});
    shape->node_count = shape->contours[0].count = 10;
}

static void draw_ogonek(outline *shape, float depth, nib pen) {
    float reach = 0.4f * depth + 0.25f * pen.upright, bottom = pen.level / 2 - depth;
    knot knots[] = {{{0, 0}, {-1, -0.9f}, 0.8f, .cut_level = true},
                    {{-reach, -0.6f * depth}, DOWN, 1},
                    {{-0.3f * reach, bottom}, RIGHT, 1},
                    {{0.42f * reach, bottom + 0.06f * depth}, {1, 0.35f}, 0.95f}};
    draw_stroke(shape, pen, knots, COUNT_OF(knots));
}

/* Both start at the baseline, where they are to sink into a letter. */
void build_hook(const kit *tools, char32_t character, glyph *made) {
    float depth = roundf(0.26f * CAP_HEIGHT + 0.3f * tools->mark.upright);
    nib pen = {lesser(0.92f * tools->mark.upright, 0.4f * depth),
               lesser(0.85f * tools->mark.level, 0.22f * depth)};
    if (character == U'¸')
        draw_cedilla(&made->shape, depth, pen);
    else
        draw_ogonek(&made->shape, depth, pen);
    finish_strokes(tools, &made->shape, pen.level);
    set_bearings(made, 2 * tools->bearing);
}

void build_comma_below(const kit *tools, char32_t character, glyph *made) {
    (void)character;
    float height = 0.24f * CAP_HEIGHT + 0.3f * tools->mark.upright;
    float scale = lesser(height / box_size(glyph_bounds(made)).y, 0.9f);
    shrink(&made->shape, (point){lesser(1.12f * scale, 0.9f), scale}, tools->mark, 0);
    outline_shift(&made->shape,
                  (point){0, -roundf(0.85f * mark_gap(tools->plan)) - glyph_bounds(made).high.y});
    set_bearings(made, 2 * tools->bearing);
}
