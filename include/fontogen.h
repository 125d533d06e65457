/* Fontogen: describe a font in words, get a font file.
 *
 *     fontogen_error error;
 *     fontogen_model *model = fontogen_model_open(NULL, &error); // NULL: the built-in model
 *     fontogen_options options = fontogen_default_options();
 *     options.seed = 7;
 *     fontogen_font *font = model ? fontogen_generate(model, "bold, sans", &options, &error) :
 * NULL; if (!font || !fontogen_font_save(font, "bold-sans.ttf", &error)) fprintf(stderr, "%s\n",
 * error.message); fontogen_font_destroy(font); fontogen_model_destroy(model);
 *
 * Threads: models and fonts never change once made, so any number of threads may use one at once.
 * A callback is never entered twice at once, but may be called from any of the call's threads.
 *
 * Errors: a call that fails returns NULL or false and fills in `error`, which may be NULL. The
 * library never prints or exits, and never leaves a partly written file. All text is UTF-8.
 */
#ifndef FONTOGEN_H
#define FONTOGEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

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

/* ---- Making fonts ---- */

typedef struct fontogen_model fontogen_model;
typedef struct fontogen_font fontogen_font;

enum { FONTOGEN_MAX_PROMPT = 2000, FONTOGEN_MAX_NAME = 31, FONTOGEN_MAX_THREADS = 256 };

typedef struct {
    uint64_t seed;
    double temperature; /* 0 to 2; 0 always takes the likeliest value */
    int top_k;          /* choose among this many likeliest values; 0 for no limit */
    double top_p;       /* ... and among the likeliest that hold this share of the probability */
    int candidates;     /* drawn for each glyph, 1 to 64; the best is kept */
    const char *name;   /* the family name; NULL invents one */
    const char *glyphs; /* the characters wanted; NULL for all of Latin Kernel */
    int threads;        /* 0 for every core; the font does not depend on it */
    fontogen_progress progress;
    void *user;
} fontogen_options;

fontogen_options fontogen_default_options(void);

/* Opens a model file, or the built-in model for a NULL path. */
fontogen_model *fontogen_model_open(const char *path, fontogen_error *error);
/* The same, on the device "cpu" or "cuda". */
fontogen_model *fontogen_model_open_on(const char *path, const char *device, fontogen_error *error);
void fontogen_model_destroy(fontogen_model *model);

/* An empty prompt gives a random font. NULL options are the defaults. */
fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error);

/* Opens a TTF, OTF, WOFF or WOFF2 file. */
fontogen_font *fontogen_font_open(const char *path, fontogen_error *error);
void fontogen_font_destroy(fontogen_font *font);

/* These three stay valid until the font is destroyed. */
const char *fontogen_font_name(const fontogen_font *font); /* such as "Velmora Bold" */
const void *fontogen_font_data(const fontogen_font *font, size_t *size); /* the file's bytes */
/* The words of the prompt that the model does not know, separated by spaces; often "". */
const char *fontogen_font_ignored_words(const fontogen_font *font);

/* The path's extension chooses what is written: .ttf for the font, .png for a specimen. */
bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error);

/* ---- Training ---- */

typedef struct {
    int threads;
    void (*skipped)(const char *path, const char *reason, void *user);
    fontogen_progress progress;
    void *user;
} fontogen_dataset_options;

typedef struct {
    size_t families, faces, validation_faces, test_faces, glyphs, skipped;
} fontogen_dataset_summary;

/* Builds a dataset file from a folder of fonts. `options` and `summary` may be NULL. */
bool fontogen_build_dataset(const char *folder, const char *output,
                            const fontogen_dataset_options *options,
                            fontogen_dataset_summary *summary, fontogen_error *error);

typedef struct {
    const char *stage; /* "prior", "critic" or "outlines" */
    int step, steps;
    double loss;
    double validation_loss; /* NaN at a step without validation */
    double rows_per_second; /* positions, for the outlines */
    double seconds_left;    /* in this stage */
} fontogen_train_status;

typedef struct {
    const char *from; /* a model file or "builtin" to train on from; NULL starts afresh */
    int width, depth; /* of a fresh outline model */
    int steps, prior_steps, critic_steps; /* 0 leaves that network as it is */
    int accumulation;                     /* batches of 1,024 positions a step, in each process */
    int warmup;                           /* steps */
    double learning_rate;                 /* a factor on the tuned rates */
    double clip;                          /* the largest gradient norm */
    double dropout;
    int checkpoint_every; /* steps between validations and checkpoints */
    int patience;         /* stop after this many validations without a new best; 0 never stops */
    uint64_t seed;
    const char *device; /* "cpu" (or NULL) or "cuda" */
    bool restart;       /* ignore the checkpoint of an earlier run */
    int threads;
    /* Called after each step. Return false to write a checkpoint and stop. */
    bool (*report)(const fontogen_train_status *status, void *user);
    void *user;
} fontogen_train_options;

fontogen_train_options fontogen_default_train_options(void);

/* Writes the model to `output`, and beside it OUTPUT.loss.csv, OUTPUT.loss.svg and, until it has
 * finished, OUTPUT.checkpoint, from which the same call resumes. Processes started together by
 * mpirun, srun or torchrun train one model; the first writes the files and calls `report`. */
bool fontogen_train(const char *dataset_path, const char *output,
                    const fontogen_train_options *options, fontogen_error *error);

#ifdef __cplusplus
}
#endif

#endif
