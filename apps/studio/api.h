/* The calls of the API, apart from HTTP. */
#pragma once

#include "answer.h"
#include "request.h"

#include <stdatomic.h>

/* What one lane's thread keeps between calls, to save time. No answer depends on it. */
typedef struct {
    const fontogen_model *model;
    int threads;
    fontogen_cache *drawings;
    fontogen_suggester *suggester;
    json_t *suggesting_for; /* the fields that the suggester was made from */
} workshop;

void workshop_release(workshop *shop);

typedef struct call call;

typedef struct {
    const char *path;
    call_kind kind;
    bool quick; /* it draws no font, and so need not wait for those that do */
    bool (*run)(call *made, request *asked, fontogen_error *error);
} endpoint;

struct call {
    const endpoint *target;
    workshop *shop;
    char *body;
    size_t size;
    bool streamed; /* the answer must be JSON, even for a file */
    atomic_int percent;
    atomic_bool abandoned;
    answer given;
};

/* NULL for an unknown path. */
const endpoint *api_find(const char *path);
/* Fills in the answer of a `call`, whatever happens. */
void api_run(void *user);
