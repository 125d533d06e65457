/* A font being assembled: all its sorts, still upright and in the face's units. */
#pragma once

#include "assembly/assemble.h"
#include "assembly/repertoire.h"

enum { MOST_SORTS = 400, MOST_RULES = 80, NO_SORT = -1 };

/* What sets an alternate apart from its character's usual glyph. A ligature goes by its second
 * letter, and .notdef by the character 0. */
typedef enum {
    USUAL,
    CASE,
    NARROW,
    DOTLESS,
    TABULAR,
    TURKISH,
    CATALAN,
    AFTER_F,
    VARIANT_COUNT
} variant;

typedef struct {
    char32_t character;
    variant form;
} sort_key;

typedef struct {
    glyph own; /* without contours in a composite */
    int part_count;
    component parts[MAX_COMPONENTS];
    bool fused; /* its parts overlap */
    anchor anchors[ANCHOR_KIND_COUNT], mark_anchors[ANCHOR_KIND_COUNT];

} sort;

typedef struct {
    finish_plan plan;
    assembly_options options;
    float slant;
    bool master; /* of a variable font: its points must stay those of the others */
    int count, rule_count;
    sort_key keys[MOST_SORTS];
    sort sorts[MOST_SORTS];
    substitution rules[MOST_RULES]; /* between sorts */
} fount;

/* Starts with .notdef, the two spaces and the face's glyphs. */
void fount_start(fount *font, const face *source, const finish_plan *plan,
                 const assembly_options *options);

/* NO_SORT, or NULL, where the fount lacks it. */
int fount_find(const fount *font, char32_t character, variant form);
sort *fount_sort(fount *font, char32_t character, variant form);

/* An empty sort, which replaces any of the same key. */
sort *fount_add(fount *font, char32_t character, variant form);
/* Adds a sort to a composite, or its parts if it is one itself. */
void fount_add_part(const fount *font, sort *whole, int part, point shift);

/* The nearest length that the font can hold: whole cells, or whole units of the file. */
float fount_round(const fount *font, float length);
/* The nearest point that the font can hold once it is slanted. */
point fount_point(const fount *font, point at);

bool fount_is_fixed(const fount *font, char32_t character);
/* A sort's contours, with those of its parts. False where they do not all fit. */
bool fount_outline(const fount *font, const sort *source, outline *shape);
box fount_bounds(const fount *font, const sort *source);

void sort_name(sort_key key, char name[GLYPH_NAME_SIZE]);
