/* Filling in a caller's fontogen_error. */
#pragma once

#include "fontogen.h"

/* Both return false, so that `return fail(...)` reports and leaves in one line. */
bool fail(fontogen_error *error, fontogen_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
static inline bool fail_memory(fontogen_error *error) {
    fail(error, FONTOGEN_OUT_OF_MEMORY, "out of memory");
    return false;
}

/* Fails unless low <= value <= high; a NaN is out of every range. */
bool check_range(const char *name, double value, double low, double high, fontogen_error *error);
