/* The entry for libFuzzer. The variable FUZZ_TARGET names the target; see scripts/fuzz. */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fuzz_target *chosen;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    for (chosen = FUZZ_TARGETS; chosen->name; chosen++)
        if (name && strcmp(name, chosen->name) == 0)
            return 0;
    fprintf(stderr, "FUZZ_TARGET must name a folder of tests/fuzz/inputs\n");
    exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    buffer input = {0};
    buffer_append(&input, data, size);
    fontogen_error error = {0};
    if (!chosen->run(&input, &error) && !*error.message)
        abort(); /* a refusal must name its cause */
    buffer_release(&input);
    return 0;
}
