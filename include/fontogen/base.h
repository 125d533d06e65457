/* Errors, progress and models. Include fontogen.h, not this file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FONTOGEN_VERSION "0.1.0"

typedef enum {
    FONTOGEN_OK,
    FONTOGEN_BAD_ARGUMENT, /* a prompt, name or option is malformed or out of range */
    FONTOGEN_BAD_FILE,     /* a file is damaged, too large or of the wrong kind */
    FONTOGEN_FILE_ERROR,   /* the system could not read or write a file */
    FONTOGEN_OUT_OF_MEMORY,
    FONTOGEN_NO_DEVICE, /* CUDA or MPI is missing, or failed */
    FONTOGEN_FAILED,    /* a computation gave no usable result */
    FONTOGEN_CANCELLED, /* a callback returned false */
} fontogen_status;

typedef struct {
    fontogen_status status;
    char message[512]; /* one line that names the cause */
} fontogen_error;

/* `done` runs from 0 to 1. Return false to cancel. */
typedef bool (*fontogen_progress)(double done, void *user);

enum { FONTOGEN_MAX_THREADS = 256 };

typedef struct fontogen_model fontogen_model;

/* Opens a model file, or the built-in model for a NULL path. */
fontogen_model *fontogen_model_open(const char *path, fontogen_error *error);
/* The same, on the device "cpu" or "cuda". */
fontogen_model *fontogen_model_open_on(const char *path, const char *device, fontogen_error *error);
void fontogen_model_destroy(fontogen_model *model);
