#include "train/dataset.h"

#include "model/words.h"

const char *const WORD_LISTS[WORD_LIST_COUNT] = {"kinds", "details", "moods", "descriptions"};

const char *family_text(const json_t *family, const char *key) {
    const char *text = json_string_value(json_object_get(family, key));
    return text ? text : "";
}

split family_split(const json_t *family) {
    const char *name = family_text(family, "split");
    return strcmp(name, "train") == 0        ? SPLIT_TRAIN
           : strcmp(name, "validation") == 0 ? SPLIT_VALIDATION
                                             : SPLIT_TEST;
}

void phrase_words(const json_t *list, buffer *words) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *phrase = json_string_value(json_array_get(list, i));
        words_normalise(phrase ? phrase : "", words);
    }
}

void family_words(const json_t *family, buffer *words) {
    words_normalise(family_text(family, "category"), words);
    for (int l = 0; l < WORD_LIST_COUNT; l++)
        phrase_words(json_object_get(family, WORD_LISTS[l]), words);
}

void dataset_rows(const dataset *data, int face_index, int glyph_index, glyph_rows *stored) {
    const dataset_face *owner = dataset_face_at(data, face_index);
    const row *rows = (const row *)data->rows.data + owner->first_row;
    for (int g = 0; g < glyph_index; g++)
        rows += owner->lengths[g];
    stored->count = owner->lengths[glyph_index];
    memcpy(stored->rows, rows, stored->count * sizeof *rows);
}

void dataset_glyph(const dataset *data, int face_index, int glyph_index, glyph *decoded) {
    glyph_rows stored;
    dataset_rows(data, face_index, glyph_index, &stored);
    outline_clear(&decoded->shape);
    decoded->advance = 0;
    if (stored.count)
        rows_decode(decoded, stored.rows, stored.count);
}

void dataset_decode(const dataset *data, int face_index, const char32_t *characters,
                    face *decoded) {
    decoded->slant = dataset_face_at(data, face_index)->slant;
    decoded->space = dataset_face_at(data, face_index)->space;
    for (; *characters; characters++) {
        int g = glyph_of(*characters);
        dataset_glyph(data, face_index, g, &decoded->glyphs[g]);
    }
}

void dataset_release(dataset *data) {
    json_decref(data->families);
    json_decref(data->conventions);
    lexicon_release(&data->words);
    lexicon_release(&data->captions);
    buffer_release(&data->faces);
    buffer_release(&data->rows);
    token_set_release(&data->classic);
    *data = (dataset){0};
}
