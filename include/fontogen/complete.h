/* Making fonts from glyphs that are already drawn. See docs/completing.md. */
#pragma once

#include "files.h"
#include "generate.h"

enum { FONTOGEN_MAX_INPUTS = 1000 };

typedef struct {
    /* At most one font (TTF, OTF, WOFF, WOFF2 or UFO), and any drawings: SVG, PNG and JPEG files
     * named by their characters, or folders of them. */
    const char *const *inputs;
    int input_count;
    const char *keep;   /* use only these characters of the inputs; NULL for all */
    const char *text;   /* what a picture shows, or one character for each drawing; may be NULL */
    const char *prompt; /* steers what the glyphs leave open; may be NULL */
    /* Told what the user should know of the result, such as a clash of licences; may be NULL. */
    void (*note)(const char *message, void *user);
    void *user;
    /* Further inputs, in memory; no UFO. Their names tell their kinds and characters, and are never
     * opened. */
    const fontogen_file *files;
    int file_count;
    /* Characters of the input font to draw anew, with their accented forms; may be NULL. */
    const char *redraw;
} fontogen_completion;

/* Adds the characters that the inputs lack, in their style. NULL options are the defaults. */
fontogen_font *fontogen_complete(const fontogen_model *model, const fontogen_completion *given,
                                 const fontogen_options *options, fontogen_error *error);

enum { FONTOGEN_MAX_REQUEST = 4 << 20 /* bytes */ };

/* Suggests how a contour goes on, in the style of a font in progress. It keeps that style between
 * requests, so it belongs to one thread at a time. The model must outlive it. */
typedef struct fontogen_suggester fontogen_suggester;

/* `given` may be NULL, or have no inputs, for a font that is still empty. */
fontogen_suggester *fontogen_suggester_create(const fontogen_model *model,
                                              const fontogen_completion *given,
                                              const fontogen_options *options,
                                              fontogen_error *error);
void fontogen_suggester_destroy(fontogen_suggester *suggester);

/* Answers a JSON request with one line of JSON, which stays valid until the next call:
 *
 *     {"glyph": "L", "path": [["M", 80, 0], ["L", 80, 700]]}
 *     {"segments": [{"path": [["L", 170, 700]], "probability": 0.9}, ...],
 *      "completion": {"path": [["L", 170, 700], ..., ["Z"]], "advance": 540}}
 */
const char *fontogen_suggest(fontogen_suggester *suggester, const char *request,
                             fontogen_error *error);
