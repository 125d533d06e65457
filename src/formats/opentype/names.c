/* The tables of text: name, the glyph names in post, and meta. */
#include "formats/opentype/tables.h"

#include "base/text.h"

enum { NAME_HEADER_SIZE = 6, NAME_RECORD_SIZE = 12 };
static const char RECORD_TAG[] = "FTGN";

typedef struct {
    int platform, encoding, language, id;
    byte_span text;
} name_entry;

static name_entry entry_at(byte_span table, size_t index) {
    byte_span record = span_from(table, NAME_HEADER_SIZE + NAME_RECORD_SIZE * index);
    return (name_entry){
        get16(record, 0), get16(record, 2), get16(record, 4), get16(record, 6),
        span_part(table, (size_t)get16(table, 4) + get16(record, 10), get16(record, 8))};
}

static uint64_t entry_order(name_entry entry) {
    return (uint64_t)entry.platform << 48 | (uint64_t)entry.encoding << 32 |
           (uint64_t)entry.language << 16 | (uint64_t)entry.id;
}

static void put_utf16(buffer *table, const char *text) {
    for (int character; (character = (int)text_next(&text));)
        if (character < 0x10000)
            PUT16(table, character);
        else
            PUT16(table, 0xD800 + ((character - 0x10000) >> 10), 0xDC00 + (character & 0x3FF));
}

static void append_utf16(buffer *text, byte_span units) {
    for (size_t i = 0; i + 1 < units.size; i += 2) {
        char32_t character = get16(units, i);
        if (character >> 10 == 0x36 && i + 3 < units.size) {
            i += 2;
            character = 0x10000 + ((character & 0x3ff) << 10 | (get16(units, i) & 0x3ff));
        }
        text_append(text, character);
    }
}

static void put_entry(buffer *records, buffer *strings, name_entry entry) {
    if (!entry.text.size)
        return;
    records->failed |= strings->size > UINT16_MAX || entry.text.size > UINT16_MAX;
    PUT16(records, entry.platform, entry.encoding, entry.language, entry.id, (int)entry.text.size,
          (int)strings->size);
    buffer_append(strings, entry.text.data, entry.text.size);
}

void sfnt_set_name(sfnt *tables, int id, const char *text) {
    byte_span old = sfnt_find(tables, "name");
    buffer records = {.failed = sfnt_edit(tables, "name")->failed}, strings = {0}, units = {0};
    put_utf16(&units, text);
    name_entry added = {WINDOWS_PLATFORM, WINDOWS_BMP, US_ENGLISH, id, {units.data, units.size}};
    for (int i = 0; i < get16(old, 2); i++) {
        name_entry entry = entry_at(old, i);
        if (entry_order(entry) > entry_order(added)) {
            put_entry(&records, &strings, added);
            added.text.size = 0;
        }
        if (entry.id != id)
            put_entry(&records, &strings, entry);
    }
    put_entry(&records, &strings, added);
    buffer *table = sfnt_replace(tables, "name");
    PUT16(table, 0, (int)records.size / NAME_RECORD_SIZE, NAME_HEADER_SIZE + (int)records.size);
    put_part(table, &records);
    put_part(table, &strings);
    table->failed |= units.failed;
    buffer_release(&units);
}

void write_names(sfnt *tables, const font_identity *identity) {
    buffer *table = sfnt_replace(tables, "name");
    for (name_id which = 0; which < NAME_ID_COUNT; which++) {
        buffer text = {0};
        font_name(identity, which, &text);
        sfnt_set_name(tables, (int)which, buffer_text(&text));
        table->failed |= text.failed;
        buffer_release(&text);
    }
}

void read_name(byte_span table, int id, buffer *text) {
    name_entry best = {0};
    for (int i = 0; i < get16(table, 2); i++) {
        name_entry entry = entry_at(table, i);
        if (entry.id == id && entry.platform != MACINTOSH_PLATFORM &&
            (!best.text.size || entry.language == US_ENGLISH))
            best = entry;
    }
    append_utf16(text, best.text);
}

void write_glyph_names(sfnt *tables, const typeface *font, bool named) {
    enum { FIRST_OWN_NAME = 258 }; /* lower numbers are built-in names, with .notdef at 0 */
    buffer *table = sfnt_edit(tables, "post");
    int count = typeface_glyph_count(font);
    named &= FIRST_OWN_NAME + count <= UINT16_MAX;
    buffer_extend(table, POST_HEADER_SIZE);
    table->size = table->failed ? 0 : POST_HEADER_SIZE;
    set16(table, 0, named ? 2 : 3);
    set16(table, 2, 0);
    if (!named)
        return;
    PUT16(table, count, 0);
    for (int g = 1; g < count; g++)
        PUT16(table, FIRST_OWN_NAME + g - 1);
    for (int g = 1; g < count; g++) {
        const char *name = typeface_glyph(font, g)->name;
        buffer_print(table, "%c%s", (char)strlen(name), name);
    }
}

enum { META_HEADER_SIZE = 16, META_ENTRY_SIZE = 12, MOST_META_ENTRIES = 64 };

/* Returns an entry's data, and its tag; nothing and "" past the last. */
static byte_span meta_entry(byte_span table, size_t index, char tag[TAG_SIZE + 1]) {
    byte_span entry = span_from(table, META_HEADER_SIZE + META_ENTRY_SIZE * index);
    entry.size = index < get32(table, 12) ? entry.size : 0;
    get_tag(tag, entry, 0);
    return span_part(table, get32(entry, 4), get32(entry, 8));
}

static void put_meta_entry(buffer *table, const char *tag, size_t offset, size_t size) {
    buffer_append(table, tag, TAG_SIZE);
    put32(table, offset);
    put32(table, size);
}

/* Other entries stay. A line break follows the record: without it fontTools would quote the text in
 * an XML comment, which the "--" of an option breaks. */
void write_record(sfnt *tables, const buffer *record) {
    if (!record->size)
        return;
    char tags[MOST_META_ENTRIES][TAG_SIZE + 1];
    byte_span others[MOST_META_ENTRIES];
    int count = 0;
    for (size_t i = 0; i < MOST_META_ENTRIES; i++) {
        others[count] = meta_entry(sfnt_find(tables, "meta"), i, tags[count]);
        count += *tags[count] && strcmp(tags[count], RECORD_TAG) != 0;
    }
    buffer table = {0}, data = {0};
    int start = META_HEADER_SIZE + META_ENTRY_SIZE * (count + 1);
    PUT16(&table, 0, 1, 0, 0, 0, start, 0, count + 1); /* version, flags, offset, entries */
    put_meta_entry(&table, RECORD_TAG, start, record->size + 1);
    buffer_print(&data, "%s\n", buffer_text(record));
    for (int i = 0; i < count; i++) {
        put_meta_entry(&table, tags[i], start + data.size, others[i].size);
        buffer_append(&data, others[i].data, others[i].size);
    }
    put_part(&table, &data);
    *sfnt_replace(tables, "meta") = table;
}

void read_record(const sfnt *tables, buffer *record) {
    for (size_t i = 0; i < MOST_META_ENTRIES && !record->size; i++) {
        char tag[TAG_SIZE + 1];
        byte_span text = meta_entry(sfnt_find(tables, "meta"), i, tag);
        if (text.size && strcmp(tag, RECORD_TAG) == 0)
            buffer_append(record, text.data, text.size - (text.data[text.size - 1] == '\n'));
    }
}
