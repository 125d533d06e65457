/* Kerning by classes, and marks on bases and on other marks. */
#include "font/kerning_groups.h"
#include "formats/opentype/lookups.h"

enum { X_ADVANCE = 4, X_ADVANCE_DEVICE = 0x40, VARIATION_INDEX = 0x8000 };
/* Of a subtable's 64 KB, what its values may take; the rest is for its coverage and classes. */
enum { MATRIX_BYTES = 32000 };

typedef struct {
    const typeface *masters;
    const layout_variation *variation;
    int master_count;
    lookup_list list;
} positioning;

/* If a value differs between the masters, points the offset at `at` to a new VariationIndex. */
static void link_variation(positioning *job, const int *values, size_t at, size_t base) {
    bool varies = false;
    for (int m = 1; m < job->master_count; m++)
        varies |= values[m] != values[0];
    if (!varies)
        return;
    link_here(&job->list.subtables, at, base);
    put32(&job->list.subtables, job->variation->delta_index(values, job->variation->user));
    PUT16(&job->list.subtables, VARIATION_INDEX);
}

/* The pairs of one subtable. Its classes number the groups that they use from 1. */
typedef struct {
    const placed_pair *first, *end;
    int *classes[2], counts[2]; /* by pair_side */
} pair_matrix;

/* Takes whole rows while they fit. */
static void fill_matrix(pair_matrix *matrix, const placed_pair *last, int cell_size) {
    for (const placed_pair *p = matrix->first; p < last; matrix->end = ++p) {
        if (!matrix->classes[AS_FIRST][p->pair.groups[AS_FIRST]] &&
            matrix->counts[AS_FIRST] * matrix->counts[AS_SECOND] > MATRIX_BYTES / cell_size)
            return;
        for (int side = AS_FIRST; side <= AS_SECOND; side++)
            if (!matrix->classes[side][p->pair.groups[side]])
                matrix->classes[side][p->pair.groups[side]] = ++matrix->counts[side];
    }
}

/* The first row is class 0, which needs no entries beyond the coverage. */
static void put_pair_classes(positioning *job, const pair_matrix *matrix, size_t start) {
    buffer covered = {0}, classes[2] = {0}, *table = &job->list.subtables;
    for (int g = 0; g < typeface_glyph_count(job->masters); g++)
        for (int side = AS_FIRST; side <= AS_SECOND; side++) {
            int group = typeface_glyph(job->masters, g)->groups[side];
            int class = group == NO_GROUP ? 0 : matrix->classes[side][group];
            if (class && side == AS_FIRST)
                APPEND_ITEM(int, &covered, g);
            APPEND_ITEM(int, &classes[side], max_int(class - (side == AS_FIRST), 0));
        }
    link_here(table, start + 2, start);
    put_coverage(table, &covered);
    buffer_release(&covered);
    for (size_t side = AS_FIRST; side <= AS_SECOND; side++) {
        link_here(table, start + 8 + 2 * side, start);
        put_classes(table, &classes[side]);
        buffer_release(&classes[side]);
    }
}

static void put_matrix(positioning *job, const pair_matrix *matrix) {
    buffer *table = &job->list.subtables;
    size_t start = start_subtable(&job->list), value_size = job->variation ? 4 : 2;
    int rows = matrix->counts[AS_FIRST], columns = matrix->counts[AS_SECOND] + 1;
    PUT16(table, 2, 0, X_ADVANCE | (job->variation ? X_ADVANCE_DEVICE : 0), 0, 0, 0, rows, columns);
    size_t cells = table->size;
    buffer_extend(table, value_size * rows * columns);
    for (const placed_pair *p = matrix->first; p < matrix->end; p++) {
        int values[MOST_LAYOUT_MASTERS] = {0};
        for (int m = 0; m < job->master_count; m++)
            values[m] = ((const kerning_pair *)job->masters[m].kerning.data)[p->index].amount;
        size_t row = matrix->classes[AS_FIRST][p->pair.groups[AS_FIRST]] - 1;
        size_t at = cells + value_size * (row * columns +
                                          matrix->classes[AS_SECOND][p->pair.groups[AS_SECOND]]);
        set16(table, at, values[0]);
        link_variation(job, values, at + 2, start);
    }
    put_pair_classes(job, matrix, start);
}

static void put_kerning(positioning *job) {
    enum { PLAIN_CELL = 2, VARYING_CELL = 10 };
    const typeface *font = job->masters;
    buffer places = {0}, classes = {0};
    sorted_pairs(font, &places);
    const placed_pair *pairs = (const placed_pair *)places.data;
    size_t firsts = font->group_counts[AS_FIRST];
    int *numbers = buffer_extend(&classes, (firsts + font->group_counts[AS_SECOND]) * sizeof(int));
    int count = numbers ? ITEM_COUNT(placed_pair, &places) : 0;
    if (count)
        start_lookup(&job->list, "kern", "", PAIR_POSITIONING, IGNORE_MARKS);
    for (int done = 0; done < count;) {
        memset(numbers, 0, classes.size);
        pair_matrix matrix = {pairs + done, pairs + done, {numbers, numbers + firsts}};
        fill_matrix(&matrix, pairs + count, job->variation ? VARYING_CELL : PLAIN_CELL);
        put_matrix(job, &matrix);
        done = (int)(matrix.end - pairs);
    }
    job->list.subtables.failed |= places.failed || classes.failed;
    buffer_release(&places);
    buffer_release(&classes);
}

static void put_anchor(positioning *job, int index, anchor_kind kind, bool hanging) {
    int xs[MOST_LAYOUT_MASTERS] = {0}, ys[MOST_LAYOUT_MASTERS] = {0};
    for (int m = 0; m < job->master_count; m++) {
        const font_glyph *source = typeface_glyph(&job->masters[m], index);
        point at = (hanging ? source->mark_anchors : source->anchors)[kind].at;
        xs[m] = nearest_int(at.x);
        ys[m] = nearest_int(at.y);
    }
    size_t start = job->list.subtables.size;
    PUT16(&job->list.subtables, job->variation ? 3 : 1, xs[0], ys[0]);
    if (job->variation) {
        PUT16(&job->list.subtables, 0, 0);
        link_variation(job, xs, start + 6, start);
        link_variation(job, ys, start + 8, start);
    }
}

/* A mark's record has a class, always 0, before its anchor. */
static void put_anchors(positioning *job, const buffer *glyphs, anchor_kind kind, bool hanging) {
    buffer *table = &job->list.subtables;
    size_t start = table->size, record = start, record_size = hanging ? 4 : 2;
    PUT16(table, ITEM_COUNT(int, glyphs));
    buffer_extend(table, record_size * ITEM_COUNT(int, glyphs));
    FOR_EACH (const int, g, glyphs) {
        link_here(table, record += record_size, start);
        put_anchor(job, *g, kind, hanging);
    }
}

static void put_attachment(positioning *job, anchor_kind kind, bool on_marks) {
    buffer marks = {0}, bases = {0}, *table = &job->list.subtables;
    list_marks(job->masters, kind, &marks);
    for (int g = 0; g < typeface_glyph_count(job->masters); g++) {
        const font_glyph *base = typeface_glyph(job->masters, g);
        if (base->anchors[kind].present && base->is_mark == on_marks)
            APPEND_ITEM(int, &bases, g);
    }
    if (marks.size && bases.size) {
        start_lookup(&job->list, on_marks ? "mkmk" : "mark", "",
                     on_marks ? MARK_TO_MARK : MARK_TO_BASE, on_marks ? only_marks_of(kind) : 0);
        size_t start = start_subtable(&job->list);
        PUT16(table, 1, 0, 0, 1, 0, 0); /* one class */
        link_here(table, start + 2, start);
        put_coverage(table, &marks);
        link_here(table, start + 4, start);
        put_coverage(table, &bases);
        link_here(table, start + 8, start);
        put_anchors(job, &marks, kind, true);
        link_here(table, start + 10, start);
        put_anchors(job, &bases, kind, false);
    }
    table->failed |= marks.failed || bases.failed;
    buffer_release(&marks);
    buffer_release(&bases);
}

void write_gpos(buffer *table, const typeface *masters, const layout_variation *variation) {
    positioning job = {masters, variation, variation ? variation->master_count : 1};
    put_kerning(&job);
    for (int on_marks = 0; on_marks <= 1; on_marks++)
        for (anchor_kind kind = 0; kind < ANCHOR_KIND_COUNT; kind++)
            put_attachment(&job, kind, on_marks);
    put_lookup_list(table, &job.list, GPOS_EXTENSION);
}
