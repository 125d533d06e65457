/* Item variation stores, and the advances, kerning and anchors that vary through them. */
#include "base/random.h"
#include "formats/opentype/layout.h"
#include "formats/variable/space.h"

enum { MOST_ROWS = 0x7fff, SLOTS = 0x10000 };

typedef struct {
    const design_space *space;
    buffer rows;  /* of deltas, one int for each master; the default's is 0 */
    buffer slots; /* a hash table of ints: a row's number plus one */
} store;

static size_t row_size(const store *kept) {
    return kept->space->count * sizeof(int);
}

static int row_count(const store *kept) {
    return (int)(kept->rows.size / row_size(kept));
}

static void deltas_of(const store *kept, const int *values, int deltas[MOST_MASTERS]) {
    memcpy(deltas, values, row_size(kept));
    values_to_deltas(kept->space, deltas);
    deltas[0] = 0;
}

static uint32_t find_or_add_row(const int *values, void *user) {
    store *kept = user;
    int deltas[MOST_MASTERS], *slots = (int *)kept->slots.data;
    kept->rows.failed |= kept->slots.failed || row_count(kept) == MOST_ROWS;
    if (kept->rows.failed)
        return 0;
    deltas_of(kept, values, deltas);
    size_t size = row_size(kept), slot = random_key_of_bytes(0, deltas, size) % SLOTS;
    while (slots[slot] && memcmp(kept->rows.data + (slots[slot] - 1) * size, deltas, size) != 0)
        slot = (slot + 1) % SLOTS;
    if (!slots[slot]) {
        buffer_append(&kept->rows, deltas, size);
        slots[slot] = row_count(kept);
    }
    return (uint32_t)slots[slot] - 1;
}

/* Only the regions in which anything varies get a column, and those that need words come first. */
static void put_rows(buffer *table, const store *kept) {
    const int *rows = (const int *)kept->rows.data;
    int masters = kept->space->count, largest[MOST_MASTERS] = {0};
    int columns[MOST_MASTERS], count = 0, words = 0;
    for (int i = 0; i < row_count(kept) * masters; i++)
        largest[i % masters] = max_int(largest[i % masters], abs(rows[i]));
    for (int wide = 1; wide >= 0; wide--) {
        words = count;
        for (int m = 1; m < masters; m++)
            if (largest[m] && (largest[m] > INT8_MAX) == wide)
                columns[count++] = m;
    }
    PUT16(table, row_count(kept), words, count);
    for (int c = 0; c < count; c++)
        PUT16(table, columns[c] - 1);
    for (int row = 0; row < row_count(kept); row++)
        for (int c = 0; c < count; c++)
            if (c < words)
                PUT16(table, rows[row * masters + columns[c]]);
            else
                put8(table, rows[row * masters + columns[c]]);
}

static void put_store(buffer *table, void *user) {
    enum { HEADER_SIZE = 12, TENT_SIZE = 6 };
    const store *kept = user;
    int regions = kept->space->count - 1;
    PUT16(table, 1, 0, HEADER_SIZE, 1, 0, HEADER_SIZE + 4 + TENT_SIZE * AXIS_COUNT * regions);
    PUT16(table, AXIS_COUNT, regions);
    for (int m = 1; m <= regions; m++)
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            tent extent = region_tent(kept->space, m, axis);
            PUT16(table, extent.start, extent.peak, extent.end);
        }
    put_rows(table, kept);
    table->failed |= kept->rows.failed;
}

/* Without a mapping, a glyph's row has its number. */
static void write_hvar(sfnt *tables, const design_space *space) {
    enum { HEADER_SIZE = 20 };
    store advances = {space};
    for (int g = 0; g < typeface_glyph_count(space->masters); g++) {
        int values[MOST_MASTERS], deltas[MOST_MASTERS];
        for (int m = 0; m < space->count; m++)
            values[m] = typeface_glyph(&space->masters[m], g)->advance;
        deltas_of(&advances, values, deltas);
        buffer_append(&advances.rows, deltas, row_size(&advances));
    }
    buffer *hvar = sfnt_replace(tables, "HVAR");
    PUT16(hvar, 1, 0, 0, HEADER_SIZE, 0, 0, 0, 0, 0, 0);
    put_store(hvar, &advances);
    buffer_release(&advances.rows);
}

void write_varying_metrics(sfnt *tables, const design_space *space) {
    write_hvar(tables, space);
    store positions = {space};
    buffer_extend(&positions.slots, SLOTS * sizeof(int));
    write_layout(tables, space->masters,
                 &(layout_variation){space->count, find_or_add_row, put_store, &positions});
    buffer_release(&positions.rows);
    buffer_release(&positions.slots);
}
