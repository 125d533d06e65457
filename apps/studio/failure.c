#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

bool refuse(fontogen_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->status = FONTOGEN_BAD_ARGUMENT;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool lack_memory(fontogen_error *error) {
    *error = (fontogen_error){FONTOGEN_OUT_OF_MEMORY, "out of memory"};
    return false;
}
