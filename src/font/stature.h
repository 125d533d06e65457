/* How large each character usually is, and where it stands, for drawings that do not say. */
#pragma once

#include <stdbool.h>
#include <uchar.h>

/* In cap heights, from the baseline. */
typedef struct {
    float bottom, top, width;
    float leeway; /* the factor by which its height differs between ordinary faces */
    bool hangs;   /* its top is more certain than its bottom */
} stature;

#define USUAL_X_HEIGHT 0.72f

stature usual_stature(char32_t character);

/* How much a character's height says about the cap height, as a weight. */
static inline float stature_trust(const stature *usual) {
    float doubt = usual->leeway - 1;
    return 1 / (doubt * doubt * doubt);
}
