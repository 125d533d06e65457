#include "formats/reading/read_lookups.h"

/* Far more than real fonts have. They bound the time that a damaged one takes. */
enum { MOST_USES = 4096, MOST_LANGUAGES = 64, MOST_FEATURES = 256, MOST_SUBTABLES = 2048 };
enum { RECORD_SIZE = 6 };

/* The record that starts with the last glyph at or before `index`; empty if there is none. */
static byte_span find_record(byte_span list, size_t record_size, int index, int *place) {
    int low = 0, high = get16(list, 2);
    while (low < high) {
        int middle = (low + high) / 2;
        if (get16(list, 4 + record_size * middle) <= index)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low - 1;
    return low ? span_part(list, 4 + record_size * *place, record_size) : (byte_span){0};
}

int coverage_index(byte_span coverage, int index) {
    bool ranges = get16(coverage, 0) == 2;
    int place;
    byte_span record = find_record(coverage, ranges ? RECORD_SIZE : 2, index, &place);
    if (!record.size || index > get16(record, ranges ? 2 : 0))
        return -1;
    return ranges ? get16(record, 4) + index - get16(record, 0) : place;
}

int class_of(byte_span classes, int index) {
    if (get16(classes, 0) == 1) {
        int place = index - get16(classes, 2);
        return place >= 0 && place < get16(classes, 4) ? get16(classes, 6 + 2 * (size_t)place) : 0;
    }
    int place;
    byte_span record = find_record(classes, RECORD_SIZE, index, &place);
    return index <= get16(record, 2) ? get16(record, 4) : 0;
}

byte_span lookup_subtable(byte_span table, int extension_type, int lookup, int index, int *type) {
    byte_span list = follow(table, 8), own = follow(list, 2 + 2 * (size_t)lookup);
    *type = get16(own, 0);
    if (lookup >= get16(list, 0) || index >= get16(own, 4))
        return (byte_span){0};
    byte_span subtable = follow(own, 6 + 2 * (size_t)index);
    if (*type != extension_type)
        return subtable;
    *type = get16(subtable, 2);
    return span_from(subtable, get32(subtable, 4));
}

static void add_use(buffer *uses, const layout_subtable *use) {
    FOR_EACH (const layout_subtable, known, uses)
        if (known->lookup == use->lookup && strcmp(known->feature, use->feature) == 0 &&
            (!*known->language || strcmp(known->language, use->language) == 0))
            return;
    buffer_append(uses, use, sizeof *use);
}

/* `tag` is empty for the default language. */
static void add_language(buffer *uses, byte_span table, byte_span language, byte_span tag) {
    byte_span features = follow(table, 6);
    int budget = MOST_USES;
    for (int f = 0; f < min_int(get16(language, 4), MOST_FEATURES); f++) {
        size_t record = 2 + RECORD_SIZE * (size_t)get16(language, 6 + 2 * (size_t)f);
        byte_span feature = follow(features, record + TAG_SIZE);
        layout_subtable use = {0};
        get_tag(use.feature, features, record);
        get_tag(use.language, tag, 0);
        for (int i = 0; *use.feature && i < get16(feature, 2) && budget-- > 0 &&
                        ITEM_COUNT(layout_subtable, uses) < MOST_USES;
             i++) {
            use.lookup = get16(feature, 4 + 2 * (size_t)i);
            add_use(uses, &use);
        }
    }
}

static byte_span find_script(byte_span table, const char *tag) {
    byte_span scripts = follow(table, 4);
    for (size_t i = 0; i < (size_t)get16(scripts, 0); i++) {
        byte_span record = span_part(scripts, 2 + RECORD_SIZE * i, RECORD_SIZE);
        if (record.size && memcmp(record.data, tag, TAG_SIZE) == 0)
            return follow(scripts, 2 + RECORD_SIZE * i + TAG_SIZE);
    }
    return (byte_span){0};
}

static int by_lookup(const void *a, const void *b) {
    const layout_subtable *first = a, *second = b;
    int order = first->lookup - second->lookup;
    order = order ? order : strcmp(first->feature, second->feature);
    return order ? order : strcmp(first->language, second->language);
}

void list_subtables(byte_span table, int extension_type, buffer *subtables) {
    byte_span script = find_script(table, "latn");
    script = script.size ? script : find_script(table, "DFLT");
    buffer uses = {0};
    add_language(&uses, table, follow(script, 0), (byte_span){0});
    for (int i = 0; i < min_int(get16(script, 2), MOST_LANGUAGES); i++) {
        size_t record = 4 + RECORD_SIZE * (size_t)i;
        add_language(&uses, table, follow(script, record + TAG_SIZE), span_from(script, record));
    }
    sort_items(&uses, sizeof(layout_subtable), by_lookup);
    FOR_EACH (layout_subtable, use, &uses)
        for (int i = 0; ITEM_COUNT(layout_subtable, subtables) < MOST_SUBTABLES; i++) {
            use->data = lookup_subtable(table, extension_type, use->lookup, i, &use->type);
            if (!use->data.size)
                break;
            buffer_append(subtables, use, sizeof *use);
        }
    subtables->failed |= uses.failed;
    buffer_release(&uses);
}
