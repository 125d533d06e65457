/* An OpenType file as its tables, and the big-endian numbers that they are made of. */
#pragma once

#include "base/buffer.h"
#include "base/numbers.h"

enum { MOST_TABLES = 96, TAG_SIZE = 4 };

typedef struct {
    char tag[TAG_SIZE + 1];
    buffer data; /* a table without any is no part of the font */
} sfnt_table;

typedef struct {
    int count;
    sfnt_table tables[MOST_TABLES];
    buffer excess; /* stands in for tables past the limit, and fails */
} sfnt;

/* The table, which is empty if the font had none. It stays where it is as others are added. */
buffer *sfnt_edit(sfnt *font, const char *tag);
/* The same, emptied. */
buffer *sfnt_replace(sfnt *font, const char *tag);
/* `tags` are written end to end, as in "glyfloca". */
void sfnt_remove(sfnt *font, const char *tags);
void sfnt_copy(sfnt *copy, const sfnt *font);
void sfnt_release(sfnt *font);

/* Appends the file, or fails `file` if any table failed. */
void sfnt_write(const sfnt *font, buffer *file);

/* Part of a table. Reading past its end gives zeros, so a damaged font is harmless. */
typedef struct {
    const uint8_t *data;
    size_t size;
} byte_span;

/* Empty for a table that the font lacks. */
byte_span sfnt_find(const sfnt *font, const char *tag);

static inline byte_span span_from(byte_span whole, size_t offset) {
    return offset < whole.size ? (byte_span){whole.data + offset, whole.size - offset}
                               : (byte_span){0};
}

/* Empty unless all of it is there. */
static inline byte_span span_part(byte_span whole, size_t offset, size_t size) {
    byte_span rest = span_from(whole, offset);
    return size <= rest.size ? (byte_span){rest.data, size} : (byte_span){0};
}

static inline int get16(byte_span bytes, size_t at) {
    return bytes.data && at + 2 <= bytes.size ? bytes.data[at] << 8 | bytes.data[at + 1] : 0;
}

static inline int get_signed16(byte_span bytes, size_t at) {
    return (int16_t)get16(bytes, at);
}

static inline uint32_t get32(byte_span bytes, size_t at) {
    return (uint32_t)get16(bytes, at) << 16 | (uint32_t)get16(bytes, at + 2);
}

/* A signed 16.16 number. */
static inline float get_fixed(byte_span bytes, size_t at) {
    return (float)(int32_t)get32(bytes, at) / 0x1p16f;
}

/* A tag that is not made of letters, digits and closing spaces comes back as "". */
void get_tag(char tag[TAG_SIZE + 1], byte_span bytes, size_t at);

/* What the 16-bit offset at `at` points to; empty for a null offset. */
static inline byte_span follow(byte_span bytes, size_t at) {
    return get16(bytes, at) ? span_from(bytes, get16(bytes, at)) : (byte_span){0};
}

/* Appends values as 16-bit words. */
void put_words(buffer *table, const int *values, int count);
#define PUT16(table, ...)                                                                          \
    put_words(table, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))

static inline void put8(buffer *table, int value) {
    buffer_append(table, &(uint8_t){(uint8_t)value}, 1);
}

static inline void put32(buffer *table, uint32_t value) {
    PUT16(table, (int)(value >> 16), (int)(value & 0xffff));
}

/* Overwrites a word, if the table is long enough to have it. */
void set16(buffer *table, size_t at, int value);
/* Points the 16-bit offset at `at`, which counts from `base`, to whatever is appended next. Fails
 * the table if that is out of reach. */
void link_here(buffer *table, size_t at, size_t base);
/* Appends `part` and releases it. Its failure is the table's. */
void put_part(buffer *table, buffer *part);
