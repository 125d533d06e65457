/* gvar: how every point moves in every region. */
#include "formats/variable/space.h"

enum { PHANTOM_POINTS = 4, LONGEST_RUN = 64 };

/* A composite's points are its components' shifts. The second phantom point is the advance. */
static int coordinate(const font_glyph *source, int index, bool vertical) {
    int count = source->component_count ? source->component_count : glyph_point_count(source);
    if (index >= count)
        return index == count + 1 && !vertical ? source->advance : 0;
    point at =
        source->component_count ? source->components[index].shift : glyph_points(source)[index].at;
    return nearest_int(vertical ? at.y : at.x);
}

/* The bytes that a packed delta takes. */
static int delta_size(int delta) {
    return !delta ? 0 : delta >= INT8_MIN && delta <= INT8_MAX ? 1 : 2;
}

static void put_packed(buffer *data, const int *deltas, int count) {
    static const int FLAGS[] = {0x80, 0, 0x40};
    for (int first = 0, end; first < count; first = end) {
        int size = delta_size(deltas[first]);
        for (end = first + 1; end < count && end - first < LONGEST_RUN; end++) {
            bool lone_zero = size == 1 && !deltas[end] && end + 1 < count && deltas[end + 1];
            if (delta_size(deltas[end]) != size && !lone_zero)
                break;
        }
        put8(data, FLAGS[size] | (end - first - 1));
        for (int i = first; i < end && size; i++)
            if (size == 1)
                put8(data, deltas[i]);
            else
                PUT16(data, deltas[i]);
    }
}

/* deltas: [master][x, y][points] */
static void gather_deltas(const design_space *space, int index, int points, int *deltas) {
    for (int i = 0; i < 2 * points; i++) {
        int values[MOST_MASTERS];
        for (int m = 0; m < space->count; m++)
            values[m] =
                coordinate(typeface_glyph(&space->masters[m], index), i % points, i >= points);
        values_to_deltas(space, values);
        for (int m = 0; m < space->count; m++)
            deltas[2 * points * m + i] = values[m];
    }
}

/* The peak is among the shared tuples. A tent from zero to its peak needs no more than that. */
static void put_tuple_header(buffer *headers, const design_space *space, int master, size_t size) {
    enum { INTERMEDIATE = 0x4000 };
    tent weight = region_tent(space, master, WEIGHT_AXIS);
    tent slant = region_tent(space, master, SLANT_AXIS);
    bool implied = weight.start == min_int(weight.peak, 0) && weight.end == max_int(weight.peak, 0);
    PUT16(headers, (int)size, (master - 1) | (implied ? 0 : INTERMEDIATE));
    if (!implied)
        PUT16(headers, weight.start, slant.start, weight.end, slant.end);
}

static void put_glyph(buffer *variations, const design_space *space, int index) {
    enum { SHARED_POINTS = 0x8000, ALL_POINTS = 0 };
    const font_glyph *usual = typeface_glyph(space->masters, index);
    int points = usual->component_count + glyph_point_count(usual) + PHANTOM_POINTS, tuples = 0;
    buffer scratch = {0}, headers = {0}, data = {0};
    int *deltas = buffer_extend(&scratch, sizeof(int) * 2 * points * space->count);
    if (deltas)
        gather_deltas(space, index, points, deltas);
    put8(&data, ALL_POINTS);
    for (int m = 1; deltas && m < space->count; m++) {
        const int *own = deltas + (size_t)2 * points * m;
        bool moves = false;
        for (int i = 0; i < 2 * points; i++)
            moves |= own[i] != 0;
        if (!moves)
            continue;
        size_t start = data.size;
        put_packed(&data, own, points);
        put_packed(&data, own + points, points);
        put_tuple_header(&headers, space, m, data.size - start);
        tuples++;
    }
    if (tuples) {
        PUT16(variations, SHARED_POINTS | tuples, 4 + (int)headers.size);
        put_part(variations, &headers);
        put_part(variations, &data);
        buffer_extend(variations, variations->size % 2);
    }
    variations->failed |= scratch.failed;
    buffer_release(&scratch);
    buffer_release(&data);
}

void write_gvar(sfnt *tables, const design_space *space) {
    enum { HEADER_SIZE = 20, LONG_OFFSETS = 1 };
    int glyphs = typeface_glyph_count(space->masters), regions = space->count - 1;
    uint32_t tuples_at = HEADER_SIZE + 4 * (glyphs + 1);
    buffer *gvar = sfnt_replace(tables, "gvar"), variations = {0};
    PUT16(gvar, 1, 0, AXIS_COUNT, regions);
    put32(gvar, tuples_at);
    PUT16(gvar, glyphs, LONG_OFFSETS);
    put32(gvar, tuples_at + 2 * AXIS_COUNT * regions);
    put32(gvar, 0);
    for (int g = 0; g < glyphs; g++) {
        put_glyph(&variations, space, g);
        put32(gvar, (uint32_t)variations.size);
    }
    for (int m = 1; m < space->count; m++)
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            PUT16(gvar, region_tent(space, m, axis).peak);
    put_part(gvar, &variations);
}
