/* Making fonts from descriptions. */
#pragma once

#include "files.h"
#include "font.h"

enum { FONTOGEN_MAX_PROMPT = 2000, FONTOGEN_MAX_NAME = 31, FONTOGEN_MAX_LIKE = 2 };

/* Measurements that override the prompt. NaN leaves one to it. */
typedef struct {
    double weight;   /* 100 to 900; 400 is regular and 700 bold */
    double width;    /* 50 to 200, in percent of the normal width */
    double slant;    /* -20 to 30 degrees; positive leans to the right */
    double contrast; /* 0 to 0.9: the share by which thin strokes are thinner than stems */
    double x_height; /* 0.5 to 0.9 of the cap height */
    double spacing;  /* -50 to 300 thousandths of the em, added between letters */
    bool mono;       /* one advance for all characters */
} fontogen_controls;

fontogen_controls fontogen_no_controls(void);

/* Keeps the last few drawings, so that calls which differ only in their controls are quick. It
 * changes no font. It serves one model, and one call at a time. NULL without memory. */
typedef struct fontogen_cache fontogen_cache;
fontogen_cache *fontogen_cache_create(void);
void fontogen_cache_destroy(fontogen_cache *cache);

typedef struct {
    uint64_t seed;
    double temperature; /* 0 to 2; 0 always takes the likeliest value */
    int top_k;          /* choose among this many likeliest values; 0 for no limit */
    double top_p;       /* ... and among the likeliest that hold this share of the probability */
    int candidates;     /* drawn for each glyph, 1 to 64; the best is kept */
    const char *name;   /* the family name; NULL invents one */
    const char *glyphs; /* the characters wanted; NULL for all of Latin Core */
    int threads;        /* 0 for every core; the font does not depend on it */
    fontogen_progress progress;
    void *user;
    const fontogen_controls *controls; /* NULL for none */
    /* A font to take the style from, or two to blend; NULL for none. */
    const fontogen_font *like[FONTOGEN_MAX_LIKE];
    fontogen_cache *cache; /* NULL for none */
    const char *bert; /* for a classic model: the folder of the BERT model that its dataset had */
} fontogen_options;

fontogen_options fontogen_default_options(void);
/* The same, with the temperature that suits the model's recipe. */
fontogen_options fontogen_default_options_for(const fontogen_model *model);
/* Another seed each time, of few enough digits to type again. */
uint64_t fontogen_fresh_seed(void);
/* Sets the candidates for the level "draft", "standard" or "best". */
bool fontogen_set_quality(fontogen_options *options, const char *level, fontogen_error *error);

/* An empty prompt gives a random font. NULL options are the defaults. */
fontogen_font *fontogen_generate(const fontogen_model *model, const char *prompt,
                                 const fontogen_options *options, fontogen_error *error);

enum { FONTOGEN_MAX_WEIGHTS = 9 };

/* Weights from 100 to 900, in any order. */
typedef struct {
    int count, values[FONTOGEN_MAX_WEIGHTS];
} fontogen_weights;

/* One variable font, with axes for weight and slant; it saves as .ttf or .woff2. The weight axis
 * spans `weights` and 400, or for NULL 300 to 700. The slant control ends the slant axis, and the
 * weight control must be unset. */
fontogen_font *fontogen_generate_variable(const fontogen_model *model, const char *prompt,
                                          const fontogen_options *options,
                                          const fontogen_weights *weights, fontogen_error *error);

typedef struct fontogen_family fontogen_family;

/* An upright and an italic font of each weight; NULL stands for 400 and 700. The slant control is
 * the italics', and the weight control must be unset. */
fontogen_family *fontogen_generate_family(const fontogen_model *model, const char *prompt,
                                          const fontogen_options *options,
                                          const fontogen_weights *weights, fontogen_error *error);
void fontogen_family_destroy(fontogen_family *family);

/* The fonts belong to the family. They run from light to heavy, each upright before its italic. */
int fontogen_family_count(const fontogen_family *family);
const fontogen_font *fontogen_family_font(const fontogen_family *family, int index);

typedef struct {
    const char *formats; /* extensions with commas between, such as "ttf,woff2,ufo" */
    const fontogen_save_options *options; /* may be NULL */
    /* Told of each file once it is written; `font` is NULL for one that holds none. May be NULL. */
    void (*written)(const char *path, const fontogen_font *font, void *user);
    void *user;
} fontogen_family_files;

/* Whether the folder is there or can be made, and the formats are known. */
bool fontogen_check_family_output(const char *folder, const char *formats, fontogen_error *error);

/* Writes each font in each format into the folder, which is made if need be, with a style sheet,
 * the licence, and beside UFOs a designspace. */
bool fontogen_family_save(const fontogen_family *family, const char *folder,
                          const fontogen_family_files *files, fontogen_error *error);

/* Gives the sink the same files, named relative to the folder, and never looks at the disk. */
bool fontogen_family_export(const fontogen_family *family, const char *formats,
                            const fontogen_save_options *options, const fontogen_sink *sink,
                            fontogen_error *error);

/* A generated font with `options->glyphs` drawn anew from `options->seed`, along with the glyphs
 * that are built from them. Everything else stays exactly. Controls and `like` are not read. */
fontogen_font *fontogen_redraw(const fontogen_model *model, const fontogen_font *font,
                               const fontogen_options *options, fontogen_error *error);

/* False only for a valid prompt that says something of which the model can use nothing, so that its
 * fonts would be random. */
bool fontogen_prompt_understood(const fontogen_model *model, const char *prompt);
