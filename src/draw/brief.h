/* A prompt, parted into the effects that geometry will add and the plain face that the model draws.
 */
#pragma once

#include "base/buffer.h"
#include "effects/effects.h"
#include "model/style.h"

typedef struct {
    uint64_t key; /* the same for prompts that differ only in spelling */
    bool effects[EFFECT_COUNT];
    buffer words; /* normalised, for the prior; the caller releases them */
} brief;

brief brief_read(const char *prompt);

/* Takes the effects out of a style, and suits its measures to them. */
void brief_simplify(const brief *asked, style *look);
