#include "targets.h"

#include "../support.h"
#include "base/tensor_file.h"
#include "train/training_set.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

static buffer sound_dataset, sound_model; /* the former unpacked */

static void make_sound_files(void) {
    if (sound_model.size)
        return;
    fontogen_train_options tiny = fontogen_default_train_options();
    tiny.width = 32;
    tiny.depth = tiny.accumulation = tiny.threads = 1;
    tiny.steps = tiny.prior_steps = tiny.critic_steps = 1;
    if (mkdir("fonts", S_IRWXU) != 0 || symlink(SANS_FONT, "fonts/sans.ttf") != 0 ||
        !fontogen_build_dataset("fonts", "sound.dataset", NULL, NULL, NULL) ||
        !fontogen_train("sound.dataset", "sound.model", &tiny, NULL))
        abort();
    buffer packed = read_bytes("sound.dataset");
    size_t size = ZSTD_getFrameContentSize(packed.data, packed.size);
    ZSTD_decompress(buffer_extend(&sound_dataset, size), size, packed.data, packed.size);
    buffer_release(&packed);
    sound_model = read_bytes("sound.model");
}

static void change_bytes(tensor_writer *writer, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name;
        json_int_t begin, offset, value;
        if (json_unpack(json_array_get(list, i), "[sII]", &name, &offset, &value) == 0 &&
            json_unpack(writer->header, "{s{s[I]}}", name, "data_offsets", &begin) == 0)
            writer->data.data[(size_t)(begin + (uint32_t)offset) % writer->data.size] =
                (uint8_t)value;
    }
}

/* Appends the changed file, with the right checksum. */
static bool change(const buffer *sound, const char *kind, const buffer *text, buffer *changed,
                   fontogen_error *error) {
    json_t *changes = json_loadb(buffer_text(text), text->size, 0, NULL);
    tensor_file file;
    if (!changes)
        return fail(error, FONTOGEN_BAD_ARGUMENT, "the changes are not JSON");
    if (!tensor_file_open(&file, kind, sound->data, sound->size, kind, INT_MAX, NULL))
        abort();
    const char *version =
        json_string_value(json_object_get(json_object_get(file.header, "__metadata__"), "version"));
    tensor_writer writer = {json_incref(file.header), json_incref(file.settings)};
    buffer_append(&writer.data, file.data, file.size);
    change_bytes(&writer, json_object_get(changes, "bytes"));
    int same_version = (int)strtol(version, NULL, 10);
    json_object_update_recursive(writer.settings, json_object_get(changes, "settings"));
    json_object_update_recursive(writer.header, json_object_get(changes, "tensors"));
    tensor_writer_finish(&writer, kind, same_version, changed);
    tensor_file_close(&file);
    json_decref(changes);
    return true;
}

bool fuzz_model(const buffer *changes, fontogen_error *error) {
    make_sound_files();
    buffer file = {0};
    if (!change(&sound_model, "model", changes, &file, error))
        return false;
    write_quickly("changed.model", file.data, file.size);
    buffer_release(&file);
    fontogen_model *model = fontogen_model_open("changed.model", error);
    if (!model)
        return false;
    fontogen_options options = fontogen_default_options();
    options.glyphs = "l";
    options.candidates = options.threads = 1;
    fontogen_font_destroy(fontogen_generate(model, "bold sans", &options, NULL));
    fontogen_model_destroy(model);
    return true;
}

bool fuzz_dataset(const buffer *changes, fontogen_error *error) {
    make_sound_files();
    buffer file = {0}, packed = {0};
    if (!change(&sound_dataset, "dataset", changes, &file, error))
        return false;
    size_t room = ZSTD_compressBound(file.size);
    size_t size = ZSTD_compress(buffer_extend(&packed, room), room, file.data, file.size, 1);
    write_quickly("changed.dataset", packed.data, size);
    buffer_release(&file);
    buffer_release(&packed);
    training_set set = {0};
    bool ok = training_set_open(&set, "changed.dataset", error);
    for (int g = 0; ok && g < GLYPH_COUNT; g++) {
        glyph decoded;
        dataset_glyph(&set.data, 0, g, &decoded);
    }
    training_set_release(&set);
    return ok;
}
