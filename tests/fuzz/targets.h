/* One target for each parser. A target gives it any bytes, and uses what it makes of them. The
 * fuzzer and the test that replays tests/fuzz/inputs/NAME/ share them. All write their files in the
 * current folder. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    const char *name;
    /* False, with the error filled in, if the input was refused. */
    bool (*run)(const buffer *input, fontogen_error *error);
} fuzz_target;

extern const fuzz_target FUZZ_TARGETS[]; /* the last has no name */

/* Models and datasets are large and checksummed, so blind changes would never reach their readers.
 * These take changes to a sound file instead: a JSON object whose "settings" and "tensors" are
 * merged into its own, and whose "bytes" lists [tensor, offset, value]. */
bool fuzz_model(const buffer *changes, fontogen_error *error);
bool fuzz_dataset(const buffer *changes, fontogen_error *error);

/* Reads the input as the body of every call of the studio's API. */
bool fuzz_request(const buffer *input, fontogen_error *error);

/* Without the sync of file_write, which would set the fuzzer's pace. */
void write_quickly(const char *path, const void *data, size_t size);
