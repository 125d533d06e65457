/* Fonts: opening, looking at and saving them. */
#pragma once

#include "files.h"

typedef struct fontogen_font fontogen_font;

/* Opens a TTF, OTF, WOFF or WOFF2 file. */
fontogen_font *fontogen_font_open(const char *path, fontogen_error *error);
/* The same from a copy of the bytes. The name is only for messages. */
fontogen_font *fontogen_font_read(const fontogen_file *file, fontogen_error *error);
void fontogen_font_destroy(fontogen_font *font);

/* These three stay valid until the font is destroyed. */
const char *fontogen_font_name(const fontogen_font *font); /* such as "Velmora Bold" */
const void *fontogen_font_data(const fontogen_font *font, size_t *size); /* the file's bytes */
/* The words of the prompt that the model does not know, separated by spaces; often "". */
const char *fontogen_font_ignored_words(const fontogen_font *font);

/* The font's names, coverage and measured style, and the record of how Fontogen made it, as a JSON
 * object; docs/fonts.md lists the fields. The caller frees the text with free(). */
char *fontogen_font_inspect(const fontogen_font *font, fontogen_error *error);

/* How a .fnt atlas is drawn. The other formats have no options. */
typedef struct {
    int atlas_size;   /* pixels an em, up to 512; 0 for a pixel font's own size, or else 48 */
    bool atlas_sdf;   /* signed distances, which scale to any size, in place of coverage */
    int atlas_spread; /* the pixels from an edge over which the distances run, 1 to 32 */
} fontogen_save_options;

fontogen_save_options fontogen_default_save_options(void);

/* The path's extension chooses what is written: the font as .ttf, .otf, .woff2 or .ufo (a folder),
 * a sheet of its glyphs as .svg, a specimen as .png or .html, or a BMFont atlas as .fnt, with its
 * picture in NAME_0.png. A variable font cannot be saved as .otf or .ufo. */
bool fontogen_font_save(const fontogen_font *font, const char *path, fontogen_error *error);
/* NULL options are the defaults. */
bool fontogen_font_save_with(const fontogen_font *font, const char *path,
                             const fontogen_save_options *options, fontogen_error *error);

/* Gives the sink the files that saving as `name` would write, and never looks at the disk. */
bool fontogen_font_export(const fontogen_font *font, const char *name,
                          const fontogen_save_options *options, const fontogen_sink *sink,
                          fontogen_error *error);

/* Whether a font could be saved there: the extension is known, the options are in range and the
 * place can be written. Ask before making the font. */
bool fontogen_check_output(const char *path, const fontogen_save_options *options,
                           fontogen_error *error);
/* Fails if saving to `output` would replace the file or folder `input`. */
bool fontogen_check_distinct(const char *input, const char *output, fontogen_error *error);

enum { FONTOGEN_MAX_TEXT = 10000 };

typedef struct {
    int size;             /* pixels an em, 1 to 4000 */
    const char *colour;   /* "RRGGBB" or "#RRGGBB"; NULL for black */
    bool transparent;     /* a PNG's background, in place of white; an SVG has none */
    const char *features; /* OpenType features, such as "tnum,-liga"; may be NULL */
    const char *language; /* a BCP 47 tag, such as "tr"; may be NULL */
} fontogen_render_options;

fontogen_render_options fontogen_default_render_options(void);

/* Sets lines of text with the font's kerning and features, and writes them to an .svg as outlines
 * or to a .png. A character that the font lacks is an error. NULL options are the defaults. */
bool fontogen_render(const fontogen_font *font, const char *text, const char *path,
                     const fontogen_render_options *options, fontogen_error *error);
