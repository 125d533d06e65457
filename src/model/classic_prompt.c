#include "model/classic_prompt.h"

#include "base/random.h"
#include "codec/tokens.h"

enum { WIDEST_BERT = 2048 };

bert_identity bert_identify(const bert *encoder) {
    uint64_t sum = random_key_of_bytes(0, encoder->token_table, encoder->width * sizeof(float));
    return (bert_identity){encoder->pieces.count, encoder->width, (int)(sum & INT32_MAX)};
}

bool bert_identity_check(const bert_identity *expected, const bert_identity *found,
                         const char *what, fontogen_error *error) {
    return memcmp(expected, found, sizeof *found) == 0 ||
           fail(error, FONTOGEN_BAD_ARGUMENT,
                "%s has another BERT than the one that the model learned from, which has %d tokens "
                "and a width of %d",
                what, expected->vocabulary_size, expected->width);
}

void classic_settings_write(const bert_identity *identity, tensor_writer *writer) {
    tensor_writer_set(writer, "glyphs", json_string(CLASSIC_CHARACTERS));
    tensor_writer_set(writer, "vocabulary_size", json_integer(VOCABULARY_SIZE));
    tensor_writer_set(writer, "bert",
                      json_pack("{si si si}", "vocabulary_size", identity->vocabulary_size, "width",
                                identity->width, "checksum", identity->checksum));
}

bool classic_settings_read(bert_identity *identity, const tensor_file *file,
                           fontogen_error *error) {
    const char *glyphs;
    int tokens;
    bool ok =
        json_unpack(file->settings, "{ss si s{si si si}}", "glyphs", &glyphs, "vocabulary_size",
                    &tokens, "bert", "vocabulary_size", &identity->vocabulary_size, "width",
                    &identity->width, "checksum", &identity->checksum) == 0 &&
        strcmp(glyphs, CLASSIC_CHARACTERS) == 0 && tokens == VOCABULARY_SIZE &&
        identity->width > 0 && identity->width <= WIDEST_BERT &&
        identity->width % OPS_ALIGNMENT == 0;
    return ok || tensor_file_fail(file, "vocabulary", error);
}

static void keep_states(int index, const float *states, int tokens, int width, void *all) {
    bfloat *kept = (bfloat *)all + (size_t)index * PROMPT_ROWS * width;
    for (int i = 0; i < PROMPT_ROWS * width; i++)
        kept[i] = i < tokens * width ? to_bfloat(states[i]) : 0;
}

bool prompts_encode(const bert *encoder, const json_t *texts, int threads, bfloat *states,
                    fontogen_error *error) {
    bert brief = *encoder;
    brief.most_tokens = min_int(brief.most_tokens, PROMPT_ROWS);
    return check_range("the BERT model's width", encoder->width, 1, WIDEST_BERT, error) &&
           bert_encode(&brief, texts, threads, keep_states, states, error);
}
