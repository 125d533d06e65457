#include "formats/opentype/sfnt.h"

#include <hb.h>

static int index_of(const sfnt *font, const char *tag) {
    int i = 0;
    while (i < font->count && memcmp(font->tables[i].tag, tag, TAG_SIZE) != 0)
        i++;
    return i;
}

buffer *sfnt_edit(sfnt *font, const char *tag) {
    int i = index_of(font, tag);
    if (i == MOST_TABLES) {
        font->excess.failed = true;
        return &font->excess;
    }
    if (i == font->count)
        font->tables[font->count++] = (sfnt_table){{tag[0], tag[1], tag[2], tag[3]}};
    return &font->tables[i].data;
}

buffer *sfnt_replace(sfnt *font, const char *tag) {
    buffer *table = sfnt_edit(font, tag);
    if (table != &font->excess)
        buffer_release(table);
    return table;
}

void sfnt_remove(sfnt *font, const char *tags) {
    for (; *tags; tags += TAG_SIZE)
        if (index_of(font, tags) < font->count)
            sfnt_replace(font, tags);
}

byte_span sfnt_find(const sfnt *font, const char *tag) {
    int i = index_of(font, tag);
    return i < font->count ? (byte_span){font->tables[i].data.data, font->tables[i].data.size}
                           : (byte_span){0};
}

void sfnt_copy(sfnt *copy, const sfnt *font) {
    *copy = (sfnt){.excess.failed = font->excess.failed};
    for (const sfnt_table *t = font->tables; t < font->tables + font->count; t++) {
        buffer *table = sfnt_edit(copy, t->tag);
        buffer_append(table, t->data.data, t->data.size);
        table->failed |= t->data.failed;
    }
}

void sfnt_release(sfnt *font) {
    for (int i = 0; i < font->count; i++)
        buffer_release(&font->tables[i].data);
    *font = (sfnt){0};
}

void sfnt_write(const sfnt *font, buffer *file) {
    hb_face_t *builder = hb_face_builder_create();
    file->failed |= font->excess.failed;
    for (const sfnt_table *t = font->tables; t < font->tables + font->count; t++) {
        hb_blob_t *blob = hb_blob_create(buffer_text(&t->data), t->data.size,
                                         HB_MEMORY_MODE_READONLY, NULL, NULL);
        file->failed |= t->data.failed;
        if (t->data.size)
            file->failed |=
                !hb_face_builder_add_table(builder, hb_tag_from_string(t->tag, -1), blob);
        hb_blob_destroy(blob);
    }
    hb_blob_t *whole = hb_face_reference_blob(builder);
    unsigned size;
    const char *bytes = hb_blob_get_data(whole, &size);
    file->failed |= size == 0;
    buffer_append(file, bytes, size);
    hb_blob_destroy(whole);
    hb_face_destroy(builder);
}

void get_tag(char tag[TAG_SIZE + 1], byte_span bytes, size_t at) {
    static const char LEGAL[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    memset(tag, 0, TAG_SIZE + 1);
    if (at + TAG_SIZE <= bytes.size)
        memcpy(tag, bytes.data + at, TAG_SIZE);
    size_t length = strspn(tag, LEGAL);
    if (!length || length + strspn(tag + length, " ") < TAG_SIZE)
        memset(tag, 0, TAG_SIZE);
}

void put_words(buffer *table, const int *values, int count) {
    uint8_t *bytes = buffer_extend(table, 2 * (size_t)count);
    for (int i = 0; bytes && i < count; i++) {
        *bytes++ = (uint8_t)(values[i] >> 8);
        *bytes++ = (uint8_t)values[i];
    }
}

void set16(buffer *table, size_t at, int value) {
    if (at + 2 <= table->size) {
        table->data[at] = (uint8_t)(value >> 8);
        table->data[at + 1] = (uint8_t)value;
    }
}

void link_here(buffer *table, size_t at, size_t base) {
    table->failed |= table->size - base > UINT16_MAX;
    set16(table, at, (int)(table->size - base));
}

void put_part(buffer *table, buffer *part) {
    buffer_append(table, part->data, part->size);
    table->failed |= part->failed;
    buffer_release(part);
}
