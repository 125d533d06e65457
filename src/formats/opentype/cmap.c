/* Which glyph each character has, and the summary of that in OS/2. */
#include "formats/opentype/tables.h"

enum { LAST_BMP = 0xFFFF, MOST_SEGMENTS = 8000 /* what format 4's 16-bit length allows */ };

/* Consecutive characters with consecutive glyphs. */
typedef struct {
    int first, last, glyph;
} character_run;

static void find_runs(const buffer *mappings, buffer *runs) {
    character_run *run = NULL;
    FOR_EACH (const character_mapping, m, mappings) {
        int character = (int)m->character;
        if (run && character == run->last + 1 && m->glyph - character == run->glyph - run->first)
            run->last++;
        else if ((!run || character > run->last) && (run = buffer_extend(runs, sizeof *run)))
            *run = (character_run){character, character, m->glyph};
    }
}

/* Format 4. Returns how many of the runs it holds. */
static int put_segments(buffer *table, const character_run *runs, int available) {
    int held = 0, levels = 0;
    while (held < available && held < MOST_SEGMENTS && runs[held].last < LAST_BMP)
        held++;
    int count = held + 1; /* with the closing segment */
    while (2 << levels <= count)
        levels++;
    PUT16(table, 4, 16 + 8 * count, 0, 2 * count, 2 << levels, levels, 2 * count - (2 << levels));
    for (int i = 0; i < held; i++)
        PUT16(table, runs[i].last);
    PUT16(table, LAST_BMP, 0);
    for (int i = 0; i < held; i++)
        PUT16(table, runs[i].first);
    PUT16(table, LAST_BMP);
    for (int i = 0; i < held; i++)
        PUT16(table, runs[i].glyph - runs[i].first);
    PUT16(table, 1);
    buffer_extend(table, 2 * (size_t)count);
    return held;
}

/* Format 12. */
static void put_groups(buffer *table, const character_run *runs, int count) {
    PUT16(table, 12, 0);
    put32(table, 16 + 12 * count);
    put32(table, 0);
    put32(table, count);
    for (int i = 0; i < count; i++) {
        put32(table, runs[i].first);
        put32(table, runs[i].last);
        put32(table, runs[i].glyph);
    }
}

/* The subtable of variation sequences (format 14) in a cmap, if any. */
static byte_span find_sequences(byte_span table) {
    for (size_t i = 0; i < (size_t)get16(table, 2); i++) {
        byte_span subtable = span_from(table, get32(table, 8 + 8 * i));
        if (get16(subtable, 0) == 14)
            return span_part(subtable, 0, get32(subtable, 2));
    }
    return (byte_span){0};
}

static void put_cmap(buffer *table, const buffer *runs, byte_span sequences) {
    buffer parts[3] = {0}; /* formats 4, 12 and 14 */
    static const struct {
        int platform, encoding, part;
    } RECORDS[] = {{UNICODE_PLATFORM, 3, 0},
                   {UNICODE_PLATFORM, 4, 1},
                   {UNICODE_PLATFORM, 5, 2},
                   {WINDOWS_PLATFORM, 1, 0},
                   {WINDOWS_PLATFORM, 10, 1}};
    const character_run *all = (const character_run *)runs->data;
    int run_count = ITEM_COUNT(character_run, runs), count = 0;
    if (put_segments(&parts[0], all, run_count) < run_count)
        put_groups(&parts[1], all, run_count);
    buffer_append(&parts[2], sequences.data, sequences.size);
    for (int i = 0; i < COUNT_OF(RECORDS); i++)
        count += parts[RECORDS[i].part].size > 0;
    size_t start = 4 + 8 * (size_t)count;
    size_t offsets[] = {start, start + parts[0].size, start + parts[0].size + parts[1].size};
    PUT16(table, 0, count);
    for (int i = 0; i < COUNT_OF(RECORDS); i++)
        if (parts[RECORDS[i].part].size) {
            PUT16(table, RECORDS[i].platform, RECORDS[i].encoding);
            put32(table, offsets[RECORDS[i].part]);
        }
    for (int i = 0; i < COUNT_OF(parts); i++)
        put_part(table, &parts[i]);
}

/* In a field of 32-bit words, of which the first holds the lowest bits. */
static void set_bit(buffer *table, size_t field, size_t bit) {
    size_t at = field + bit / 32 * 4 + 3 - bit % 32 / 8;
    if (at < table->size)
        table->data[at] |= 1 << bit % 8;
}

static void claim_coverage(buffer *os2, char32_t character) {
    static const struct {
        char32_t first, last;
        int bit;
    } BLOCKS[] = {{0x20, 0x7F, 0},      {0x80, 0xFF, 1},        {0x100, 0x17F, 2},
                  {0x180, 0x24F, 3},    {0x2B0, 0x2FF, 5},      {0x300, 0x36F, 6},
                  {0x370, 0x3FF, 7},    {0x400, 0x52F, 9},      {0x1E00, 0x1EFF, 29},
                  {0x2000, 0x206F, 31}, {0x20A0, 0x20CF, 33},   {0x2100, 0x214F, 35},
                  {0x2200, 0x22FF, 38}, {0x10000, 0x10FFFF, 57}};
    /* A letter that tells of each code page, by its bit. Windows lists no font without a page, so
     * the space stands for Latin 1. */
    static const char32_t PAGES[] = {U' ', U'Ľ', U'Б', U'Ά', U'İ', [7] = U'Ų'};
    for (int b = 0; b < COUNT_OF(BLOCKS); b++)
        if (character >= BLOCKS[b].first && character <= BLOCKS[b].last)
            set_bit(os2, OS2_UNICODE_RANGES, BLOCKS[b].bit);
    for (int bit = 0; bit < COUNT_OF(PAGES); bit++)
        if (character == PAGES[bit])
            set_bit(os2, OS2_CODE_PAGES, bit);
}

void write_characters(sfnt *tables, const typeface *font) {
    buffer mappings = {0}, runs = {0}, cmap = {0}, *os2 = sfnt_edit(tables, "OS/2");
    typeface_mappings(font, &mappings);
    find_runs(&mappings, &runs);
    put_cmap(&cmap, &runs, find_sequences(sfnt_find(tables, "cmap")));
    cmap.failed |= mappings.failed || runs.failed;
    *sfnt_replace(tables, "cmap") = cmap;
    int first = LAST_BMP, last = 0;
    FOR_EACH (const character_mapping, m, &mappings) {
        claim_coverage(os2, m->character);
        first = min_int(first, (int)m->character);
        last = min_int((int)m->character, LAST_BMP);
    }
    set16(os2, OS2_FIRST_CHARACTER, first);
    set16(os2, OS2_FIRST_CHARACTER + 2, last);
    buffer_release(&mappings);
    buffer_release(&runs);
}
