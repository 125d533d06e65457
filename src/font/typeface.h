/* A whole font in its own units, as it leans on the page: what every format is written from. It can
 * hold any outline exactly, however intricate, so that glyphs read from a file survive untouched.
 */
#pragma once

#include "base/items.h"
#include "font/identity.h"

enum { UNITS_PER_EM = 1000, FONT_SCALE = 3 }; /* of a generated font, and from a face's units */
enum { GLYPH_NAME_SIZE = 64, MAX_COMPONENTS = 4, NO_GROUP = -1 };

typedef enum { ON_CURVE, QUADRATIC_CONTROL, CUBIC_CONTROL } point_kind;

/* A contour is a ring of these, with ink on its right. As in TrueType, an on-curve point is implied
 * midway between two quadratic controls. */
typedef struct {
    point at;
    point_kind kind;
    bool ends_contour;
} path_point;

typedef struct {
    int glyph; /* which has no components itself */
    point shift;
} component;

/* A combining mark's anchor meets the base's anchor of the same kind. */
typedef enum { ANCHOR_TOP, ANCHOR_BOTTOM, ANCHOR_OGONEK, ANCHOR_KIND_COUNT } anchor_kind;

typedef struct {
    bool present;
    point at;
} anchor;

typedef enum { AS_FIRST, AS_SECOND } pair_side;

typedef struct {
    char name[GLYPH_NAME_SIZE];
    char32_t character; /* 0 for .notdef and for alternates */
    int advance;
    buffer points; /* of path_point; empty in a composite */
    int component_count;
    component components[MAX_COMPONENTS];
    bool is_mark;
    anchor anchors[ANCHOR_KIND_COUNT];      /* where marks go, on a base or on another mark */
    anchor mark_anchors[ANCHOR_KIND_COUNT]; /* a mark has one: the point by which it hangs */
    int groups[2];                          /* for kerning, by pair_side; NO_GROUP for none */
} font_glyph;

typedef struct {
    int groups[2];
    int amount;
} kerning_pair;

/* One rule of a feature. Rules apply in order. */
typedef struct {
    char feature[5];  /* such as "liga" */
    char language[5]; /* an OpenType tag such as "TRK ", or "" for all */
    int input_count, inputs[3];
    int output;
    bool before_top_mark; /* only where a mark that hangs by ANCHOR_TOP follows */
} substitution;

typedef struct {
    char32_t character;
    int glyph;
} character_mapping;

/* How far a line of text reaches above and below its baseline; both are positive. */
typedef struct {
    int ascent, descent;
} line_metrics;

typedef struct {
    font_identity identity;
    int units_per_em;
    float slant; /* x a unit of y */
    int cap_height, x_height, ascender, descender, overshoot, stem, hairline;
    int pixel;            /* the cell of a pixel font, or 0 */
    buffer glyphs;        /* of font_glyph; .notdef first */
    int group_counts[2];  /* by pair_side */
    buffer kerning;       /* of kerning_pair */
    buffer substitutions; /* of substitution */
    buffer record;        /* JSON: how a generated font was made */
    buffer aliases;       /* of character_mapping: further characters of glyphs that have one */
    line_metrics line;    /* the least that a line reaches; zeros for the usual */
    bool overlapping;     /* contours may overlap, as in a variable font */
    buffer strings;       /* the identity's, where the typeface owns them */
} typeface;

static inline int typeface_glyph_count(const typeface *font) {
    return (int)(font->glyphs.size / sizeof(font_glyph));
}

static inline font_glyph *typeface_glyph(const typeface *font, int index) {
    return (font_glyph *)font->glyphs.data + index;
}

static inline int glyph_point_count(const font_glyph *source) {
    return (int)(source->points.size / sizeof(path_point));
}

static inline path_point *glyph_points(const font_glyph *source) {
    return (path_point *)source->points.data;
}

void typeface_release(typeface *font);
/* Whether any allocation failed while the font was built. */
bool typeface_failed(const typeface *font);

/* Makes the identity point to the typeface's own copies of its strings. */
void typeface_own_strings(typeface *font);
/* The copy shares nothing with the original. */
void typeface_copy(typeface *copy, const typeface *font);

/* An empty glyph in no kerning group, valid until the next is added; NULL without memory. */
font_glyph *typeface_add_glyph(typeface *font, const char *name, char32_t character);
/* The glyph's index, or -1. */
int typeface_find(const typeface *font, char32_t character);
int typeface_find_name(const typeface *font, const char *name);

/* Appends every character_mapping, in order of character. */
void typeface_mappings(const typeface *font, buffer *mappings);

/* One step along a path. It starts at p[0] and ends at p[verb], with any controls between. */
typedef enum { MOVE_TO, LINE_TO, QUADRATIC_TO, CUBIC_TO } path_verb;

typedef struct {
    path_verb verb;
    point p[4];
} path_step;

/* Appends a glyph's path_steps, with components resolved. A contour's last step ends where its move
 * did. */
void typeface_trace(const typeface *font, int index, buffer *steps);
/* The same curve, or line, as a cubic. */
cubic step_cubic(const path_step *step);

/* The box around a glyph's points, controls included; EMPTY_BOX for a blank glyph. */
box typeface_bounds(const typeface *font, int index);
/* The same around its ink. */
box typeface_ink_bounds(const typeface *font, int index);

/* So many thousandths of the em, in the font's units. */
static inline int typeface_per_mille(const typeface *font, int thousandths) {
    return font->units_per_em * thousandths / 1000;
}

/* Lines that hold every glyph. */
line_metrics typeface_line(const typeface *font);
/* Gives the members of a family, or the masters of a variable font, lines that hold them all. */
void typefaces_share_line(typeface *fonts, int count);
