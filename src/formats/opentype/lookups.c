#include "formats/opentype/lookups.h"

#include <stdio.h>

enum { RECORD_SIZE = 6, EXTENSION_SIZE = 8, NO_REQUIRED_FEATURE = 0xFFFF };

typedef struct {
    char tag[TAG_SIZE + 1], language[TAG_SIZE + 1];
} feature;

typedef struct {
    feature use;
    int type, flags, first_subtable, subtable_count;
} lookup;

int start_lookup(lookup_list *list, const char *tag, const char *language, int type, int flags) {
    lookup *added = buffer_extend(&list->lookups, sizeof *added);
    if (added) {
        *added = (lookup){
            .type = type, .flags = flags, .first_subtable = ITEM_COUNT(size_t, &list->starts)};
        snprintf(added->use.tag, sizeof added->use.tag, "%s", tag);
        snprintf(added->use.language, sizeof added->use.language, "%s", language);
    }
    return ITEM_COUNT(lookup, &list->lookups) - 1;
}

size_t start_subtable(lookup_list *list) {
    if (list->lookups.size)
        ((lookup *)(list->lookups.data + list->lookups.size))[-1].subtable_count++;
    APPEND_ITEM(size_t, &list->starts, list->subtables.size);
    return list->subtables.size;
}

static int by_tags(const void *a, const void *b) {
    return memcmp(a, b, sizeof(feature));
}

static bool is_listed(const buffer *features, const feature *wanted) {
    FOR_EACH (const feature, f, features)
        if (by_tags(f, wanted) == 0)
            return true;
    return false;
}

static void list_once(buffer *features, const feature *added) {
    if (!is_listed(features, added))
        buffer_append(features, added, sizeof *added);
}

/* A language with lookups of its own for a tag has a feature of its own for it. */
static void put_language(buffer *table, const buffer *features, const feature *language) {
    size_t start = table->size;
    int count = 0, index = 0;
    PUT16(table, 0, NO_REQUIRED_FEATURE, 0);
    FOR_EACH (const feature, f, features) {
        feature own = *language;
        memcpy(own.tag, f->tag, sizeof own.tag);
        if (by_tags(f, &own) == 0 || (!*f->language && !is_listed(features, &own))) {
            PUT16(table, index);
            count++;
        }
        index++;
    }
    set16(table, start + 4, count);
}

static void put_script(buffer *table, const buffer *features, const buffer *languages) {
    size_t start = table->size, record = start + 4;
    PUT16(table, 0, ITEM_COUNT(feature, languages));
    FOR_EACH (const feature, language, languages)
        buffer_print(table, "%-4s%c%c", language->language, 0, 0);
    link_here(table, start, start);
    put_language(table, features, &(feature){0});
    FOR_EACH (const feature, language, languages) {
        link_here(table, record + TAG_SIZE, start);
        put_language(table, features, language);
        record += RECORD_SIZE;
    }
}

static void put_scripts(buffer *table, const buffer *features) {
    buffer languages = {0};
    FOR_EACH (const feature, f, features) {
        feature language = *f;
        memset(language.tag, 0, sizeof language.tag);
        if (*f->language)
            list_once(&languages, &language);
    }
    sort_items(&languages, sizeof(feature), by_tags);
    size_t start = table->size;
    PUT16(table, 2);
    buffer_print(table, "DFLT%c%clatn%c%c", 0, 0, 0, 0);
    link_here(table, start + 2 + TAG_SIZE, start);
    put_script(table, features, &(buffer){0});
    link_here(table, start + 2 + RECORD_SIZE + TAG_SIZE, start);
    put_script(table, features, &languages);
    table->failed |= languages.failed;
    buffer_release(&languages);
}

static void put_features(buffer *table, const buffer *features, const buffer *lookups) {
    size_t start = table->size, record = start + 2;
    PUT16(table, ITEM_COUNT(feature, features));
    FOR_EACH (const feature, f, features)
        buffer_print(table, "%-4s%c%c", f->tag, 0, 0);
    FOR_EACH (const feature, f, features) {
        link_here(table, record + TAG_SIZE, start);
        record += RECORD_SIZE;
        size_t own = table->size;
        PUT16(table, 0, 0);
        FOR_EACH (const lookup, l, lookups)
            if (strcmp(l->use.tag, f->tag) == 0 &&
                (!*l->use.language || strcmp(l->use.language, f->language) == 0))
                PUT16(table, (int)(l - (const lookup *)lookups->data));
        set16(table, own + 2, (int)(table->size - own - 4) / 2);
    }
}

/* Lookups reach their subtables through extensions only where 16 bits would not do. */
static void put_lookups(buffer *table, const lookup_list *list, int extension_type) {
    const size_t *starts = (const size_t *)list->starts.data;
    size_t count = ITEM_COUNT(lookup, &list->lookups), start = table->size, record = start;
    size_t subtable_count = ITEM_COUNT(size_t, &list->starts);
    size_t headers = 2 + 8 * count + 2 * subtable_count;
    bool extended = headers + list->subtables.size > UINT16_MAX;
    size_t subtables_at = start + headers + (extended ? EXTENSION_SIZE * subtable_count : 0);
    PUT16(table, (int)count);
    buffer_extend(table, 2 * count);
    FOR_EACH (const lookup, l, &list->lookups) {
        size_t own = table->size;
        link_here(table, record += 2, start);
        PUT16(table, extended ? extension_type : l->type, l->flags, l->subtable_count);
        buffer_extend(table, 2 * (size_t)l->subtable_count);
        for (size_t s = 0; starts && s < (size_t)l->subtable_count; s++) {
            size_t target = subtables_at + starts[l->first_subtable + s];
            set16(table, own + 6 + 2 * s, (int)((extended ? table->size : target) - own));
            if (extended) {
                PUT16(table, 1, l->type);
                put32(table, target - (table->size - 4));
            }
        }
    }
}

void put_lookup_list(buffer *table, lookup_list *list, int extension_type) {
    buffer features = {0};
    FOR_EACH (const lookup, l, &list->lookups)
        if (*l->use.tag)
            list_once(&features, &l->use);
    sort_items(&features, sizeof(feature), by_tags);
    table->failed |= features.failed || list->lookups.failed || list->starts.failed;
    if (features.size && !table->failed) {
        PUT16(table, 1, 0, 0, 0, 0);
        link_here(table, 4, 0);
        put_scripts(table, &features);
        link_here(table, 6, 0);
        put_features(table, &features, &list->lookups);
        link_here(table, 8, 0);
        put_lookups(table, list, extension_type);
    }
    put_part(table, &list->subtables);
    buffer_release(&features);
    buffer_release(&list->lookups);
    buffer_release(&list->starts);
}

void put_coverage(buffer *table, const buffer *glyphs) {
    PUT16(table, 1, ITEM_COUNT(int, glyphs));
    put_words(table, (const int *)glyphs->data, ITEM_COUNT(int, glyphs));
    table->failed |= glyphs->failed;
}

void put_classes(buffer *table, const buffer *classes) {
    const int *values = (const int *)classes->data;
    int count = ITEM_COUNT(int, classes), ranges = 0;
    size_t start = table->size;
    PUT16(table, 2, 0);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && values[end] == values[first])
            end++;
        if (values[first]) {
            PUT16(table, first, end - 1, values[first]);
            ranges++;
        }
    }
    set16(table, start + 2, ranges);
    table->failed |= classes->failed;
}

void list_marks(const typeface *font, anchor_kind kind, buffer *glyphs) {
    for (int g = 0; g < typeface_glyph_count(font); g++)
        if (hanging_kind(typeface_glyph(font, g)) == kind)
            APPEND_ITEM(int, glyphs, g);
}
