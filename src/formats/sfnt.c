/* The container, through HarfBuzz. */
#include "formats/sfnt.h"

#include <hb.h>

void put_words(buffer *table, const int *values, int count) {
    for (int i = 0; i < count; i++)
        buffer_append(table, (uint8_t[]){(uint8_t)(values[i] >> 8), (uint8_t)values[i]}, 2);
}

void sfnt_assemble(sfnt_table *tables, int count, buffer *file) {
    hb_face_t *builder = hb_face_builder_create();
    for (const sfnt_table *t = tables; t < tables + count; t++) {
        hb_blob_t *blob = hb_blob_create(buffer_text(&t->data), t->data.size,
                                         HB_MEMORY_MODE_READONLY, NULL, NULL);
        file->failed |= t->data.failed ||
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
    for (int i = 0; i < count; i++)
        buffer_release(&tables[i].data);
}
