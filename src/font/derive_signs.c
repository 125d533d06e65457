/* Maths signs on one axis and one advance, rules, guillemets, and signs made of small letters. */
#include "font/derive_kit.h"

static const float AXIS = 0.45f * CAP_HEIGHT;

static void draw_plus(outline *shape, float half, float thickness) {
    point corners[12] = {
        {-half, -thickness / 2}, {-half, thickness / 2}, {-thickness / 2, thickness / 2}};
    for (int i = 3; i < COUNT_OF(corners); i++)
        corners[i] = to_the_right(corners[i - 3]);
    draw_polygon(shape, corners, COUNT_OF(corners));
}

/* Only for shapes without curves. */
static void rotate(outline *shape, float angle) {
    point way = at_angle(angle);
    for (node *n = shape->nodes; n < shape->nodes + shape->node_count; n++)
        *n = corner_node(
            (point){way.x * n->at.x - way.y * n->at.y, way.y * n->at.x + way.x * n->at.y});
}

/* A chevron of even thickness. */
static void draw_angle(outline *shape, point size, float thickness) {
    float foot = thickness * magnitude((point){size.x / 2 - thickness / 2, size.y}) / size.y;
    draw_chevron(shape, size, foot, 0.9f * foot);
}

static void draw_level(outline *shape, float half, float y, float thickness) {
    draw_line(shape, (point){-half, y}, (point){half, y}, thickness);
}

static void draw_operator(const kit *tools, char32_t character, float half, outline *shape) {
    float line = tools->sign, apart = roundf(0.22f * half + 0.55f * line);
    switch (character) {
    case '+':
        draw_plus(shape, half, line);
        break;
    case U'×':
        draw_plus(shape, 1.08f * half, line);
        rotate(shape, PI / 4);
        break;
    case '=':
        draw_level(shape, half, apart, line);
        draw_level(shape, half, -apart, line);
        break;
    case '<':
        draw_angle(shape, (point){1.9f * half + 0.3f * line, 2 * half}, line);
        rotate(shape, PI / 2);
        break;
    case '^':
        draw_angle(shape, (point){1.9f * half, 0.5f * CAP_HEIGHT}, line);
        outline_shift(shape, (point){0, 0.5f * CAP_HEIGHT - AXIS});
        break;
    case '~':
        draw_wave(shape, (box){{-half, -0.18f * half - line / 2}, {half, 0.18f * half + line / 2}},
                  line, 0.85f);
        break;
    default:
        draw_level(shape, half, 0, line);
    }
}

static void add_division_dots(const kit *tools, float half, outline *shape) {
    outline spot = dot_of(tools);
    box bounds = outline_node_bounds(&spot);
    float scale = lesser(0.62f * half / box_size(bounds).y, 1), height = scale * box_size(bounds).y;
    float apart = roundf(greater(0.9f * half - height / 2, tools->sign / 2 + 0.85f * height));
    point middle = times(box_middle(bounds), scale);
    outline_transform(&spot, &(transform){scale, 0, scale, minus((point){0, apart}, middle)});
    outline_append(shape, &spot);
    outline_shift(&spot, (point){0, -2 * apart});
    outline_append(shape, &spot);
}

void build_operator(const kit *tools, char32_t character, glyph *made) {
    float half = roundf(clamp(0.4f * tools->o_width, 44, 70) + 0.3f * tools->sign);
    half = tools->plan->pitch ? lesser(half, roundf(0.41f * tools->plan->pitch)) : half;
    draw_operator(tools, character, half, &made->shape);
    finish_strokes(tools, &made->shape, tools->sign);
    if (character == U'÷')
        add_division_dots(tools, half, &made->shape);
    made->advance = 2 * (half + roundf(tools->bearing + 6));
    outline_shift(&made->shape,
                  (point){made->advance / 2 - box_middle(glyph_bounds(made)).x, AXIS});
}

void build_rule(const kit *tools, char32_t character, glyph *made) {
    const finish_plan *plan = tools->plan;
    float line = roundf(0.9f * tools->sign),
          length = plan->pitch ? plan->pitch : roundf(0.4f * CAP_HEIGHT + 0.4f * tools->o_width);
    if (character == '_')
        draw_rectangle(&made->shape,
                       (box){{0, -0.1f * CAP_HEIGHT - line}, {length, -0.1f * CAP_HEIGHT}});
    else
        draw_rectangle(&made->shape, (box){{0, lesser(plan->descender, -0.2f * CAP_HEIGHT)},
                                           {tools->sign, greater(plan->ascender, CAP_HEIGHT)}});
    finish_strokes(tools, &made->shape, line);
    set_bearings(made, character == '_' ? 0 : 2 * tools->bearing + 12);
}

void build_guillemet(const kit *tools, char32_t character, glyph *made) {
    nib pen = tools->mark;
    float height = clamp(0.66f * tools->plan->x_height, 90, 125) + 0.3f * pen.upright;
    float run = clamp(0.24f * tools->o_width, 26, 42), foot = 1.15f * pen.level,
          waist = 1.2f * pen.upright;
    float end = run + 0.3f * (waist - foot);
    point corners[] = {{0, 0},     {end, height / 2},         {end + foot, height / 2},
                       {waist, 0}, {end + foot, -height / 2}, {end, -height / 2}};
    draw_polygon(&made->shape, corners, COUNT_OF(corners));
    finish_strokes(tools, &made->shape, foot);
    if (character == U'«')
        repeat(&made->shape, waist + 0.45f * run);
    outline_shift(&made->shape,
                  (point){0, roundf(greater(0.52f * tools->plan->x_height, 0.55f * height))});
    set_bearings(made, tools->bearing + 2);
}

/* A letter made small. Light strokes get back most of their thickness, and heavy ones none. */
static void miniature(const kit *tools, outline *shape, point scale) {
    const finish_plan *plan = tools->plan;
    shrink(shape, scale, (nib){plan->stem, lesser(plan->hairline, plan->stem)},
           clamp(0.8f - plan->stem / 60, 0, 0.7f));
}

void build_superior(const kit *tools, char32_t character, glyph *made) {
    float scale = character == U'™' ? 0.46f : 0.46f * CAP_HEIGHT / tools->plan->x_height;
    miniature(tools, &made->shape, (point){scale, scale});
    if (character == U'™') {
        outline second = face_glyph(tools->source, 'M')->shape;
        miniature(tools, &second, (point){scale, scale});
        outline_shift(&second, (point){glyph_bounds(made).high.x + tools->bearing -
                                           outline_node_bounds(&second).low.x,
                                       0});
        outline_append(&made->shape, &second);
    }
    outline_shift(&made->shape, (point){0, CAP_HEIGHT - glyph_bounds(made).high.y});
    set_bearings(made, tools->bearing + 4);
}

void build_circled(const kit *tools, char32_t character, glyph *made) {
    float over = tools->plan->overshoot, line = lesser(0.45f * tools->sign + 4, tools->sign);
    point size = {CAP_HEIGHT + 2 * over, CAP_HEIGHT + 2 * over};
    if (character == U'°') {
        line = 0.8f * tools->sign;
        size.x = size.y = roundf(0.24f * CAP_HEIGHT + 1.6f * line);
    } else if (tools->plan->pitch) {
        size = (point){0.95f * tools->plan->pitch, lesser(size.y, 1.1f * tools->plan->pitch)};
    }
    box ring = {{0, CAP_HEIGHT + over - size.y}, {size.x, CAP_HEIGHT + over}};
    if (is_drawn(made)) {
        point letter = box_size(glyph_bounds(made));
        float tall = 0.6f * (size.y - 2 * line) / letter.y;
        miniature(tools, &made->shape,
                  (point){lesser(1.1f * tall, 0.56f * (size.x - 2 * line) / letter.x), tall});
        point nudge = {(character == U'®' ? 0.015f : -0.015f) * size.x, 0};
        outline_shift(&made->shape,
                      plus(minus(box_middle(ring), box_middle(glyph_bounds(made))), nudge));
    }
    draw_ring(&made->shape, ring, (nib){line, 0.94f * line});
    set_bearings(made, tools->bearing + 4);
}
