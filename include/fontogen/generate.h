/* Making fonts from descriptions. */
#pragma once

#include "font.h"

enum { FONTOGEN_MAX_PROMPT = 2000, FONTOGEN_MAX_NAME = 31 };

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

/* An empty prompt gives a random font. NULL options are the defaults. */
fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error);
