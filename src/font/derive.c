#include "font/derive.h"

#include "outline/offset.h"

typedef enum {
    /* These make a glyph from its source alone. */
    MIRRORED,
    TURNED,
    HUNG,
    CENTRED,
    DOUBLED,
    TRIPLED,
    EN_LONG,
    EM_LONG,
    /* This adds the full stop. */
    DOTTED,
    /* These adjust a drawn glyph to its source. */
    SAME_AXIS,
    SAME_SPAN,
} construction;

/* In order, so that a recipe may use an earlier one's result. */
static const struct {
    char32_t result, source;
    construction how;
} RECIPES[] = {
    {U'−', '+', SAME_AXIS}, {U'×', '+', SAME_AXIS}, {U'÷', '+', SAME_AXIS}, {'=', '+', SAME_AXIS},
    {'<', '+', SAME_AXIS},  {'~', '+', SAME_AXIS},  {'[', '(', SAME_SPAN},  {'{', '(', SAME_SPAN},
    {')', '(', TURNED},     {']', '[', TURNED},     {'}', '{', TURNED},     {'>', '<', MIRRORED},
    {'\\', '/', MIRRORED},  {U'’', ',', HUNG},      {U'‘', U'’', TURNED},   {U'”', U'’', DOUBLED},
    {U'“', U'‘', DOUBLED},  {'"', '\'', DOUBLED},   {U'…', '.', TRIPLED},   {U'·', '.', CENTRED},
    {':', '.', DOTTED},     {';', ',', DOTTED},     {U'–', '-', EN_LONG},   {U'—', '-', EM_LONG},
};

void derive_sources(const bool wanted[GLYPH_COUNT], bool to_draw[GLYPH_COUNT]) {
    memcpy(to_draw, wanted, GLYPH_COUNT * sizeof *wanted);
    for (int r = COUNT_OF(RECIPES) - 1; r >= 0; r--) {
        bool *result = &to_draw[glyph_of(RECIPES[r].result)];
        to_draw[glyph_of(RECIPES[r].source)] |= *result;
        to_draw[glyph_of('.')] |= *result && RECIPES[r].how == DOTTED;
        *result &= RECIPES[r].how >= SAME_AXIS;
    }
}

/* Pulls the right half away, so that the ends keep their shape. */
static void lengthen(glyph *made, box bounds, float length) {
    point moves[MAX_NODES] = {0};
    float extra = roundf(greater(length - box_size(bounds).x, 0));
    for (int i = 0; i < made->shape.node_count; i++)
        moves[i].x = made->shape.nodes[i].at.x > (bounds.low.x + bounds.high.x) / 2 ? extra : 0;
    outline_move_nodes(&made->shape, moves);
    made->advance += extra;
}

static void adjust(glyph *made, construction how, const glyph *source) {
    box own = outline_node_bounds(&made->shape), other = outline_node_bounds(&source->shape);
    point middle = between(own.low, own.high, 0.5f);
    float scale = how == SAME_SPAN ? box_size(other).y / greater(box_size(own).y, 1) : 1;
    made->advance = how == SAME_AXIS ? source->advance : made->advance;
    float squeeze =
        how == SAME_AXIS ? lesser(0.92f * made->advance / greater(box_size(own).x, 1), 1) : 1;
    point shift = {how == SAME_AXIS ? made->advance / 2 - squeeze * middle.x : 0,
                   (other.low.y + other.high.y) / 2 - scale * middle.y};
    outline_transform(&made->shape, &(transform){squeeze, 0, scale, shift});
}

static void repeat(glyph *made, int copies, float step) {
    outline copy = made->shape;
    for (int i = 1; i < copies; i++) {
        outline_shift(&copy, (point){step, 0});
        outline_append(&made->shape, &copy);
        made->advance += step;
    }
}

/* Puts a full stop over the glyph's head, with its top at the x-height. */
static void add_dot(glyph *made, const glyph *stop, const finish_plan *plan) {
    outline dot_shape = stop->shape;
    box below = outline_node_bounds(&made->shape), bounds = outline_node_bounds(&dot_shape);
    float lift = greater(plan->x_height + plan->overshoot - bounds.high.y,
                         below.high.y + 0.3f * box_size(bounds).y - bounds.low.y);
    float left =
        below.high.x - lesser(box_size(bounds).x, (box_size(bounds).x + box_size(below).x) / 2);
    outline_shift(&dot_shape, (point){roundf(left - bounds.low.x), roundf(lift)});
    outline_append(&made->shape, &dot_shape);
}

static void build(glyph *made, construction how, const face *built, const finish_plan *plan) {
    box bounds = outline_node_bounds(&made->shape);
    point size = box_size(bounds);
    float gap = roundf(0.25f * size.x + 0.045f * CAP_HEIGHT);
    switch (how) {
    case MIRRORED:
        outline_transform(&made->shape, &(transform){-1, 0, 1, {made->advance, 0}});
        break;
    case TURNED:
        outline_transform(&made->shape,
                          &(transform){-1, 0, -1, {made->advance, bounds.low.y + bounds.high.y}});
        break;
    case HUNG:
        outline_shift(&made->shape,
                      (point){0, roundf((CAP_HEIGHT + greater(plan->ascender, CAP_HEIGHT)) / 2) -
                                     bounds.high.y});
        break;
    case CENTRED:
        outline_shift(&made->shape,
                      (point){0, roundf(0.6f * plan->x_height - size.y / 2) - bounds.low.y});
        break;
    case DOUBLED:
        repeat(made, 2, size.x + gap);
        break;
    case TRIPLED:
        repeat(made, 3, plan->pitch ? size.x + gap : greater(made->advance, size.x + gap));
        break;
    case EN_LONG:
        lengthen(made, bounds,
                 plan->pitch ? 0.8f * plan->pitch : greater(0.62f * CAP_HEIGHT, 1.35f * size.x));
        break;
    case EM_LONG:
        lengthen(made, bounds,
                 plan->pitch ? 0.97f * plan->pitch : greater(1.2f * CAP_HEIGHT, 2.2f * size.x));
        break;
    default:
        add_dot(made, face_glyph(built, '.'), plan);
        break;
    }
}

void derive_glyphs(face *built, const finish_plan *plan) {
    for (int r = 0; r < COUNT_OF(RECIPES); r++) {
        const glyph *source = face_glyph(built, RECIPES[r].source);
        if (!is_drawn(source) || (RECIPES[r].how == DOTTED && !is_drawn(face_glyph(built, '.'))))
            continue;
        glyph *made = &built->glyphs[glyph_of(RECIPES[r].result)];
        if (RECIPES[r].how < SAME_AXIS) {
            *made = *source;
            build(made, RECIPES[r].how, built, plan);
        } else if (is_drawn(made)) {
            adjust(made, RECIPES[r].how, source);
        }
    }
}
