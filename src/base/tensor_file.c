#include "base/tensor_file.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tensors are stored as they are held");

enum { LENGTH_SIZE = 8, HEADER_ALIGNMENT = 64, NUMBER_TEXT_SIZE = 16, KIND_TEXT_SIZE = 32 };

static const struct {
    const char *name;
    size_t size;
} TYPES[] = {[TENSOR_U8] = {"U8", 1},
             [TENSOR_I8] = {"I8", 1},
             [TENSOR_BF16] = {"BF16", 2},
             [TENSOR_F32] = {"F32", 4}};

static void checksum_text(const char *settings, const void *data, size_t size,
                          char text[NUMBER_TEXT_SIZE]) {
    uint32_t sum = libdeflate_crc32(libdeflate_crc32(0, settings, strlen(settings)), data, size);
    snprintf(text, NUMBER_TEXT_SIZE, "%08x", sum);
}

tensor_writer tensor_writer_start(void) {
    return (tensor_writer){.header = json_object(), .settings = json_object()};
}

void tensor_writer_add(tensor_writer *writer, const char *name, tensor_type type, size_t rows,
                       size_t columns, const void *values) {
    json_int_t begin = (json_int_t)writer->data.size;
    buffer_append(&writer->data, values, rows * columns * TYPES[type].size);
    json_t *entry =
        json_pack("{ss s[II] s[II]}", "dtype", TYPES[type].name, "shape", (json_int_t)rows,
                  (json_int_t)columns, "data_offsets", begin, (json_int_t)writer->data.size);
    writer->data.failed |= json_object_set_new(writer->header, name, entry) != 0;
}

void tensor_writer_set(tensor_writer *writer, const char *name, json_t *value) {
    writer->data.failed |= json_object_set_new(writer->settings, name, value) != 0;
}

void tensor_writer_finish(tensor_writer *writer, const char *kind, int version, buffer *file) {
    char *settings = json_dumps(writer->settings, JSON_COMPACT), *header = NULL;
    if (settings && !writer->data.failed) {
        char version_text[NUMBER_TEXT_SIZE], checksum[NUMBER_TEXT_SIZE];
        snprintf(version_text, sizeof version_text, "%d", version);
        checksum_text(settings, buffer_text(&writer->data), writer->data.size, checksum);
        json_t *metadata = json_pack("{ss ss ss ss}", "fontogen", kind, "version", version_text,
                                     "crc32", checksum, "settings", settings);
        if (json_object_set_new(writer->header, "__metadata__", metadata) == 0)
            header = json_dumps(writer->header, JSON_COMPACT);
    }
    if (header) {
        uint64_t length = strlen(header);
        length += -(length + LENGTH_SIZE) % HEADER_ALIGNMENT;
        buffer_append(file, &length, LENGTH_SIZE);
        buffer_print(file, "%-*s", (int)length, header);
        buffer_append(file, writer->data.data, writer->data.size);
    }
    file->failed |= !header;
    free(header);
    free(settings);
    json_decref(writer->header);
    json_decref(writer->settings);
    buffer_release(&writer->data);
}

static bool read_metadata(tensor_file *file, const char *kind, int version, fontogen_error *error) {
    const char *found_kind, *found_version, *checksum, *settings;
    if (json_unpack(file->header, "{s{ss ss ss ss}}", "__metadata__", "fontogen", &found_kind,
                    "version", &found_version, "crc32", &checksum, "settings", &settings) != 0)
        return fail(error, FONTOGEN_BAD_FILE, "%s is not a Fontogen %s", file->name, kind);
    if (strcmp(found_kind, kind) != 0)
        return fail(error, FONTOGEN_BAD_FILE, "%s is a %.20s, not a %s", file->name, found_kind,
                    kind);
    long number = strtol(found_version, NULL, 10);
    if (number < 1 || number > version)
        return fail(error, FONTOGEN_BAD_FILE,
                    "%s has format version %.20s, and this Fontogen reads up to version %d",
                    file->name, found_version, version);
    char computed[NUMBER_TEXT_SIZE];
    checksum_text(settings, file->data, file->size, computed);
    if (strcmp(computed, checksum) != 0)
        return fail(error, FONTOGEN_BAD_FILE, "%s is truncated or damaged: its checksum is wrong",
                    file->name);
    file->settings = json_loads(settings, 0, NULL);
    return json_is_object(file->settings) || tensor_file_fail(file, "settings", error);
}

bool tensor_file_open_foreign(tensor_file *file, const char *name, const void *bytes, size_t size,
                              const char *what, fontogen_error *error) {
    *file = (tensor_file){.name = name};
    const char *text = bytes;
    if (size <= LENGTH_SIZE || text[LENGTH_SIZE] != '{')
        return fail(error, FONTOGEN_BAD_FILE, "%s is not a %s", name, what);
    uint64_t length;
    memcpy(&length, bytes, LENGTH_SIZE);
    if (length > size - LENGTH_SIZE)
        return fail(error, FONTOGEN_BAD_FILE, "%s is truncated", name);
    file->header = json_loadb(text + LENGTH_SIZE, length, 0, NULL);
    file->data = (const uint8_t *)bytes + LENGTH_SIZE + length;
    file->size = size - LENGTH_SIZE - length;
    return file->header || fail(error, FONTOGEN_BAD_FILE, "%s is not a %s", name, what);
}

bool tensor_file_open(tensor_file *file, const char *name, const void *bytes, size_t size,
                      const char *kind, int version, fontogen_error *error) {
    char what[KIND_TEXT_SIZE];
    snprintf(what, sizeof what, "Fontogen %s", kind);
    if (tensor_file_open_foreign(file, name, bytes, size, what, error) &&
        read_metadata(file, kind, version, error))
        return true;
    tensor_file_close(file);
    return false;
}

void tensor_file_close(tensor_file *file) {
    json_decref(file->header);
    json_decref(file->settings);
    *file = (tensor_file){0};
}

static bool has_shape(json_t *shape, size_t rows, size_t columns) {
    json_int_t found_rows = 1, found_columns;
    return (json_array_size(shape) == 1
                ? json_unpack(shape, "[I]", &found_columns)
                : json_unpack(shape, "[II!]", &found_rows, &found_columns)) == 0 &&
           (size_t)found_rows == rows && (size_t)found_columns == columns;
}

const void *tensor_file_find(const tensor_file *file, const char *name, tensor_type type,
                             size_t rows, size_t columns, fontogen_error *error) {
    const char *found_type;
    json_t *shape;
    json_int_t begin, end;
    size_t size;
    if (json_unpack(file->header, "{s{ss so s[II!]}}", name, "dtype", &found_type, "shape", &shape,
                    "data_offsets", &begin, &end) == 0 &&
        strcmp(found_type, TYPES[type].name) == 0 && has_shape(shape, rows, columns) &&
        !__builtin_mul_overflow(rows, columns * TYPES[type].size, &size) && begin >= 0 &&
        begin <= end && (size_t)end <= file->size && (size_t)(end - begin) == size)
        return file->data + begin;
    tensor_file_fail(file, name, error);
    return NULL;
}

bool tensor_file_copy(const tensor_file *file, const char *name, tensor_type type, size_t rows,
                      size_t columns, void *values, fontogen_error *error) {
    const void *found = tensor_file_find(file, name, type, rows, columns, error);
    if (found)
        memcpy(values, found, rows * columns * TYPES[type].size);
    return found != NULL;
}

bool tensor_file_copy_within(const tensor_file *file, const char *name, size_t rows, size_t columns,
                             float largest, float *values, fontogen_error *error) {
    if (!tensor_file_copy(file, name, TENSOR_F32, rows, columns, values, error))
        return false;
    for (size_t i = 0; i < rows * columns; i++)
        if (!(values[i] >= -largest && values[i] <= largest))
            return tensor_file_fail(file, name, error);
    return true;
}

bool tensor_file_has(const tensor_file *file, const char *name, tensor_type type) {
    const char *found =
        json_string_value(json_object_get(json_object_get(file->header, name), "dtype"));
    return found && strcmp(found, TYPES[type].name) == 0;
}

static size_t extent(const tensor_file *file, const char *name, size_t dimension) {
    json_t *shape = json_object_get(json_object_get(file->header, name), "shape");
    return (size_t)json_integer_value(json_array_get(shape, dimension));
}

size_t tensor_file_rows(const tensor_file *file, const char *name) {
    return extent(file, name, 0);
}

size_t tensor_file_columns(const tensor_file *file, const char *name) {
    return extent(file, name, 1);
}

bool tensor_file_fail(const tensor_file *file, const char *what, fontogen_error *error) {
    return fail(error, FONTOGEN_BAD_FILE, "%s is damaged: bad or missing %s", file->name, what);
}
