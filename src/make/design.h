/* A design: what was asked for, and all that this decides before anything is drawn. */
#pragma once

#include "effects/effects.h"
#include "model/model.h"

enum { FAMILY_NAME_SIZE = 4 * FONTOGEN_MAX_NAME + 1 };

typedef enum { ONE_FONT, FAMILY, VARIABLE_FONT } design_kind;

typedef struct {
    const char *prompt; /* the caller's, as is all that the options point to */
    fontogen_options options;
    design_kind kind;
    fontogen_weights weights; /* of a family or a variable font, rising */

    style look; /* of the plain face that is to be drawn */
    bool effects[EFFECT_COUNT];
    uint64_t seed; /* for drawing */
    char family[FAMILY_NAME_SIZE];
} design;

/* Checks the prompt and the options, which may be NULL. Words that the model does not know are
 * added to `ignored`. */
bool design_imagine(const fontogen_model *model, const char *prompt,
                    const fontogen_options *options, design *imagined, buffer *ignored,
                    fontogen_error *error);

/* The same for a design in several weights, which is drawn near the regular one. */
bool design_imagine_weights(const fontogen_model *model, const char *prompt,
                            const fontogen_options *options, design_kind kind,
                            const fontogen_weights *weights, design *imagined, buffer *ignored,
                            fontogen_error *error);

/* In degrees: how far the design's italic leans. */
double design_italic_angle(const design *chosen);
