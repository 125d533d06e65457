#include "train/token_set.h"

enum { FACE_NUMBERS = 1 + PROMPT_KIND_COUNT };
static const float PROMPT_MIX[PROMPT_KIND_COUNT] = {
    [BY_CATEGORY] = 60, [BY_KEYWORDS] = 20, [BY_NAME] = 15, [BY_NOTHING] = 5};
static const char STATES[] = "prompts.states";

void token_set_append(token_set *set, const token_set *more) {
    buffer_append(&set->faces, more->faces.data, more->faces.size);
    buffer_append(&set->tokens, more->tokens.data, more->tokens.size);
    set->faces.failed |= more->faces.failed || more->tokens.failed;
}

bool token_set_define_prompts(token_set *set, int count) {
    if ((set->prompts = calloc(1, sizeof *set->prompts)))
        parameters_add(set->prompts, count * PROMPT_ROWS, set->bert.width, (tensor_habit){0},
                       STATES);
    return set->prompts != NULL;
}

classic_example token_set_example(const token_set *set, int face_index, random_stream *random) {
    const token_face *stored = (const token_face *)set->faces.data + face_index;
    size_t prompt = stored->prompts[random_choice(random, PROMPT_MIX, PROMPT_KIND_COUNT)];
    return (classic_example){set->prompts->values + prompt * PROMPT_ROWS * set->bert.width,
                             (const font_token *)set->tokens.data + stored->first, stored->count};
}

void token_set_write(const token_set *set, tensor_writer *writer) {
    buffer numbers = {0};
    FOR_EACH (const token_face, stored, &set->faces) {
        APPEND_ITEM(float, &numbers, (float)stored->count);
        for (int kind = 0; kind < PROMPT_KIND_COUNT; kind++)
            APPEND_ITEM(float, &numbers, (float)stored->prompts[kind]);
    }
    writer->data.failed |= numbers.failed || set->faces.failed || set->tokens.failed;
    classic_settings_write(&set->bert, writer);
    tensor_writer_add(writer, "tokens.faces", TENSOR_F32,
                      numbers.size / sizeof(float) / FACE_NUMBERS, FACE_NUMBERS, numbers.data);
    tensor_writer_add(writer, "tokens", TENSOR_U8, set->tokens.size / sizeof(font_token),
                      sizeof(font_token), set->tokens.data);
    parameters_write(set->prompts, ROUNDED, writer);
    buffer_release(&numbers);
}

/* Returns the faces' tokens in all, or 0 if a number is out of range. */
static size_t read_faces(token_set *set, const char *numbers, int faces, size_t prompts) {
    size_t total = 0;
    for (size_t i = 0; i < (size_t)faces; i++) {
        float values[FACE_NUMBERS];
        memcpy(values, numbers + i * sizeof values, sizeof values);
        if (!(values[0] >= 1 && values[0] <= MOST_FONT_TOKENS))
            return 0;
        token_face stored = {(int)values[0], .first = total};
        for (int kind = 0; kind < PROMPT_KIND_COUNT; kind++) {
            if (!(values[1 + kind] >= 0 && values[1 + kind] < (double)prompts))
                return 0;
            stored.prompts[kind] = (int)values[1 + kind];
        }
        buffer_append(&set->faces, &stored, sizeof stored);
        total += stored.count;
    }
    return total;
}

bool token_set_read(token_set *set, int faces, const tensor_file *file, fontogen_error *error) {
    const char *numbers =
        tensor_file_find(file, "tokens.faces", TENSOR_F32, faces, FACE_NUMBERS, error);
    if (!numbers || !classic_settings_read(&set->bert, file, error))
        return false;
    size_t prompts = tensor_file_rows(file, STATES) / PROMPT_ROWS;
    size_t total =
        prompts <= INT32_MAX / PROMPT_ROWS ? read_faces(set, numbers, faces, prompts) : 0;
    if (!total)
        return tensor_file_fail(file, "tokens", error);
    const void *tokens =
        tensor_file_find(file, "tokens", TENSOR_U8, total, sizeof(font_token), error);
    if (!tokens)
        return false;
    buffer_append(&set->tokens, tokens, total * sizeof(font_token));
    if (set->faces.failed || set->tokens.failed || !token_set_define_prompts(set, (int)prompts))
        return fail_memory(error);
    FOR_EACH (const font_token, value, &set->tokens)
        if (*value >= VOCABULARY_SIZE)
            return tensor_file_fail(file, "tokens", error);
    return parameters_read(set->prompts, file, error);
}

void token_set_release(token_set *set) {
    buffer_release(&set->faces);
    buffer_release(&set->tokens);
    if (set->prompts)
        parameters_release(set->prompts);
    free(set->prompts);
    *set = (token_set){0};
}
