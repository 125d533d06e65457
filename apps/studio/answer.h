/* What a request is answered with: JSON or a file. */
#pragma once

#include "fontogen.h"

#include <jansson.h>

enum { FILE_NAME_SIZE = 96 };

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_MANY = 429,
    HTTP_FAILED = 500,
    HTTP_STOPPING = 503,
};

typedef struct {
    int status;
    char name[FILE_NAME_SIZE]; /* of a file, in plain ASCII; "" for JSON, which is one line */
    void *body;                /* the holder frees it */
    size_t size;
} answer;

/* Each replaces what the answer held. */

/* Takes the value over; NULL stands for a lack of memory. */
bool answer_json(answer *given, json_t *value, fontogen_error *error);
void answer_refusal(answer *given, int status, const char *message);
void answer_error(answer *given, const fontogen_error *error);

/* Turns a file into JSON that holds it. */
bool answer_wrap_file(answer *given, fontogen_error *error);
