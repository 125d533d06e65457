/* Reading a request's JSON into the library's terms. */
#pragma once

#include "fontogen.h"

#include <jansson.h>

/* Bits, so that a field can list the calls that take it. */
typedef enum {
    GENERATE = 1,
    FAMILY = 2,
    REDRAW = 4,
    COMPLETE = 8,
    SUGGEST = 16,
    EXPORT = 32,
    INSPECT = 64,
} call_kind;

typedef struct {
    fontogen_file *items;
    int count;
} file_list;

typedef struct {
    json_t *root; /* which the texts point into */
    const char *prompt, *quality, *text, *keep, *redraw, *format, *formats;
    bool variable;
    fontogen_options options; /* these point to `controls` and `like` */
    fontogen_controls controls;
    fontogen_save_options saving;
    fontogen_weights weights;
    fontogen_font *font, *like[2];
    file_list files;
    json_t *notes; /* for the answer: what the user should know of the result */
} request;

/* The caller releases the request, also after a failure. */
bool request_read(request *asked, call_kind kind, const char *body, size_t size,
                  fontogen_error *error);
void request_release(request *asked);
