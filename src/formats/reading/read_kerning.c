/* Kerning, from GPOS or else from kern. Each glyph's row of amounts is worked out as a shaper
 * would; glyphs with equal rows then share a group, and so do those with equal columns. */
#include "base/random.h"
#include "formats/reading/read_lookups.h"
#include "formats/reading/read_typeface.h"

enum { X_ADVANCE = 4, MOST_PAIRS = 8000000 };
static const double MOST_CELLS = 1e9; /* rows worked out, times the glyphs in the font */

typedef struct {
    int amount;
    int settled_by; /* the last lookup that matched this pair, counted from 1 */
} row_cell;

typedef struct {
    int length;
    row_cell *cells;
    bool touched;
    double work;
} kerning_row;

static void settle(kerning_row *row, int second, int amount, int lookup) {
    if (second < row->length && row->cells[second].settled_by != lookup + 1) {
        row->cells[second] = (row_cell){row->cells[second].amount + amount, lookup + 1};
        row->touched = true;
    }
}

static size_t values_size(int format) {
    return 2 * (size_t)__builtin_popcount(format & 0xFF);
}

/* Returns whether the subtable ends its lookup for every second glyph. */
static bool apply_pairs(kerning_row *row, const layout_subtable *subtable, int first) {
    byte_span data = subtable->data;
    int place = coverage_index(follow(data, 2), first), format = get16(data, 4);
    if (place < 0)
        return false;
    size_t size = values_size(format) + values_size(get16(data, 6));
    size_t advance = values_size(format & (X_ADVANCE - 1));
    int used = (format & X_ADVANCE) != 0;
    row->work += row->length;
    if (get16(data, 0) == 1) {
        byte_span set = follow(data, 10 + 2 * (size_t)place);
        for (int i = 0; i < min_int(get16(set, 0), row->length); i++) {
            byte_span record = span_from(set, 2 + (2 + size) * i);
            settle(row, get16(record, 0), used * get_signed16(record, 2 + advance),
                   subtable->lookup);
        }
        return false;
    }
    size_t class = class_of(follow(data, 8), first);
    byte_span values = span_from(data, 16 + class * get16(data, 14) * size);
    byte_span classes = follow(data, 10);
    for (int second = 0; used && second < row->length; second++)
        settle(row, second, get_signed16(values, class_of(classes, second) * size + advance),
               subtable->lookup);
    return true;
}

static void apply_gpos(kerning_row *row, const buffer *subtables, int first) {
    int ended = -1;
    FOR_EACH (const layout_subtable, subtable, subtables)
        if (subtable->lookup != ended && apply_pairs(row, subtable, first))
            ended = subtable->lookup;
}

/* The pairs of the old table's first subtable are in order, so `next` only moves on. */
static void apply_kern(kerning_row *row, byte_span table, int first, size_t *next) {
    enum { HORIZONTAL_PAIRS = 1, FIRST_PAIR = 18, PAIR_SIZE = 6 };
    bool usable = get16(table, 0) == 0 && get16(table, 8) == HORIZONTAL_PAIRS;
    for (; usable && *next < (size_t)get16(table, 10); ++*next) {
        byte_span pair = span_from(table, FIRST_PAIR + PAIR_SIZE * *next);
        if (get16(pair, 0) > first)
            return;
        settle(row, get16(pair, 2), get_signed16(pair, 4), 0);
    }
}

static uint64_t hash_with(uint64_t hash, int index, int amount) {
    return random_key(random_key(hash, index), (uint32_t)amount);
}

/* The place of a hash among those seen, to which it is added if it is new. */
static int group_for(buffer *hashes, uint64_t hash) {
    FOR_EACH (const uint64_t, seen, hashes)
        if (*seen == hash)
            return (int)(seen - (const uint64_t *)hashes->data);
    APPEND_ITEM(uint64_t, hashes, hash);
    return ITEM_COUNT(uint64_t, hashes) - 1;
}

/* Adds a new row's pairs, whose seconds are still glyphs, and clears the row. */
static void take_row(kerning_row *row, int first, buffer *hashes, typeface *read) {
    uint64_t hash = 0;
    for (int second = 0; second < row->length; second++)
        if (row->cells[second].amount)
            hash = hash_with(hash, second, row->cells[second].amount);
    int group = typeface_glyph(read, first)->groups[AS_FIRST] =
        hash ? group_for(hashes, hash) : NO_GROUP;
    for (int second = 0; group == read->group_counts[AS_FIRST] && second < row->length; second++)
        if (row->cells[second].amount)
            APPEND_ITEM(kerning_pair, &read->kerning, {group, second}, row->cells[second].amount);
    read->group_counts[AS_FIRST] = ITEM_COUNT(uint64_t, hashes);
    memset(row->cells, 0, row->length * sizeof *row->cells);
    row->touched = false;
}

/* Keeps the pairs of the first glyph of each group. */
static void group_columns(typeface *read) {
    typedef struct {
        uint64_t hash;
        bool leads;
    } column;
    buffer room = {0}, hashes = {0};
    column *columns = buffer_extend(&room, typeface_glyph_count(read) * sizeof *columns);
    kerning_pair *pairs = (kerning_pair *)read->kerning.data;
    int count = columns ? ITEM_COUNT(kerning_pair, &read->kerning) : 0, kept = 0;
    for (int i = 0; i < count; i++) {
        column *own = &columns[pairs[i].groups[AS_SECOND]];
        own->hash = hash_with(own->hash, pairs[i].groups[AS_FIRST], pairs[i].amount);
    }
    for (int g = 0; count && g < typeface_glyph_count(read); g++)
        if (columns[g].hash) {
            int group = group_for(&hashes, columns[g].hash);
            typeface_glyph(read, g)->groups[AS_SECOND] = group;
            columns[g].leads = group == read->group_counts[AS_SECOND];
            read->group_counts[AS_SECOND] += columns[g].leads;
        }
    for (int i = 0; i < count; i++) {
        int second = pairs[i].groups[AS_SECOND];
        pairs[i].groups[AS_SECOND] = typeface_glyph(read, second)->groups[AS_SECOND];
        if (columns[second].leads)
            pairs[kept++] = pairs[i];
    }
    read->kerning.size = kept * sizeof *pairs;
    read->kerning.failed |= room.failed || hashes.failed;
    buffer_release(&room);
    buffer_release(&hashes);
}

bool read_kerning(const sfnt *tables, typeface *read, fontogen_error *error) {
    buffer all = {0}, subtables = {0}, room = {0}, hashes = {0};
    list_subtables(sfnt_find(tables, "GPOS"), GPOS_EXTENSION, &all);
    FOR_EACH (const layout_subtable, s, &all)
        if (s->type == PAIR_POSITIONING && strcmp(s->feature, "kern") == 0 && !*s->language)
            buffer_append(&subtables, s, sizeof *s);
    kerning_row row = {typeface_glyph_count(read)};
    row.cells = buffer_extend(&room, row.length * sizeof *row.cells);
    size_t next_pair = 0;
    bool ok = true;
    for (int first = 0; ok && row.cells && first < row.length; first++) {
        if (subtables.size)
            apply_gpos(&row, &subtables, first);
        else
            apply_kern(&row, sfnt_find(tables, "kern"), first, &next_pair);
        if (row.touched)
            take_row(&row, first, &hashes, read);
        ok = row.work <= MOST_CELLS && ITEM_COUNT(kerning_pair, &read->kerning) <= MOST_PAIRS;
    }
    if (ok)
        group_columns(read);
    read->kerning.failed |= all.failed || subtables.failed || room.failed || hashes.failed;
    buffer_release(&all);
    buffer_release(&subtables);
    buffer_release(&room);
    buffer_release(&hashes);
    return ok || fail(error, FONTOGEN_BAD_FILE, "the font has too much kerning to read");
}
