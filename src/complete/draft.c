#include "complete/draft.h"

static const float SHORTEST = 0.75f; /* a segment that the grid cannot tell from a point */
enum { ROWS_TO_END = 4 };

/* Nodes for the steps of one contour, which is closed or else gets a line back to its start. */
static bool add_contour(outline *shape, const path_step *steps, int count, bool open,
                        const affine *by) {
    node nodes[MAX_ROWS + 1] = {corner_node(affine_apply(by, steps->p[0]))};
    int last = 0;
    for (const path_step *step = steps + 1; step < steps + count; step++) {
        cubic curve = step_cubic(step);
        point end = affine_apply(by, curve.p[3]);
        if (distance(end, nodes[last].at) < SHORTEST)
            continue;
        if (last == MAX_ROWS)
            return false;
        nodes[last].curved = step->verb > LINE_TO;
        nodes[last].out = affine_apply(by, curve.p[1]);
        nodes[++last] = (node){affine_apply(by, curve.p[2]), end, end, false};
    }
    if (!open)
        nodes[0].in = nodes[last].in;
    return (!open && last < 2) || outline_add_contour(shape, nodes, last + open);
}

static void note_nodes(draft *begun, const outline *shape) {
    for (const node *n = shape->nodes; n < shape->nodes + shape->node_count; n++)
        for (int axis = 0; axis < 2; axis++) {
            float value = axis ? n->at.y : n->at.x;
            begun->remainders[axis][nearest_int(value)] = value - rintf(value);
            begun->owned[axis][nearest_int(value)] = true;
        }
}

bool draft_from_path(draft *begun, const buffer *path, bool open, transform placing,
                     fontogen_error *error) {
    affine by = {placing.xx, 0, placing.xy, placing.yy, placing.shift.x, placing.shift.y};
    box bounds = EMPTY_BOX;
    FOR_EACH (const path_step, step, path)
        bounds = box_with(bounds, affine_apply(&by, step_end(step)));
    by.dx += greater(-bounds.low.x, 0) - greater(bounds.high.x - (GRID - 2), 0);
    outline shape;
    outline_clear(&shape);
    bool ok = true;
    for (contour ring = {0, 0}; ok && ring.first + ring.count < path_length(path);) {
        ring = path_contour(path, ring.first + ring.count);
        ok = add_contour(&shape, path_steps(path) + ring.first, ring.count,
                         open && ring.first + ring.count == path_length(path), &by);
    }
    memset(begun, 0, sizeof *begun);
    if (ok && !shape.node_count)
        return fail(error, FONTOGEN_BAD_ARGUMENT,
                    "the path is empty; give at least its first point");
    if (!ok || !rows_encode_begun(&begun->rows, &shape, open) ||
        begun->rows.count + ROWS_TO_END > MAX_ROWS)
        return fail(
            error, FONTOGEN_BAD_ARGUMENT,
            "the path has over %d segments, is over twice the cap height wide, or reaches far "
            "above the capitals or below the baseline",
            MAX_ROWS - ROWS_TO_END - 1);
    begun->to_font = affine_inverse(by);
    note_nodes(begun, &shape);
    return true;
}

/* A node in the font's units: whole ones, unless it lines up with one of the user's. */
static point place_node(const draft *begun, point on_grid) {
    int x = (int)on_grid.x, y = (int)on_grid.y;
    point at = affine_apply(
        &begun->to_font, plus(on_grid, (point){begun->remainders[0][x], begun->remainders[1][y]}));
    bool lined_up = begun->owned[0][x] && (begun->owned[1][y] || begun->to_font.xy == 0);
    return (point){lined_up ? at.x : roundf(at.x), begun->owned[1][y] ? at.y : roundf(at.y)};
}

static point place_handle(const draft *begun, point handle, point on_grid) {
    point reach =
        minus(affine_apply(&begun->to_font, handle), affine_apply(&begun->to_font, on_grid));
    return plus(place_node(begun, on_grid), (point){roundf(reach.x), roundf(reach.y)});
}

float draft_to_json(const draft *begun, const glyph_rows *rows, int first, json_t *commands) {
    point here = {0, 0}, heading = {0, 0};
    float right = 0;
    for (const row *next = rows->rows; next < rows->rows + rows->count; next++) {
        command which = next->field[FIELD_COMMAND];
        if (which == END)
            return affine_apply(&begun->to_font, (point){right + row_point(next).y - BEARING_ORIGIN,
                                                         GRID_BASELINE + SLANT_PIVOT})
                .x;
        cubic curve = row_segment(next, here, &heading);
        heading = which == MOVE ? (point){0, 0} : heading;
        here = curve.p[3];
        right = greater(right, here.x);
        if (next < rows->rows + first)
            continue;
        point placed[] = {place_handle(begun, curve.p[1], curve.p[0]),
                          place_handle(begun, curve.p[2], here), place_node(begun, here)};
        path_verb verb = which == MOVE ? MOVE_TO : is_curve(which) ? CUBIC_TO : LINE_TO;
        json_array_append_new(commands,
                              command_to_json(verb, verb == CUBIC_TO ? placed : placed + 2));
        if (is_closing(which))
            json_array_append_new(commands, json_pack("[s]", "Z"));
    }
    return NAN;
}
