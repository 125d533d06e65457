/* Matching a picture's blots to the letters of its text. */
#pragma once

#include "drawings/blots.h"

enum { MOST_LETTERS = 400, NO_LETTER = -1 };

/* Blots that stand together, as an i and its dot do. Its box is of the ink stood upright. */
typedef struct {
    box bounds;
    int line;
    int letter, letter_count; /* more than one where letters touch; NO_LETTER for dirt */
} cluster;

typedef struct {
    float slant;
    int count;
    cluster clusters[MOST_RINGS + 1]; /* in reading order */
    int cluster_of[MOST_RINGS + 1];   /* by ring */
} lettering;

void lettering_gather(lettering *page, const blots *found);

/* Gives each cluster its letters. Where the counts differ, letters must plainly be broken or
 * touching, by their widths and heights; false if they are not. */
bool lettering_match(lettering *page, const char32_t *letters, int count, float letter_height);

/* Cuts the ink between letters that touch, where it is thinnest. False if there are none. */
bool lettering_part(const lettering *page, const char32_t *letters, bitmap *ink);
