#include "request.h"

#include "base64.h"
#include "download.h"
#include "failure.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>

/* A reader stores a value. One that fails and leaves `error` empty has met the wrong type. */
typedef struct {
    bool (*read)(const json_t *value, void *target, fontogen_error *error);
    const char *expected;
} field_type;

static bool read_text(const json_t *value, void *target, fontogen_error *error) {
    (void)error;
    *(const char **)target = json_string_value(value);
    return json_is_string(value);
}

static bool read_number(const json_t *value, void *target, fontogen_error *error) {
    (void)error;
    *(double *)target = json_number_value(value);
    return json_is_number(value);
}

static bool read_integer(const json_t *value, void *target, fontogen_error *error) {
    (void)error;
    double number = json_number_value(value);
    bool ok = json_is_number(value) && number == floor(number) && fabs(number) <= INT_MAX;
    *(int *)target = ok ? (int)number : 0;
    return ok;
}

static bool read_switch(const json_t *value, void *target, fontogen_error *error) {
    (void)error;
    *(bool *)target = json_is_true(value);
    return json_is_boolean(value);
}

static bool read_seed(const json_t *value, void *target, fontogen_error *error) {
    (void)error;
    const char *digits = json_string_value(value);
    double number = json_real_value(value); /* as in 7.0, which is exact up to 2^53 */
    bool whole = json_is_real(value) && number >= 0 && number < 0x1p53 && number == floor(number);
    errno = 0;
    *(uint64_t *)target = digits  ? strtoull(digits, NULL, 10)
                          : whole ? (uint64_t)number
                                  : (uint64_t)json_integer_value(value);
    return digits ? !errno && *digits && !digits[strspn(digits, "0123456789")]
                  : whole || (json_is_integer(value) && json_integer_value(value) >= 0);
}

static bool read_weights(const json_t *value, void *target, fontogen_error *error) {
    fontogen_weights *weights = target;
    size_t count = json_array_size(value);
    bool ok = count && count <= FONTOGEN_MAX_WEIGHTS;
    for (; ok && weights->count < (int)count; weights->count++)
        ok = read_integer(json_array_get(value, weights->count), &weights->values[weights->count],
                          error);
    return ok;
}

static bool read_font(const json_t *value, void *target, fontogen_error *error) {
    fontogen_font **font = target;
    size_t size;
    void *data = base64_decode(value, &size);
    *font = data ? fontogen_font_read(&(fontogen_file){"the font", data, size}, error) : NULL;
    free(data);
    return *font != NULL;
}

static bool read_likenesses(const json_t *value, void *target, fontogen_error *error) {
    bool ok = json_is_array(value) && json_array_size(value) <= 2;
    for (size_t i = 0; ok && i < json_array_size(value); i++)
        ok = read_font(json_array_get(value, i), (fontogen_font **)target + i, error);
    return ok;
}

static bool read_file(const json_t *value, fontogen_file *file, fontogen_error *error) {
    file->name = json_string_value(json_object_get(value, "name"));
    file->data = base64_decode(json_object_get(value, "data"), &file->size);
    return file->name && file->data &&
           (!strpbrk(file->name, "/\\") ||
            refuse(error, "\"%.100s\" is a path; give the file's name alone", file->name));
}

static bool read_files(const json_t *value, void *target, fontogen_error *error) {
    file_list *files = target;
    size_t count = json_array_size(value);
    if (count > FONTOGEN_MAX_INPUTS)
        return refuse(error, "there are over %d files", FONTOGEN_MAX_INPUTS);
    files->items = calloc(count + 1, sizeof *files->items);
    if (!files->items)
        return lack_memory(error);
    bool ok = json_is_array(value);
    for (; ok && files->count < (int)count; files->count++)
        ok = read_file(json_array_get(value, files->count), &files->items[files->count], error);
    return ok;
}

static const field_type TEXT = {read_text, "a string"}, NUMBER = {read_number, "a number"},
                        INTEGER = {read_integer, "a whole number"},
                        SWITCH = {read_switch, "true or false"},
                        SEED = {read_seed, "a whole number from 0 to 2^64 - 1"},
                        WEIGHTS = {read_weights, "a list of 1 to 9 whole numbers"},
                        FONT = {read_font, "a font file in base64"},
                        LIKENESSES = {read_likenesses, "a list of one or two fonts in base64"},
                        FILES = {read_files, "a list of objects with a name, and data in base64"};

enum {
    DESIGNING = GENERATE | FAMILY,
    DRAWING = DESIGNING | REDRAW | COMPLETE,
    SAVING = DRAWING | EXPORT,
};

typedef struct {
    const char *name;
    int taken_by;
    const field_type *type; /* NULL for what goes to the library as JSON */
    size_t offset;
    int needed_by;
} field;

static const field FIELDS[] = {
    {"prompt", DESIGNING | COMPLETE | SUGGEST, &TEXT, offsetof(request, prompt)},
    {"seed", DRAWING | SUGGEST, &SEED, offsetof(request, options.seed)},
    {"name", DESIGNING | COMPLETE, &TEXT, offsetof(request, options.name)},
    {"glyphs", DRAWING, &TEXT, offsetof(request, options.glyphs), REDRAW},
    {"quality", DRAWING, &TEXT, offsetof(request, quality)},
    {"candidates", DRAWING, &INTEGER, offsetof(request, options.candidates)},
    {"temperature", DRAWING, &NUMBER, offsetof(request, options.temperature)},
    {"top_k", DRAWING, &INTEGER, offsetof(request, options.top_k)},
    {"top_p", DRAWING, &NUMBER, offsetof(request, options.top_p)},
    {"weight", GENERATE, &NUMBER, offsetof(request, controls.weight)},
    {"width", DESIGNING, &NUMBER, offsetof(request, controls.width)},
    {"slant", DESIGNING, &NUMBER, offsetof(request, controls.slant)},
    {"contrast", DESIGNING, &NUMBER, offsetof(request, controls.contrast)},
    {"x_height", DESIGNING, &NUMBER, offsetof(request, controls.x_height)},
    {"spacing", DESIGNING, &NUMBER, offsetof(request, controls.spacing)},
    {"mono", DESIGNING, &SWITCH, offsetof(request, controls.mono)},
    {"like", DESIGNING, &LIKENESSES, offsetof(request, like)},
    {"variable", GENERATE, &SWITCH, offsetof(request, variable)},
    {"weights", DESIGNING, &WEIGHTS, offsetof(request, weights)},
    {"formats", FAMILY, &TEXT, offsetof(request, formats)},
    {"format", SAVING & ~FAMILY, &TEXT, offsetof(request, format), EXPORT},
    {"atlas_size", SAVING, &INTEGER, offsetof(request, saving.atlas_size)},
    {"atlas_sdf", SAVING, &SWITCH, offsetof(request, saving.atlas_sdf)},
    {"atlas_spread", SAVING, &INTEGER, offsetof(request, saving.atlas_spread)},
    {"font", REDRAW | EXPORT | INSPECT, &FONT, offsetof(request, font), REDRAW | EXPORT | INSPECT},
    {"files", COMPLETE | SUGGEST, &FILES, offsetof(request, files), COMPLETE},
    {"text", COMPLETE | SUGGEST, &TEXT, offsetof(request, text)},
    {"keep", COMPLETE, &TEXT, offsetof(request, keep)},
    {"redraw", COMPLETE, &TEXT, offsetof(request, redraw)},
    {"glyph", SUGGEST},
    {"path", SUGGEST},
    {"glyphs", SUGGEST},
    {"cap_height", SUGGEST},
    {"count", SUGGEST},
    {"complete", SUGGEST},
    {"id", SUGGEST},
    {0}};

static bool check_names(json_t *root, call_kind kind, fontogen_error *error) {
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *name = json_object_iter_key(at);
        const field *known = FIELDS;
        while (known->name && !(known->taken_by & kind && strcmp(known->name, name) == 0))
            known++;
        if (!known->name)
            return refuse(error, "this call has no field \"%.100s\"", name);
    }
    return true;
}

static bool is_set(const json_t *value) {
    return value && !json_is_null(value);
}

static bool read_fields(request *asked, call_kind kind, fontogen_error *error) {
    for (const field *known = FIELDS; known->name; known++) {
        const json_t *value = json_object_get(asked->root, known->name);
        if (!is_set(value) && known->needed_by & kind)
            return refuse(error, "\"%s\" is missing", known->name);
        if (!is_set(value) || !(known->taken_by & kind) || !known->type)
            continue;
        error->status = FONTOGEN_OK;
        if (!known->type->read(value, (char *)asked + known->offset, error))
            return error->status == FONTOGEN_OK &&
                   refuse(error, "\"%s\" must be %s", known->name, known->type->expected);
    }
    return true;
}

static bool settle_options(request *asked, fontogen_error *error) {
    fontogen_options *options = &asked->options, level = fontogen_default_options();
    options->controls = &asked->controls;
    options->like[0] = asked->like[0];
    options->like[1] = asked->like[1];
    if (!fontogen_set_quality(&level, asked->quality, error))
        return false;
    if (!is_set(json_object_get(asked->root, "candidates")))
        options->candidates = level.candidates;
    return !asked->format || download_check_format(asked->format, error);
}

bool request_read(request *asked, call_kind kind, const char *body, size_t size,
                  fontogen_error *error) {
    static const char BYTE_ORDER_MARK[] = "\uFEFF";
    size_t mark = strlen(BYTE_ORDER_MARK);
    mark = size >= mark && memcmp(body, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t cause;
    *asked = (request){.root = json_loadb(body + mark, size - mark, JSON_REJECT_DUPLICATES, &cause),
                       .notes = json_array(),
                       .prompt = "",
                       .quality = "standard",
                       .formats = "ttf,woff2",
                       .options = fontogen_default_options(),
                       .controls = fontogen_no_controls(),
                       .saving = fontogen_default_save_options()};
    if (kind != SUGGEST)
        asked->options.seed = fontogen_fresh_seed();
    if (!json_is_object(asked->root))
        return refuse(error, "the body is not a JSON object%s%s", asked->root ? "" : ": ",
                      asked->root ? "" : cause.text);
    return check_names(asked->root, kind, error) && read_fields(asked, kind, error) &&
           settle_options(asked, error);
}

void request_release(request *asked) {
    for (int i = 0; i < asked->files.count; i++)
        free((void *)asked->files.items[i].data);
    free(asked->files.items);
    fontogen_font_destroy(asked->font);
    fontogen_font_destroy(asked->like[0]);
    fontogen_font_destroy(asked->like[1]);
    json_decref(asked->notes);
    json_decref(asked->root);
}
