/* Filling in errors. Each returns false, for the caller to return. */
#pragma once

#include "fontogen.h"

bool refuse(fontogen_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool lack_memory(fontogen_error *error);
