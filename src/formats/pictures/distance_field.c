#include "formats/pictures/distance_field.h"

enum { MOST_PIECES = 64 };              /* of one curve */
enum { MOST_OVERLAP_TESTS = 4000 };     /* pieces of a glyph; the test is quadratic */
static const float PIECE_LENGTH = 1.5f; /* pixels */

/* A short, straight piece of the outline, in the area's pixels. */
typedef struct {
    point from, to;
} piece;

typedef struct {
    float distance;
    int turns; /* how the winding changes on entering this pixel from the left */
} field_cell;

static void flatten(const typeface *font, int index, const transform *placing, buffer *pieces) {
    buffer steps = {0};
    typeface_trace(font, index, &steps);
    FOR_EACH (const path_step, step, &steps) {
        if (step->verb == MOVE_TO)
            continue;
        cubic curve = step_cubic(step);
        float length = 0;
        for (int i = 0; i < 4; i++) {
            curve.p[i] = transformed(curve.p[i], placing);
            length += i ? distance(curve.p[i - 1], curve.p[i]) : 0;
        }
        int count = clamp_int((int)(length / PIECE_LENGTH), 2, MOST_PIECES);
        point from = curve.p[0];
        for (int i = 1; i <= count; i++) {
            point to = i < count ? cubic_at(&curve, (float)i / (float)count) : curve.p[3];
            APPEND_ITEM(piece, pieces, from, to);
            from = to;
        }
    }
    pieces->failed |= steps.failed;
    buffer_release(&steps);
}

/* 1 or -1 if the piece crosses this height, with the place in `x`; or else 0. */
static int crossing(const piece *edge, float y, float *x) {
    int way = (edge->to.y > y) - (edge->from.y > y);
    if (way)
        *x = between(edge->from, edge->to, (y - edge->from.y) / (edge->to.y - edge->from.y)).x;
    return way;
}

static bool is_inked(const buffer *pieces, point at) {
    int winding = 0;
    FOR_EACH (const piece, edge, pieces) {
        float x = 0;
        int way = crossing(edge, at.y, &x);
        winding += x < at.x ? way : 0;
    }
    return winding != 0;
}

/* Where contours overlap, a piece with ink on both sides is no edge. */
static bool is_buried(const buffer *pieces, const piece *edge) {
    static const float BESIDE = 0.02f;
    point middle = between(edge->from, edge->to, 0.5f);
    point across = times(to_the_right(unit(minus(edge->to, edge->from))), BESIDE);
    return is_inked(pieces, plus(middle, across)) && is_inked(pieces, minus(middle, across));
}

static void add_piece(field_cell *cells, pixel_area area, const piece *edge, float reach,
                      bool buried) {
    box near = box_with((box){edge->from, edge->from}, edge->to);
    int left = max_int((int)(near.low.x - reach), 0), top = max_int((int)(near.low.y - reach), 0);
    int right = min_int((int)(near.high.x + reach), area.width - 1);
    int bottom = min_int((int)(near.high.y + reach), area.height - 1);
    for (int y = top; y <= bottom; y++) {
        field_cell *row = cells + (size_t)y * area.width;
        float at = 0, centre = (float)y + 0.5f;
        int way = crossing(edge, centre, &at);
        row[clamp_int((int)(at + 0.5f), 0, area.width - 1)].turns += way;
        for (int x = left; !buried && x <= right; x++)
            row[x].distance =
                lesser(row[x].distance,
                       distance_to_edge((point){(float)x + 0.5f, centre}, edge->from, edge->to));
    }
}

void draw_distances(canvas *picture, pixel_area area, const typeface *font, int index, float scale,
                    point origin, int spread) {
    buffer pieces = {0}, room = {0};
    point corner = {(float)area.x, (float)area.y};
    flatten(font, index, &(transform){scale, 0, -scale, minus(origin, corner)}, &pieces);
    field_cell *cells = buffer_extend(&room, sizeof *cells * area.width * area.height);
    FOR_EACH (field_cell, cell, &room)
        cell->distance = (float)spread;
    bool may_overlap = (font->overlapping || typeface_glyph(font, index)->component_count > 1) &&
                       ITEM_COUNT(piece, &pieces) <= MOST_OVERLAP_TESTS;
    FOR_EACH (const piece, edge, &pieces)
        if (cells)
            add_piece(cells, area, edge, (float)spread, may_overlap && is_buried(&pieces, edge));
    for (int y = 0; cells && y < area.height; y++) {
        uint8_t *row = picture->ink.data + (size_t)(area.y + y) * picture->width + area.x;
        for (int x = 0, winding = 0; x < area.width; x++, cells++) {
            winding += cells->turns;
            float inwards = (winding ? cells->distance : -cells->distance) / (float)spread;
            row[x] = (uint8_t)nearest_int((1 + inwards) * UINT8_MAX / 2);
        }
    }
    picture->ink.failed |= pieces.failed || room.failed;
    buffer_release(&pieces);
    buffer_release(&room);
}
