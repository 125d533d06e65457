/* Replays the fuzzer's inputs. Those named sound-* must be read, and those named bad-* refused with
 * a cause. Any other once broke a parser, and may be read or refused. */
#include "fuzz/targets.h"
#include "support.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static void replay(const fuzz_target *target, const char *path) {
    const char *name = strrchr(path, '/') + 1;
    buffer input = read_bytes(path);
    fontogen_error error = {0};
    bool read = target->run(&input, &error);
    buffer_release(&input);
    print_message("%s/%s: %s\n", target->name, name, read ? "read" : error.message);
    if (read)
        assert_ptr_not_equal(strstr(name, "bad-"), name);
    else
        assert_true(strstr(name, "sound-") != name && *error.message);
}

static void every_parser_survives_its_inputs(void **state) {
    (void)state;
    for (const fuzz_target *target = FUZZ_TARGETS; target->name; target++) {
        char pattern[PATH_SIZE];
        snprintf(pattern, sizeof pattern, "%s/%s/*", FUZZ_INPUTS, target->name);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++)
            replay(target, found.gl_pathv[i]);
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_parser_survives_its_inputs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
