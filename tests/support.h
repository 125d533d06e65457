/* What the tests share. Their fonts come from Debian's packages. */
#pragma once

#include "base/file.h"
#include "base/random.h"
#include "compute/device.h"
#include "font/finish.h"
#include "outline/polygon.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail /* base/error.h has a function of this name */

#define DEJAVU "/usr/share/fonts/truetype/dejavu/"
#define SANS_FONT DEJAVU "DejaVuSans.ttf"
#define BOLD_FONT DEJAVU "DejaVuSans-Bold.ttf"
#define SERIF_FONT DEJAVU "DejaVuSerif.ttf"
#define MONO_FONT DEJAVU "DejaVuSansMono.ttf"
#define OBLIQUE_FONT DEJAVU "DejaVuSans-Oblique.ttf"
#define POSTSCRIPT_FONT "/usr/share/fonts/opentype/urw-base35/NimbusRoman-Regular.otf"

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line);

#define assert_ok(call, error) check_ok(call, error, __FILE__, __LINE__)
void check_ok(bool ok, const fontogen_error *error, const char *file, int line);

#define assert_holds(text, part) check_holds(text, part, __FILE__, __LINE__)
void check_holds(const char *text, const char *part, const char *file, int line);

/* cmocka fixtures that run a test in an empty folder of its own. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define scratch_test(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)

/* Ends the program as skipped where the device is missing. */
const compute_ops *device_or_skip(const char *device);

/* Runs a shell command, which must succeed. */
void shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
void write_text(const char *path, const char *text);
buffer read_bytes(const char *path);
bool same_contents(const char *path, const char *other);

/* The caller frees it. */
face *read_face(const char *path);
/* From its own measures, as a face that is not handwritten. */
finish_plan plan_of(const face *source);
/* Intersection over union of two shapes' ink. */
float ink_overlap(const polygon *a, const polygon *b);
float outline_overlap(const outline *a, const outline *b);
