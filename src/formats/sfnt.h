/* What the tables of a font file are written from, and the writers that any flavour of outline
 * shares. */
#pragma once

#include "font/identity.h"

enum { UNITS_PER_EM = 1000, FONT_SCALE = 3, MAX_FONT_GLYPHS = GLYPH_COUNT + 3 };

typedef struct {
    int left, bottom, right, top;
} int_box;

typedef struct {
    char32_t character; /* 0 for .notdef */
    int advance;
    bool inked;
    int_box bounds;
} glyph_record;

typedef struct {
    const font_identity *identity;
    float slant;
    int x_height, stem;
    int glyph_count;
    glyph_record glyphs[MAX_FONT_GLYPHS]; /* .notdef, then by character */
} sfnt_font;

/* Appends values as big-endian 16-bit words. */
void put_words(buffer *table, const int *values, int count);
#define PUT16(table, ...)                                                                          \
    put_words(table, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))

static inline void put32(buffer *table, uint32_t value) {
    PUT16(table, (int)(value >> 16), (int)(value & 0xffff));
}

void write_head(buffer *table, const sfnt_font *font);
void write_hhea(buffer *table, const sfnt_font *font);
void write_hmtx(buffer *table, const sfnt_font *font);
void write_os2(buffer *table, const sfnt_font *font);
void write_cmap(buffer *table, const sfnt_font *font);
void write_name(buffer *table, const sfnt_font *font);
void write_post(buffer *table, const sfnt_font *font);

typedef struct {
    const char *tag;
    buffer data;
} sfnt_table;

/* Appends the file, and releases the tables. */
void sfnt_assemble(sfnt_table *tables, int count, buffer *file);
