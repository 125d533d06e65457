#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(fontogen_error *error, fontogen_status status, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    for (char *c = error->message; *c; c++) /* a quoted path must not break the line */
        if ((unsigned char)*c < ' ')
            *c = ' ';
    error->status = status;
    return false;
}

bool check_range(const char *name, double value, double low, double high, fontogen_error *error) {
    return (value >= low && value <= high) ||
           fail(error, FONTOGEN_BAD_ARGUMENT, "%s must be from %.10g to %.10g, not %.10g", name,
                low, high, value);
}
