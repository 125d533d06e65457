/* A prompt, parted into the effects that geometry will add and the plain face that the model draws.
 */
#pragma once

#include "base/buffer.h"
#include "effects/effects.h"
#include "model/model.h"

typedef struct {
    uint64_t key; /* the same for prompts that differ only in spelling */
    bool effects[EFFECT_COUNT];
    buffer words; /* normalised, for the prior; the caller releases them */
} brief;

/* The prompt must be UTF-8. The model is asked which words it knows, to correct the others. */
brief brief_read(const fontogen_model *model, const char *prompt);

/* Adds the effects that the style itself calls for, takes the effects out of it, and suits its
 * measures to them. */
void brief_simplify(brief *asked, style *look);
