/* A design: all that a prompt and a seed decide before anything is drawn. */
#pragma once

#include "effects/effects.h"
#include "model/model.h"

enum { FAMILY_NAME_SIZE = 4 * FONTOGEN_MAX_NAME + 1 };

typedef struct {
    style look; /* of the plain face, without the effects */
    bool effects[EFFECT_COUNT];
    uint64_t seed; /* for drawing */
    char family[FAMILY_NAME_SIZE];
} design;

/* Checks the prompt and the options first. Words that the model does not know are added to
 * `ignored`. */
bool design_imagine(const fontogen_model *model, const char *prompt,
                    const fontogen_options *options, design *imagined, buffer *ignored,
                    fontogen_error *error);
