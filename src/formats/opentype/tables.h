/* Writing a typeface as OpenType tables. Each function replaces the tables that it names. */
#pragma once

#include "font/typeface.h"
#include "formats/opentype/sfnt.h"

/* Where the fields that are read or changed in place lie in their tables. */
enum {
    HEAD_REVISION = 4,
    HEAD_FLAGS = 16,
    HEAD_BOUNDS = 36,
    HEAD_STYLE = 44,
    HEAD_OFFSET_FORMAT = 50,
    HHEA_ASCENT = 4,
    HHEA_DESCENT = 6,
    HHEA_LINE_GAP = 8,
    HHEA_WIDEST = 10,
    HHEA_ADVANCE_COUNT = 34,
    OS2_AVERAGE_WIDTH = 2,
    OS2_WEIGHT = 4,
    OS2_WIDTH = 6,
    OS2_EMBEDDING = 8,
    OS2_STRIKEOUT = 26,
    OS2_PANOSE = 32,
    OS2_UNICODE_RANGES = 42,
    OS2_VENDOR = 58,
    OS2_SELECTION = 62,
    OS2_FIRST_CHARACTER = 64,
    OS2_TYPO_ASCENT = 68,
    OS2_WIN_ASCENT = 74,
    OS2_WIN_DESCENT = 76,
    OS2_CODE_PAGES = 78,
    OS2_X_HEIGHT = 86,
    OS2_CAP_HEIGHT = 88,
    POST_ANGLE = 4,
    POST_UNDERLINE = 8,
    POST_UNDERLINE_THICKNESS = 10,
    POST_FIXED_PITCH = 12,
    POST_HEADER_SIZE = 32,
};

enum { UNICODE_PLATFORM = 0, MACINTOSH_PLATFORM = 1, WINDOWS_PLATFORM = 3 };
enum { WINDOWS_BMP = 1, US_ENGLISH = 0x409 }; /* the encoding and language of our names */
enum { USE_TYPO_METRICS = 128 };              /* a bit of OS2_SELECTION */

static inline bool has_truetype_outlines(const sfnt *tables) {
    return sfnt_find(tables, "loca").size > 0;
}

static inline bool is_variable(const sfnt *tables) {
    return sfnt_find(tables, "fvar").size > 0;
}

typedef struct {
    int left, bottom, right, top;
} int_box;

/* The least whole box around another; all zeros for EMPTY_BOX. */
int_box whole_box(box bounds);

/* Every table of a static TrueType font. `font` has no cubic curves: see typefaces_to_quadratic. */
void write_truetype(sfnt *tables, const typeface *font);

/* These two give a static font the other kind of outline, and keep its other tables. */
void use_truetype_outlines(sfnt *tables, const typeface *font);
void use_cff_outlines(sfnt *tables, const typeface *font);

/* Brings a font's tables up to a typeface that has its `kept` glyphs and then new ones. Names,
 * features, line spacing, variations and TrueType hints stay as they are. Not for variable CFF. */
void append_glyphs(sfnt *tables, const typeface *whole, int kept);

/* head, hhea, OS/2 and post, but for what the functions below fill in. */
void write_headers(sfnt *tables, const typeface *font);
/* hmtx, and the extremes in head, hhea and OS/2. The first `kept` bearings stay as they are. */
void write_advances(sfnt *tables, const typeface *font, box (*bounds_of)(const typeface *, int),
                    int kept);
/* cmap, and the coverage in OS/2. */
void write_characters(sfnt *tables, const typeface *font);
/* The names in post, or none. */
void write_glyph_names(sfnt *tables, const typeface *font, bool named);
/* A glyph's bytes in glyf. */
byte_span stored_glyph(const sfnt *tables, size_t index);
/* glyf, loca and maxp. The first `kept` glyphs stay as they are in the tables, with their hints. */
void write_glyf(sfnt *tables, const typeface *font, int kept);
/* CFF and maxp. The names and the other tables' extremes must be written first. */
void write_cff(sfnt *tables, const typeface *font);
/* gasp and prep, for outlines without hints. */
void write_smoothing(sfnt *tables);

/* name, from the identity. */
void write_names(sfnt *tables, const font_identity *identity);
/* Replaces one entry of name in every language; "" removes it. */
void sfnt_set_name(sfnt *tables, int id, const char *text);
/* Appends an entry of name as UTF-8, in English if it has that; nothing if there is none. */
void read_name(byte_span table, int id, buffer *text);

/* The typeface's record, as a private entry of meta. */
void write_record(sfnt *tables, const buffer *record);
void read_record(const sfnt *tables, buffer *record);
