/* STAT: where a font, or each instance of a variable one, stands in its family. */
#pragma once

#include "font/identity.h"
#include "formats/opentype/sfnt.h"

/* The names of the two axes and their values take the name IDs between these. */
enum { FIRST_STAT_NAME = 256, END_OF_STAT_NAMES = 272 };

typedef struct {
    int lightest,
        heaviest; /* each hundred between them is named, or the one weight that both are */
    /* With `degrees` of slant, the second axis is slnt and has both its ends. Without, it is ital,
     * and has the one end that `italic` says. */
    float degrees;
    bool italic;
} style_attributes;

/* Axis number i has the name FIRST_STAT_NAME + i. */
void write_stat(sfnt *tables, style_attributes place);

/* A sheared font is no italic, and STAT keeps that word for the axis of that name. */
#define OBLIQUE "Oblique"

static inline void put_fixed(buffer *table, float value) {
    put32(table, (uint32_t)nearest_int(65536 * value));
}
