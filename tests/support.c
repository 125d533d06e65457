#include "support.h"

#include "formats/font_reader.h"
#include "outline/raster.h"

#include <stdio.h>
#include <unistd.h>

void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %g, not %g within %g\n", text, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_ok(bool ok, const fontogen_error *error, const char *file, int line) {
    if (!ok) {
        print_error("%s\n", error->message);
        _fail(file, line);
    }
}

void check_holds(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not hold \"%s\"\n", text, part);
        _fail(file, line);
    }
}

int enter_scratch_folder(void **state) {
    char *folder = *state = strdup("/tmp/fontogen-test-XXXXXX");
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

int leave_scratch_folder(void **state) {
    int status = chdir("/");
    shell("rm -r %s", (char *)*state);
    free(*state);
    return status;
}

const compute_ops *device_or_skip(const char *device) {
    enum { SKIPPED = 77 };
    fontogen_error error;
    const compute_ops *ops = device_ops(device, &error);
    if (!ops) {
        printf("skipped: %s\n", error.message);
        exit(SKIPPED);
    }
    return ops;
}

void shell(const char *format, ...) {
    char command[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    if (system(command) != 0) {
        print_error("failed: %s\n", command);
        _fail(__FILE__, __LINE__);
    }
}

void write_text(const char *path, const char *text) {
    fontogen_error error;
    assert_ok(file_write(path, &(buffer){(uint8_t *)text, strlen(text)}, &error), &error);
}

buffer read_bytes(const char *path) {
    buffer bytes = {0};
    fontogen_error error;
    assert_ok(file_read(path, MEGABYTES(256), &bytes, &error), &error);
    return bytes;
}

bool same_contents(const char *path, const char *other) {
    buffer a = read_bytes(path), b = read_bytes(other);
    bool same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    buffer_release(&a);
    buffer_release(&b);
    return same;
}

face *read_face(const char *path) {
    font_reader reader;
    fontogen_error error;
    face *read = malloc(sizeof *read);
    assert_ok(font_reader_open(&reader, path, &error) && font_reader_face(&reader, read, &error),
              &error);
    font_reader_close(&reader);
    return read;
}

float ink_overlap(const polygon *a, const polygon *b) {
    enum { PIXELS = MAX_RASTER_SIDE * MAX_RASTER_SIDE };
    box other = polygon_bounds(b),
        frame = box_with(box_with(polygon_bounds(a), other.low), other.high);
    float first[PIXELS], second[PIXELS], both = 0, either = 0;
    rasterise(a, frame, MAX_RASTER_SIDE, first);
    rasterise(b, frame, MAX_RASTER_SIDE, second);
    for (int i = 0; i < PIXELS; i++) {
        both += lesser(first[i], second[i]);
        either += greater(first[i], second[i]);
    }
    return both / either;
}

float outline_overlap(const outline *a, const outline *b) {
    polygon first, second;
    polygon_from_outline(&first, a, FOR_FITTING);
    polygon_from_outline(&second, b, FOR_FITTING);
    return ink_overlap(&first, &second);
}

finish_plan plan_of(const face *source) {
    float measures[MEASURE_COUNT];
    face_measure(source, measures);
    return finish_plan_for(measures, false);
}
