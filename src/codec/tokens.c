#include "codec/tokens.h"

#include "font/face.h"
#include "font/typeface.h"

enum {
    CAPITALS = 26,
    GRID_CAP_HEIGHT = 100, /* which leaves room for the tail of Q, and for nearly every W */
    GRID_BASELINE = 32,
    MOST_SPLINE_POINTS = 8, /* after one command, or an untrained model would never leave it */
};

const char CLASSIC_CHARACTERS[CLASSIC_GLYPHS + 1] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?";

static box path_bounds(const buffer *path) {
    box bounds = EMPTY_BOX;
    FOR_EACH (const path_point, p, path)
        bounds = box_with(bounds, p->at);
    return bounds;
}

/* A glyph on its way to the grid, against whose left edge it stands. */
typedef struct {
    glyph_tokens *out;
    float left, across, above, below; /* the last three are scales */
} encoder;

/* A count past the limit marks a glyph as too long. */
static void put(encoder *to, int value) {
    if (to->out->count < MOST_GLYPH_TOKENS)
        to->out->tokens[to->out->count] = (font_token)value;
    to->out->count++;
}

static void put_point(encoder *to, point at) {
    int x = nearest_int((at.x - to->left) * to->across);
    int y = GRID_BASELINE + nearest_int(at.y * (at.y > 0 ? to->above : to->below));
    put(to, FIRST_POINT + clamp_int(y, 0, TOKEN_GRID - 1) * TOKEN_GRID +
                clamp_int(x, 0, TOKEN_GRID - 1));
}

static void put_contour(encoder *to, const path_point *ring, int count) {
    int first = 0;
    while (first < count && ring[first].kind != ON_CURVE)
        first++;
    bool implied = first == count; /* all are controls: start between the last and the first */
    point start = implied ? between(ring[count - 1].at, ring[0].at, 0.5f) : ring[first].at;
    put(to, TOKEN_MOVE);
    put_point(to, start);
    for (int i = !implied, held = 0; i <= count; i++) {
        path_point here = i < count ? ring[(first + i) % count] : (path_point){start, ON_CURVE};
        if (held == MOST_SPLINE_POINTS - 1 && here.kind != ON_CURVE) {
            put_point(to, between(ring[(first + i - 1) % count].at, here.at, 0.5f));
            held = 0;
        }
        if (!held && i == count)
            break; /* closing draws the last line */
        if (!held)
            put(to, here.kind == ON_CURVE        ? TOKEN_LINE
                    : here.kind == CUBIC_CONTROL ? TOKEN_CUBIC
                                                 : TOKEN_QUADRATIC);
        put_point(to, here.at);
        held = here.kind == ON_CURVE ? 0 : held + 1;
    }
    put(to, TOKEN_CLOSE);
}

/* What would leave the grid is squeezed onto it. */
static bool encode_glyph(glyph_tokens *out, int index, const buffer *path, float scale) {
    const float last = TOKEN_GRID - 1;
    box bounds = path_bounds(path);
    encoder to = {out, bounds.low.x, lesser(scale, last / greater(box_size(bounds).x, 1e-6f)),
                  lesser(scale, (last - GRID_BASELINE) / greater(bounds.high.y, 1e-6f)),
                  lesser(scale, GRID_BASELINE / greater(-bounds.low.y, 1e-6f))};
    out->count = 0;
    put(&to, index);
    const path_point *points = (const path_point *)path->data;
    for (int i = 0, first = 0; i < ITEM_COUNT(path_point, path); i++)
        if (points[i].ends_contour) {
            if (i - first >= 2)
                put_contour(&to, points + first, i + 1 - first);
            first = i + 1;
        }
    return out->count > 1 && out->count <= MOST_GLYPH_TOKENS;
}

int tokens_encode_font(buffer *tokens, const buffer paths[CLASSIC_GLYPHS]) {
    weighted tops[CAPITALS];
    int measured = 0, capitals = 0, room = MOST_FONT_TOKENS - 1;
    for (int g = 0; g < CAPITALS; g++)
        if (path_bounds(&paths[g]).high.y > 0)
            tops[measured++] = (weighted){path_bounds(&paths[g]).high.y, 1};
    float scale = GRID_CAP_HEIGHT / weighted_quantile(tops, measured, 0.5f);
    for (int g = 0; measured && g < CLASSIC_GLYPHS; g++) {
        glyph_tokens encoded;
        if (!encode_glyph(&encoded, g, &paths[g], scale) || encoded.count > room)
            continue;
        buffer_append(tokens, encoded.tokens, encoded.count * sizeof(font_token));
        room -= encoded.count;
        capitals += g < CAPITALS;
    }
    APPEND_ITEM(font_token, tokens, TOKEN_EOS);
    return capitals;
}

static int points_needed(int command) {
    return command == TOKEN_CUBIC ? 3 : command == TOKEN_QUADRATIC ? 2 : 1;
}

static int contour_points(const glyph_tokens *so_far) {
    int points = 0;
    for (const font_token *t = so_far->tokens + so_far->count - 1; *t != TOKEN_MOVE; t--)
        points += *t >= FIRST_POINT;
    return points;
}

bool token_allowed(const glyph_tokens *so_far, int limit, int next) {
    int points = 0, room = limit - so_far->count;
    while (so_far->tokens[so_far->count - 1 - points] >= FIRST_POINT)
        points++;
    int command = so_far->tokens[so_far->count - 1 - points];
    if (command < CLASSIC_GLYPHS || command == TOKEN_CLOSE)
        return next == TOKEN_MOVE
                   ? room >= FEWEST_GLYPH_TOKENS - 1
                   : command == TOKEN_CLOSE && (next < CLASSIC_GLYPHS || next == TOKEN_EOS);
    if (points < points_needed(command))
        return next >= FIRST_POINT;
    if (next >= FIRST_POINT)
        return command == TOKEN_QUADRATIC && points < MOST_SPLINE_POINTS && room >= 2;
    if (next == TOKEN_CLOSE)
        return contour_points(so_far) >= 3;
    return next >= TOKEN_LINE && next <= TOKEN_CUBIC && room >= points_needed(next) + 2;
}

static point point_of(font_token value) {
    int column = (value - FIRST_POINT) % TOKEN_GRID, line = (value - FIRST_POINT) / TOKEN_GRID;
    return times((point){(float)column, (float)(line - GRID_BASELINE)},
                 (float)CAP_HEIGHT / GRID_CAP_HEIGHT);
}

/* Returns where it ends. */
static point trace_command(polygon *shape, point here, int command, const font_token *points,
                           int count) {
    point end = point_of(points[count - 1]);
    if (command == TOKEN_MOVE)
        polygon_move(shape, end);
    else if (command == TOKEN_LINE)
        polygon_line(shape, end);
    else if (command == TOKEN_CUBIC)
        polygon_curve(shape, &(cubic){{here, point_of(points[0]), point_of(points[1]), end}},
                      FOR_FITTING);
    for (int i = 0; command == TOKEN_QUADRATIC && i + 1 < count; i++) {
        point control = point_of(points[i]);
        point to = i + 2 < count ? between(control, point_of(points[i + 1]), 0.5f) : end;
        cubic curve = step_cubic(&(path_step){QUADRATIC_TO, {here, control, to}});
        polygon_curve(shape, &curve, FOR_FITTING);
        here = to;
    }
    return end;
}

void tokens_decode(const glyph_tokens *whole, polygon *shape) {
    point here = {0, 0};
    polygon_clear(shape);
    for (int at = 1, points; at < whole->count; at += 1 + points) {
        for (points = 0;
             at + 1 + points < whole->count && whole->tokens[at + 1 + points] >= FIRST_POINT;)
            points++;
        if (points)
            here = trace_command(shape, here, whole->tokens[at], whole->tokens + at + 1, points);
    }
}
