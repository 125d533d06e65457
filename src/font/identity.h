/* What a font says about itself: its names, weight, width and licence. */
#pragma once

#include "base/buffer.h"
#include "font/measure.h"

typedef struct {
    const char *family, *licence; /* the caller's; the licence as a model names it */
    int weight;                   /* 100 to 900 */
    int width_class;              /* 1 to 9 */
    bool italic, monospaced;
    /* The notices of a font that this one builds on, which come before ours; NULL or "" for none.
     */
    const char *earlier_copyright, *earlier_licence;
} font_identity;

typedef enum {
    NAME_COPYRIGHT = 0,
    NAME_FAMILY = 1,
    NAME_STYLE = 2,
    NAME_UNIQUE = 3,
    NAME_FULL = 4,
    NAME_VERSION = 5,
    NAME_POSTSCRIPT = 6,
    NAME_TRADEMARK = 7,
    NAME_MANUFACTURER = 8,
    NAME_DESIGNER = 9,
    NAME_DESCRIPTION = 10,
    NAME_LICENCE = 13,
    NAME_LICENCE_URL = 14,
    NAME_TYPOGRAPHIC_FAMILY = 16,
    NAME_TYPOGRAPHIC_STYLE = 17,
    NAME_ID_COUNT
} name_id;

font_identity font_identify(const char *family, const char *licence,
                            const float measures[MEASURE_COUNT]);

/* Appends an entry of the name table; nothing for one that the font should not have. */
void font_name(const font_identity *identity, name_id which, buffer *text);

/* The nearest named weight, from 1 for Thin to 9 for Black. */
static inline int weight_step(const font_identity *identity) {
    return clamp_int((identity->weight + 50) / 100, 1, 9);
}

const char *weight_name(const font_identity *identity);

static inline bool is_bold(const font_identity *identity) {
    return weight_step(identity) == 7;
}
