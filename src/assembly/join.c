/* Joining a script. Every small letter has ink at one height just right of its origin, and an exit
 * stroke that ends at the same place in the next letter, so that any two meet. */
#include "assembly/steps.h"

#include "outline/nib.h"
#include "outline/offset.h"
#include "outline/split.h"

static const char32_t HIGH_EXITS[] = U"orvwø";        /* with a low one, o would read as a */
static const float SCAN_STEP = 2, WORD_SPACE = 0.52f; /* the least, as a share of the x-height */
static const float TIP_SHARE = 0.27f; /* of a circle about a stroke's end, the most that is ink */

static const float STEEPEST_ENTRY = 75 * DEGREE;
static const float JOIN_HEIGHT =
    0.56f; /* of the x-height: between the low exit of n and the high one of o */
enum { CIRCLE_SAMPLES = 32, ENTRY_ANGLES = 5 };

typedef struct {
    float x_height, stem;
    float line;   /* the thickness of a joining stroke */
    float height; /* at which letters meet */
    float gap;    /* between two letters' bodies */
    bool always;  /* masters get every stroke, needed or not */
} joint;

typedef struct {
    point at, direction;
} stroke_end;

static float right_edge(const polygon *flat, float bottom, float top) {
    return polygon_slice(flat, bottom, top).high.x;
}

/* The mean of those points of a circle that are ink; returns their share. */
static float ink_around(const polygon *flat, point centre, float radius, point *mean) {
    point sum = {0, 0};
    float count = 0;
    for (int i = 0; i < CIRCLE_SAMPLES; i++) {
        point at = plus(centre, times(at_angle(2 * PI * (float)i / CIRCLE_SAMPLES), radius));
        if (polygon_winding(flat, at, -1)) {
            sum = plus(sum, at);
            count++;
        }
    }
    *mean = count ? times(sum, 1 / count) : centre;
    return count / CIRCLE_SAMPLES;
}

/* The end of a tail that the letter has already: the lowest place near its far right at which its
 * right edge falls back. */
static bool find_tail(const joint *join, const polygon *flat, stroke_end *tail) {
    float farthest = right_edge(flat, 0, 0.8f * join->x_height);
    for (int step = 1; SCAN_STEP * (float)step < 0.9f * join->x_height; step++) {
        float y = SCAN_STEP * (float)step;
        point top = {right_edge(flat, y, y), y}, behind;
        if (top.x < farthest - join->stem - 4 ||
            top.x - right_edge(flat, y + 2 * SCAN_STEP, y + 2 * SCAN_STEP) < 0.6f * join->line + 6)
            continue;
        ink_around(flat, top, 0.6f * join->line, &tail->at);
        float share = ink_around(flat, tail->at, 1.1f * join->line + 3, &behind);
        tail->direction = unit(minus(tail->at, behind));
        if (share > 0 && share < TIP_SHARE && tail->direction.x > 0.05f &&
            tail->direction.y > -0.4f)
            return true;
    }
    return false;
}

/* Where a new exit stroke leaves a letter: from inside its last stroke. */
static stroke_end new_exit(const joint *join, const polygon *flat, bool high) {
    float y = high ? 0.7f * join->x_height : 0.04f * join->x_height + 0.55f * join->line;
    box ink = polygon_slice(flat, y, y);
    while (ink.low.x > ink.high.x && y < join->x_height) {
        y += SCAN_STEP;
        ink = polygon_slice(flat, y, y);
    }
    point edge = {ink.low.x > ink.high.x ? polygon_bounds(flat).high.x : ink.high.x, y};
    float across = polygon_exit(flat, edge, (point){-1, 0}).distance;
    edge.x -= lesser(across / 2, 0.5f * join->stem);
    return (stroke_end){edge, unit(high ? (point){1, -0.9f} : (point){1, 0.15f})};
}

static void add_stroke(const joint *join, outline *shape, stroke_end from, stroke_end to) {
    point along = unit(minus(to.at, from.at));
    /* A short stroke cannot bend, and its round ends reach past its points. */
    float bend = clamp(distance(from.at, to.at) / join->line - 1, 0, 1);
    point leaving = unit(between(along, from.direction, bend)),
          arriving = unit(between(along, to.direction, bend));
    knot knots[] = {{minus(from.at, times(leaving, 0.3f * join->line)), leaving, 1},
                    {plus(to.at, times(arriving, 0.45f * join->line)), arriving, 1}};
    outline stroke = {0};
    draw_stroke(&stroke, (nib){join->line, join->line}, knots, COUNT_OF(knots));
    round_corners(&stroke, join->line / 2);
    outline_append(shape, &stroke);
}

/* Bends a tail that ends above the join down to it. */
static void lower_tail(const joint *join, stroke_end *tail, outline *shape) {
    float drop = greater(tail->at.y - join->height - 0.15f * join->line, 0);
    point moves[MAX_NODES] = {0};
    for (int i = 0; i < shape->node_count; i++) {
        point from_end = minus(shape->nodes[i].at, tail->at);
        float away = greater(magnitude((point){1.5f * from_end.x, from_end.y}) - join->line, 0);
        moves[i].y = -drop * clamp(1 - away / (join->gap + drop), 0, 1);
    }
    outline_move_nodes(shape, moves);
    tail->at.y -= drop;
}

/* Returns the x at which the stroke ends. */
static float add_exit(const joint *join, const polygon *flat, char32_t character, float start,
                      outline *shape) {
    stroke_end from;
    float x, body = right_edge(flat, 0, join->x_height);
    if (find_tail(join, flat, &from)) {
        float rise = join->height - from.at.y,
              slope = clamp(from.direction.y / from.direction.x, 1.2f, 2.5f);
        float above = right_edge(flat, from.at.y + join->line + 4, join->x_height);
        x = greater(from.at.x + greater(rise, 0) / slope,
                    above + 0.45f * join->gap + join->line / 2);
        lower_tail(join, &from, shape);
    } else {
        from = new_exit(join, flat, is_among(character, HIGH_EXITS));
        x = greater(body, from.at.x) + 0.8f * join->gap + join->line / 2;
    }
    x = greater(x, start + join->gap + join->stem / 2);
    stroke_end to = {{x + 0.01f, join->height}};
    point along = unit(minus(to.at, from.at));
    /* An arc, where the stroke's own direction allows one that does not turn too far. */
    float turn = clamp(turn_between(from.direction, along), -25 * DEGREE, 30 * DEGREE);
    from.direction = at_angle(angle_of(along) - turn);
    to.direction = at_angle(angle_of(along) + turn);
    if (join->always || distance(from.at, to.at) > 0.4f * join->line)
        add_stroke(join, shape, from, to);
    return x;
}

/* Returns the x at which the letter before is to end. */
static float add_entry(const joint *join, const polygon *flat, outline *shape) {
    float edge = polygon_slice(flat, join->height, join->height).low.x;
    float leftmost = polygon_slice(flat, 0.15f * join->x_height, 0.9f * join->x_height).low.x;
    leftmost = isfinite(leftmost) ? leftmost : polygon_bounds(flat).low.x;
    bool reached = edge < leftmost + 0.75f * join->gap;
    point start = {(reached ? edge : leftmost) + join->line / 2, join->height};
    point target = plus(start, (point){0.1f, 0});
    for (int i = 0; !reached && i <= ENTRY_ANGLES; i++) { /* the steepest way to ink that is near */
        point way = at_angle(STEEPEST_ENTRY * (float)(ENTRY_ANGLES - i) / ENTRY_ANGLES);
        float length = polygon_entry(flat, start, way).distance;
        if (length < (i < ENTRY_ANGLES ? 0.5f : 2) * join->x_height) {
            target = plus(start, times(way, length + 0.2f * join->line));
            break;
        }
    }

    point along = unit(minus(target, start));
    if (join->always || !reached)
        add_stroke(join, shape, (stroke_end){start, along}, (stroke_end){target, along});
    return start.x;
}

static void flatten(polygon *flat, const outline *shape) {
    polygon_from_outline(flat, shape, (accuracy){12, 10 * DEGREE});
}

/* The tail of n, where it has one, sets the gap. */
static joint joint_for(const fount *font, const sort *n) {
    const finish_plan *plan = &font->plan;
    float x = plan->x_height,
          line = clamp(plan->hairline * plan->small_stem / plan->stem, 4, 0.19f * x);
    joint join = {x,         plan->small_stem, lesser(line, plan->small_stem), JOIN_HEIGHT * x,
                  0.24f * x, font->master};
    polygon flat;
    stroke_end tail;
    flatten(&flat, &n->own.shape);
    if (find_tail(&join, &flat, &tail))
        join.gap = clamp(tail.at.x - join.line / 2 - right_edge(&flat, 0.7f * x, 0.75f * x),
                         0.2f * x, 0.34f * x);
    return join;
}

void join_letters(fount *font) {
    const assembly_options *options = &font->options;
    const sort *n = fount_sort(font, 'n', USUAL);
    if (!options->joined || !n || options->capitals || options->pixel || font->plan.pitch)
        return;
    if (options->decorated && n->own.shape.contour_count > 1) /* a solid stroke would not suit it */
        return;
    joint join = joint_for(font, n);
    for (const char32_t *c = U" \u00A0"; *c;
         c++) { /* a word's last stroke reaches into the space */
        glyph *space = &fount_sort(font, *c, USUAL)->own;
        space->advance =
            fount_round(font, greater(space->advance, WORD_SPACE * join.x_height + join.line));
    }
    for (int s = 0; s < font->count; s++) {
        char32_t character = font->keys[s].character;
        glyph *letter = &font->sorts[s].own;
        if (!is_small(character) || fount_is_fixed(font, character))
            continue;
        polygon flat;
        flatten(&flat, &letter->shape);
        float start = add_entry(&join, &flat, &letter->shape);
        float end = add_exit(&join, &flat, character, start, &letter->shape);
        outline_shift(&letter->shape, (point){fount_round(font, join.line / 2 - start), 0});
        letter->advance = fount_round(font, end - start);
    }
}
