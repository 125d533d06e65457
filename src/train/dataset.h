/* A dataset: faces as codec rows, and the words that describe their families. It holds no derived
 * style, so any model can measure it against its own basis. See docs/formats.md. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "codec/rows.h"
#include "model/recipe.h"
#include "text/lexicon.h"
#include "train/token_set.h"

#include <jansson.h>

typedef enum { SPLIT_TRAIN, SPLIT_VALIDATION, SPLIT_TEST } split;

typedef struct {
    int family;
    float slant, space;
    uint8_t lengths[GLYPH_COUNT]; /* rows a glyph; 0 where the face lacks it */
    size_t first_row;
} dataset_face;

typedef struct {
    /* Objects with the strings name, lineage, split, category, licence and copyright, and the
     * string lists kinds, details, moods and descriptions. */
    json_t *families;
    buffer faces;            /* of dataset_face */
    buffer rows;             /* of row */
    uint64_t fingerprint;    /* of the file that it was read from */
    json_t *conventions;     /* objects with the string style and the list words; may be NULL */
    lexicon words, captions; /* as BERT embedded them; empty without it */
    recipe_kind recipe;
    token_set classic; /* the same faces, if that is the recipe */
} dataset;

enum { WORD_LIST_COUNT = 4 };
extern const char *const WORD_LISTS[WORD_LIST_COUNT]; /* a family's */

static inline int dataset_face_count(const dataset *data) {
    return (int)(data->faces.size / sizeof(dataset_face));
}

static inline const dataset_face *dataset_face_at(const dataset *data, int index) {
    return (const dataset_face *)data->faces.data + index;
}

static inline json_t *dataset_family_of(const dataset *data, int face_index) {
    return json_array_get(data->families, dataset_face_at(data, face_index)->family);
}

/* "" where the family has no such string. */
const char *family_text(const json_t *family, const char *key);
split family_split(const json_t *family);
/* Appends the normalised words of its category and of all its lists. */
void family_words(const json_t *family, buffer *words);
/* Those of one list of phrases. */
void phrase_words(const json_t *list, buffer *words);

void dataset_rows(const dataset *data, int face_index, int glyph_index, glyph_rows *stored);
/* Leaves the glyph undrawn where the face lacks it. */
void dataset_glyph(const dataset *data, int face_index, int glyph_index, glyph *decoded);
/* Decodes just these characters, and leaves the other glyphs as they are. */
void dataset_decode(const dataset *data, int face_index, const char32_t *characters, face *decoded);

bool dataset_write(const dataset *data, const char *path, fontogen_error *error);
bool dataset_read(dataset *data, const char *path, fontogen_error *error);
void dataset_release(dataset *data);
