/* A dataset on disk: safetensors inside one Zstandard frame. Each field of the rows is a stream of
 * its own, with coordinates as steps, because like values side by side compress far better. */
#include "train/dataset.h"

#include "base/file.h"
#include "base/tensor_file.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    DATASET_VERSION = 1,
    COMPRESSION_LEVEL = 9,
    DATASET_LIMIT_MB = 4096,
    ESCAPE = 255, /* in a coordinate stream: the step follows as two bytes */
    FACE_NUMBERS = 3,
};

static const char *const STREAM_NAMES[FIELD_COUNT] = {
    "rows.command",  "rows.x",           "rows.y",         "rows.angle_out",
    "rows.angle_in", "rows.tension_out", "rows.tension_in"};

static bool is_coordinate(field part) {
    return part == FIELD_X || part == FIELD_Y;
}

static void put_field(buffer *stream, field part, int value, int previous) {
    int step = value - previous;
    int code = !is_coordinate(part) ? value : step < 0 ? -2 * step - 1 : 2 * step;
    if (code < ESCAPE)
        buffer_append(stream, &(uint8_t){code}, 1);
    else
        buffer_append(stream, (uint8_t[]){ESCAPE, code & 255, code >> 8}, 3);
}

static void add_rows(tensor_writer *writer, const dataset *data) {
    const row *rows = (const row *)data->rows.data;
    for (int f = 0; f < FIELD_COUNT; f++) {
        buffer stream = {0};
        for (size_t i = 0; i < data->rows.size / sizeof *rows; i++) {
            command which = rows[i].field[FIELD_COMMAND];
            bool absolute = which == HEADER || which == END;
            if (command_uses(which, f))
                put_field(&stream, f, rows[i].field[f], absolute ? GRID / 2 : rows[i - 1].field[f]);
        }
        writer->data.failed |= stream.failed;
        tensor_writer_add(writer, STREAM_NAMES[f], TENSOR_U8, stream.size, 1, stream.data);
        buffer_release(&stream);
    }
}

static void add_faces(tensor_writer *writer, const dataset *data) {
    buffer numbers = {0}, lengths = {0};
    int count = dataset_face_count(data);
    for (int i = 0; i < count; i++) {
        const dataset_face *stored = dataset_face_at(data, i);
        float values[FACE_NUMBERS] = {(float)stored->family, stored->slant, stored->space};
        buffer_append(&numbers, values, sizeof values);
        buffer_append(&lengths, stored->lengths, GLYPH_COUNT);
    }
    writer->data.failed |= numbers.failed || lengths.failed;
    tensor_writer_add(writer, "faces", TENSOR_F32, count, FACE_NUMBERS, numbers.data);
    tensor_writer_add(writer, "lengths", TENSOR_U8, count, GLYPH_COUNT, lengths.data);
    buffer_release(&numbers);
    buffer_release(&lengths);
}

bool dataset_write(const dataset *data, const char *path, fontogen_error *error) {
    if (data->faces.failed || data->rows.failed)
        return fail_memory(error);
    tensor_writer writer = tensor_writer_start();
    tensor_writer_set(&writer, "recipe", json_string(RECIPE_NAMES[data->recipe]));
    tensor_writer_set(&writer, "families", json_incref(data->families));
    if (json_array_size(data->conventions))
        tensor_writer_set(&writer, "conventions", json_incref(data->conventions));
    add_faces(&writer, data);
    add_rows(&writer, data);
    lexicon_write(&data->words, "words", &writer);
    lexicon_write(&data->captions, "captions", &writer);
    if (data->recipe == CLASSIC)
        token_set_write(&data->classic, &writer);
    buffer plain = {0}, packed = {0};
    tensor_writer_finish(&writer, "dataset", DATASET_VERSION, &plain);
    if (!plain.failed && buffer_extend(&packed, ZSTD_compressBound(plain.size)))
        packed.size =
            ZSTD_compress(packed.data, packed.size, plain.data, plain.size, COMPRESSION_LEVEL);
    packed.failed |= plain.failed || ZSTD_isError(packed.size);
    bool ok = file_write(path, &packed, error);
    buffer_release(&plain);
    buffer_release(&packed);
    return ok;
}

typedef struct {
    const uint8_t *next, *end;
} stream_reader;

/* Past the stream's end the value is out of every field's range, and the glyph is refused. */
static uint16_t get_field(stream_reader *stream, field part, int previous) {
    if (stream->next == stream->end || (*stream->next == ESCAPE && stream->end - stream->next < 3))
        return UINT16_MAX;
    int code = *stream->next++;
    if (code == ESCAPE) {
        code = stream->next[0] | stream->next[1] << 8;
        stream->next += 2;
    }
    return (uint16_t)(!is_coordinate(part) ? code
                                           : previous + (code & 1 ? -(code + 1) / 2 : code / 2));
}

static bool get_glyph(stream_reader *streams, row *rows, int count) {
    row previous = {0}, start = {0};
    for (row *r = rows; r < rows + count; previous = *r++) {
        command which = r->field[FIELD_COMMAND] = get_field(streams, FIELD_COMMAND, 0);
        bool absolute = which == HEADER || which == END;
        for (int f = FIELD_X; f < FIELD_COUNT; f++)
            r->field[f] = command_uses(which, f)
                              ? get_field(&streams[f], f, absolute ? GRID / 2 : previous.field[f])
                          : is_coordinate(f) ? start.field[f]
                                             : 0;
        start = which == MOVE ? *r : start;
    }
    return rows_valid(rows, count);
}

static bool read_rows(dataset *data, const tensor_file *file, fontogen_error *error) {
    stream_reader streams[FIELD_COUNT];
    for (int f = 0; f < FIELD_COUNT; f++) {
        size_t size = tensor_file_rows(file, STREAM_NAMES[f]);
        if (!(streams[f].next = tensor_file_find(file, STREAM_NAMES[f], TENSOR_U8, size, 1, error)))
            return false;
        streams[f].end = streams[f].next + size;
    }
    for (int i = 0; i < dataset_face_count(data); i++) {
        dataset_face *stored = (dataset_face *)data->faces.data + i;
        stored->first_row = data->rows.size / sizeof(row);
        for (int g = 0; g < GLYPH_COUNT; g++) {
            row *rows = buffer_extend(&data->rows, stored->lengths[g] * sizeof(row));
            if (!rows)
                return fail_memory(error);
            if (stored->lengths[g] && !get_glyph(streams, rows, stored->lengths[g]))
                return tensor_file_fail(file, "outlines", error);
        }
    }
    return true;
}

static bool read_faces(dataset *data, const tensor_file *file, fontogen_error *error) {
    size_t count = tensor_file_rows(file, "faces");
    const char *numbers = tensor_file_find(file, "faces", TENSOR_F32, count, FACE_NUMBERS, error);
    const char *lengths = tensor_file_find(file, "lengths", TENSOR_U8, count, GLYPH_COUNT, error);
    if (!numbers || !lengths)
        return false;
    data->families = json_incref(json_object_get(file->settings, "families"));
    for (size_t i = 0; i < count; i++) {
        float values[FACE_NUMBERS];
        memcpy(values, numbers + i * sizeof values, sizeof values);
        if (!(values[0] >= 0 && values[0] < (float)json_array_size(data->families)))
            return tensor_file_fail(file, "families", error);
        dataset_face stored = {.family = (int)values[0], .slant = values[1], .space = values[2]};
        memcpy(stored.lengths, lengths + i * GLYPH_COUNT, GLYPH_COUNT);
        buffer_append(&data->faces, &stored, sizeof stored);
    }
    return !data->faces.failed || fail_memory(error);
}

static bool read_meanings(dataset *data, const tensor_file *file, fontogen_error *error) {
    data->conventions = json_incref(json_object_get(file->settings, "conventions"));
    return lexicon_read(&data->words, "words", file, error) &&
           lexicon_read(&data->captions, "captions", file, error) &&
           (!data->captions.count || data->captions.width == data->words.width ||
            tensor_file_fail(file, "captions", error));
}

static bool decompress(const buffer *packed, const char *path, buffer *plain,
                       fontogen_error *error) {
    unsigned long long size = ZSTD_getFrameContentSize(packed->data, packed->size);
    if (size > MEGABYTES(DATASET_LIMIT_MB)) /* as are the codes for "not a frame" */
        return fail(error, FONTOGEN_BAD_FILE, "%s is not a Fontogen dataset", path);
    if (!buffer_extend(plain, size))
        return fail_memory(error);
    return ZSTD_decompress(plain->data, size, packed->data, packed->size) == size ||
           fail(error, FONTOGEN_BAD_FILE, "%s is truncated or damaged", path);
}

bool dataset_read(dataset *data, const char *path, fontogen_error *error) {
    buffer packed = {0}, plain = {0};
    tensor_file file = {0};
    *data = (dataset){0};
    bool ok =
        file_read(path, MEGABYTES(DATASET_LIMIT_MB), &packed, error) &&
        decompress(&packed, path, &plain, error) &&
        tensor_file_open(&file, path, plain.data, plain.size, "dataset", DATASET_VERSION, error) &&
        read_faces(data, &file, error) && read_rows(data, &file, error) &&
        read_meanings(data, &file, error) && recipe_read(&file, &data->recipe, error) &&
        (data->recipe != CLASSIC ||
         token_set_read(&data->classic, dataset_face_count(data), &file, error));
    if (ok)
        data->fingerprint = random_key_of_bytes(0, packed.data, packed.size);
    else
        dataset_release(data);
    tensor_file_close(&file);
    buffer_release(&plain);
    buffer_release(&packed);
    return ok;
}
