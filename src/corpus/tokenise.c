#include "corpus/tokenise.h"

#include "formats/reading/read_typeface.h"

#include FT_OUTLINE_H

enum { MOST_PROMPTS = 250000, LONGEST_PROMPT = 400 /* bytes, far more than BERT is shown */ };

int tokenise_face(token_set *set, const font_reader *reader, int fewest) {
    buffer paths[CLASSIC_GLYPHS] = {0};
    for (int g = 0; g < CLASSIC_GLYPHS; g++) {
        FT_UInt index = FT_Get_Char_Index(reader->font, CLASSIC_CHARACTERS[g]);
        if (!index || FT_Load_Glyph(reader->font, index, FT_LOAD_NO_SCALE) != 0)
            continue;
        FT_Outline *shape = &reader->font->glyph->outline;
        read_points(shape, FT_Outline_Get_Orientation(shape) == FT_ORIENTATION_POSTSCRIPT, 1,
                    &paths[g]);
    }
    size_t before = set->tokens.size;
    int capitals = tokens_encode_font(&set->tokens, paths);
    if (capitals >= fewest)
        APPEND_ITEM(token_face, &set->faces,
                    (int)((set->tokens.size - before) / sizeof(font_token)));
    else
        set->tokens.size = before;
    for (int g = 0; g < CLASSIC_GLYPHS; g++) {
        set->tokens.failed |= paths[g].failed;
        buffer_release(&paths[g]);
    }
    return capitals;
}

static void add_phrase(buffer *text, const char *phrase) {
    if (phrase && *phrase && text->size < LONGEST_PROMPT)
        buffer_print(text, "%s%s", text->size ? ", " : "", phrase);
}

/* A family's words say nothing of one face's weight and slant, so those are measured. */
static void add_keywords(buffer *text, const dataset *data, int face_index, face *scratch) {
    float measures[MEASURE_COUNT];
    dataset_decode(data, face_index, MEASURED_CHARACTERS, scratch);
    face_measure(scratch, measures);
    font_identity identity = font_identify("", NULL, measures);
    add_phrase(text, identity.weight == 400 || isnan(measures[MEASURE_STEM])
                         ? ""
                         : weight_name(&identity));
    add_phrase(text, identity.italic ? "italic" : "");
    for (int l = 0; l < WORD_LIST_COUNT; l++) {
        const json_t *list = json_object_get(dataset_family_of(data, face_index), WORD_LISTS[l]);
        for (size_t i = 0; i < json_array_size(list); i++)
            add_phrase(text, json_string_value(json_array_get(list, i)));
    }
}

static void word_prompt(buffer *text, prompt_kind kind, const dataset *data, int face_index,
                        face *scratch) {
    const json_t *family = dataset_family_of(data, face_index);
    if (kind == BY_KEYWORDS)
        add_keywords(text, data, face_index, scratch);
    else if (kind != BY_NOTHING)
        add_phrase(text, family_text(family, kind == BY_NAME ? "name" : "category"));
    if (kind == BY_CATEGORY && !text->size)
        add_phrase(text, json_string_value(json_array_get(json_object_get(family, "kinds"), 0)));
}

/* Lists each distinct prompt once. False if memory ran out. */
static bool list_prompts(dataset *data, json_t *texts) {
    json_t *numbers = json_object();
    face *scratch = malloc(sizeof *scratch);
    bool ok = numbers && scratch;
    for (int i = 0; ok && i < dataset_face_count(data); i++)
        for (prompt_kind kind = 0; ok && kind < PROMPT_KIND_COUNT; kind++) {
            buffer text = {0};
            word_prompt(&text, kind, data, i, scratch);
            const char *said = buffer_text(&text);
            json_int_t next = (json_int_t)json_array_size(texts);
            ok = !text.failed && (json_object_get(numbers, said) ||
                                  (json_object_set_new(numbers, said, json_integer(next)) == 0 &&
                                   json_array_append_new(texts, json_string(said)) == 0));
            ((token_face *)data->classic.faces.data)[i].prompts[kind] =
                (int)json_integer_value(json_object_get(numbers, said));
            buffer_release(&text);
        }
    free(scratch);
    json_decref(numbers);
    return ok;
}

bool prompt_faces(dataset *data, const bert *encoder, int threads, fontogen_error *error) {
    token_set *set = &data->classic;
    json_t *texts = json_array();
    set->bert = bert_identify(encoder);
    bool ok = ((!set->faces.failed && list_prompts(data, texts)) || fail_memory(error)) &&
              check_range("the number of prompts", (double)json_array_size(texts), 1, MOST_PROMPTS,
                          error);
    if (ok && !(token_set_define_prompts(set, (int)json_array_size(texts)) &&
                (set->prompts->values = malloc(set->prompts->size * sizeof(bfloat)))))
        ok = fail_memory(error);
    ok = ok && prompts_encode(encoder, texts, threads, set->prompts->values, error);
    json_decref(texts);
    return ok;
}
